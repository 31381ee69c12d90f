"""Which language a corpus is in, and how that is known."""

import logging
import random
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from sayso.corpus import Corpus
from sayso.errors import OptionError

_SAMPLE = 400
_CLEAR = 10.0
"""A lead in log-likelihood that a few words rarely give to the wrong language."""
_COMMON = ("en", "fr", "de", "es", "it", "nl", "pt")
_MIXED = 0.1
"""The share of French rows from which an English encoder will not do."""


def choose_language(option: str | None, corpus: Corpus) -> tuple[str, str]:
    """A base code such as "fr", and its source: "option", "data" or "detected"."""
    if code := option_code(option):
        return code, "option"
    declared = language_code(corpus.language or "")
    if declared and declared != "en":
        return declared, "data"
    detected, doubt = _detect(_sample(corpus))
    log = logging.getLogger("sayso")
    if declared:
        if detected == "fr":
            log.warning("The data declares English, but has French rows. Give --language fr.")
        return declared, "data"
    if doubt:
        log.warning("%s. Took the language as %s; --language chooses another.", doubt, detected)
    return detected, "detected"


def option_code(option: str | None) -> str | None:
    if option is None:
        return None
    code = language_code(option)
    if code is None:
        raise OptionError(
            f"--language: {option[:40]!r} is no language. Give a code such as en or fr."
        )
    return code


@lru_cache(maxsize=256)
def language_code(name: str) -> str | None:
    """The base code for fr, FR, fr-FR, fr_CA.UTF-8, fra, French or français."""
    from babel import Locale
    from babel.core import get_global

    name = name.strip().casefold()
    base = re.split(r"[-_.]", name)[0]
    if base in ("en", "fr"):
        return base
    english = Locale("en").languages
    if base not in english or len(base) == 3:
        base = get_global("language_aliases").get(base, base).partition("_")[0]
    if base in english and base not in ("und", "zxx", "mul"):
        return base
    for locale in _COMMON:
        for code, spelled in Locale(locale).languages.items():
            if name in (spelled.casefold(), spelled.casefold().replace("ç", "c")):
                return code.partition("_")[0]
    return None


def _sample(corpus: Corpus) -> list[str]:
    texts = list(dict.fromkeys(row.text for row in corpus))
    return [t[:300].lower() for t in random.Random(0).sample(texts, min(len(texts), _SAMPLE))]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def _french_lead(text: str) -> float:
    scores = dict(_identifier().rank(text))
    return scores["fr"] - scores["en"]


def _detect(texts: Sequence[str]) -> tuple[str, str | None]:
    """The likeliest language, and the reason to doubt it if there is one."""
    scores = dict(_identifier().rank(" ".join(texts)))
    # On a few words, English is close to Nigerian Pidgin and French to Haitian, which are rarer.
    for code in _COMMON:
        scores[code] += 2 * _CLEAR
    best, second = sorted(scores, key=lambda code: -scores[code])[:2]
    if not re.search(r"[^\W\d_]", "".join(texts)) or best == "zxx":
        return "en", "The rows show no language"
    french = sum(_french_lead(text) > _CLEAR for text in texts) if best == "en" else 0
    if french >= _MIXED * len(texts):
        return "fr", "The data mixes English and French, and the French encoder serves both"
    if scores[best] - scores[second] < _CLEAR / 2 or french > _MIXED / 5 * len(texts):
        return best, "The rows leave the language in doubt"
    return best, None
