"""The one place where the language of a corpus is settled, with its region."""

import logging
import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal

from sayso.corpus import Corpus
from sayso.errors import OptionError
from sayso.formats.names import fold
from sayso.lang import DEFAULT_LANGUAGE, every, installed, language_of
from sayso.lang.detection import WIDELY_SPOKEN
from sayso.lang.tokens import TokenRules

_SAMPLE = 400
_LEAST_CONFIDENCE = 0.25
"""Chosen on samples of one to ten training rows from five corpora."""
_MIXED = 0.1
"""The share of rows in another language from which the default one's encoder will not do."""
_REGION = re.compile(r"[a-z]{2,3}[-_]([a-z]{2})(?:[.@].*)?", re.IGNORECASE)

log = logging.getLogger("sayso")


@dataclass(frozen=True)
class SettledLanguage:
    tag: str
    """With the region if one is known, as in en-GB. It decides the order of dates."""
    source: Literal["option", "data", "detected"]

    @property
    def code(self) -> str:
        """Without the region."""
        return language_of(self.tag).code


def settle_language(
    option: str | None, corpus: Corpus, of_rules: str | None = None
) -> SettledLanguage:
    """The option, else what the data or the rules declare, else what the rows are written in."""
    if tag := stated_language(option, corpus.language, of_rules):
        if option is None and language_of(tag).code == DEFAULT_LANGUAGE:
            _check_declared(_sample(corpus))
        return SettledLanguage(tag, "data" if option is None else "option")
    return SettledLanguage(_detected(_sample(corpus)), "detected")


def stated_language(option: str | None, *declared: str | None) -> str | None:
    """The first language that is named, with the first region that is named for it."""
    code = option_code(option)
    tags = [tag for name in (option, *declared) if name and (tag := language_tag(name))]
    code = code or next((language_of(tag).code for tag in tags), None)
    return next((tag for tag in tags if tag.startswith(f"{code}-")), code)


def option_code(option: str | None) -> str | None:
    if option is None:
        return None
    code = language_code(option)
    if code is None:
        raise OptionError(
            f"--language: {option[:40]!r} is no language. Give a code such as en or fr."
        )
    return code


def language_tag(name: str) -> str | None:
    """The usual spelling, such as fr-CA for fr_ca.UTF-8 and fr for French."""
    code, region = language_code(name), _REGION.fullmatch(name.strip())
    return f"{code}-{region[1].upper()}" if code and region else code


@lru_cache(maxsize=256)
def language_code(name: str) -> str | None:
    """The base code for fr, FR, fr-FR, fr_CA.UTF-8, fra, French or français."""
    base = re.split(r"[-_.]", name.strip().casefold())[0]
    if base in _candidates():
        return base
    from babel import Locale
    from babel.core import get_global

    known = Locale(DEFAULT_LANGUAGE).languages
    if base not in known or len(base) == 3:
        base = get_global("language_aliases").get(base, base).partition("_")[0]
    if base in known and base not in ("und", "zxx", "mul"):
        return base
    for locale in _candidates():
        for code, spelled in Locale(locale).languages.items():
            if fold(name) == fold(spelled):
                return code.partition("_")[0]
    return None


def _candidates() -> list[str]:
    return list(dict.fromkeys([*WIDELY_SPOKEN, *(language.code for language in installed())]))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(
        MODEL_FILE, norm_probs=True, min_confidence=_LEAST_CONFIDENCE
    )
    identifier.set_languages(set(_candidates()) & set(identifier.labels))
    return identifier


def _identify(text: str) -> str:
    """A code, or `und` when in doubt."""
    return _identifier().classify(text)[0]


def _sample(corpus: Corpus) -> list[str]:
    written = [*(row.text for row in corpus), *filter(None, corpus.descriptions.values())]
    # Intents are often named in another language than the callers', so names count last.
    texts = list(dict.fromkeys(written or (name.replace("_", " ") for name in corpus.descriptions)))
    return [t[:300].lower() for t in random.Random(0).sample(texts, min(len(texts), _SAMPLE))]


def _detected(texts: Sequence[str]) -> str:
    code, doubt = _identify(" ".join(texts)), None
    if code == "und":
        code, doubt = DEFAULT_LANGUAGE, "The rows show no language for certain"
    elif code == DEFAULT_LANGUAGE and (other := _second_language(texts)):
        first, second = language_of(code).name, language_of(other).name
        doubt = f"The data mixes {first} and {second}, and the {second} encoder serves both"
        code = other
    if doubt:
        log.warning("%s. Took the language as %s; --language chooses another.", doubt, code)
    return code


def _check_declared(texts: Sequence[str]) -> None:
    if other := _second_language(texts):
        names = language_of(DEFAULT_LANGUAGE).name, language_of(other).name
        log.warning("The data declares %s, but has %s rows. Give --language %s.", *names, other)


def _second_language(texts: Sequence[str]) -> str | None:
    """A language with rules for its words, besides the default one, that many rows are in."""
    counts = Counter(map(_identify, texts))
    others = (code for code in every(TokenRules) if code != DEFAULT_LANGUAGE)
    return next((code for code in others if counts[code] >= max(_MIXED * len(texts), 1)), None)
