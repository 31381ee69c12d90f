"""Ranked phrases for recognisers that take no language model."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from math import inf, log
from typing import Final
from urllib.parse import urlencode

from sayso.corpus import Concept
from sayso.errors import OptionError
from sayso.features.tokens import tokenize
from sayso.formats.files import PathLike
from sayso.lang import base_language, language_of
from sayso.lang.speech import SpeechForms
from sayso.rules import RuleSource, rule_source
from sayso.speech.sources import SentenceSampler, trusted_text, ways_to_say
from sayso.speech.spelling import GAP, spoken_words, word_shares
from sayso.utterance import Utterance

_LONGEST_HINT = 100
_LONGEST_PHRASE = 3
_COMMONEST = 150
"""So many words of a language are heard well anyway, and neither begin nor end a hint."""
_UNLISTED = 1e-7
_ACRONYM = re.compile("[A-Z]{2,}")
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")


@dataclass(frozen=True)
class HintFormat:
    """`size` counts the bytes of all hints, each with a separator. Acronyms count double."""

    count: float
    size: float
    form: Callable[[list[str]], str]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


# Deepgram allows 500 tokens and Whisper 223. Even rare names take two bytes or more to a token,
# but an acronym can take a token a letter.
SERVICES: Final = {
    "twilio": HintFormat(500, inf, ", ".join),
    "google": HintFormat(
        5000, 100_000, lambda hints: _json({"speechContexts": [{"phrases": hints}]})
    ),
    "deepgram": HintFormat(100, 1000, lambda hints: urlencode({"keyterm": hints}, doseq=True)),
    "azure": HintFormat(500, inf, lambda hints: _json({"phraseList": {"phrases": hints}})),
    "vosk": HintFormat(20_000, inf, lambda hints: _json([*hints, "[unk]"])),
    # Whisper drops the start of a long prompt, so the best come last.
    "whisper": HintFormat(inf, 446, lambda hints: ", ".join(reversed(hints))),
}


def phrase_hints(
    rows: Iterable[Utterance],
    *,
    concepts: Iterable[Concept] = (),
    rules: PathLike | RuleSource | None = None,
    language: str,
    service: str = "twilio",
) -> list[str]:
    """As many as `service` takes, best first: listed values in turn with telling phrases.

    Rejects and unconfirmed turns are left out.
    """
    limits, language = service_named(service), base_language(language)
    sampler = SentenceSampler(concepts, rule_source(rules), language, numbers=service == "vosk")
    rows = sampler.masked(rows)
    said = [
        (spoken_words(trusted_text(row), language), row) for row in rows if row.intent is not None
    ]
    phrases = sampler.phrases()
    # An example was written for the purpose. What one caller alone said may be private.
    sentences = [(words, 1 if row.feedback or row.time else 2) for words, row in said]
    counts = _count([*sentences, *((words, 2) for words in phrases)])
    values = _values(sampler.concepts.values(), counts, language)
    if service == "vosk":
        # It hears no word beyond its list, and estimates a language model from it.
        spelled = (spoken_words(value, language) for value in values)
        whole = map(" ".join, chain(spelled, (words for words, _ in said), phrases))
        ranked: Iterable[str] = (part.strip() for text in whole for part in text.split(GAP))
    else:
        ranked = chain.from_iterable(zip_longest(values, _telling(counts, language), fillvalue=""))
        ranked = (hint for hint in ranked if len(hint) <= _LONGEST_HINT)
    return list(_within(ranked, limits))


def service_named(name: str) -> HintFormat:
    if name not in SERVICES:
        raise OptionError(f"there are no hints for {name!r}. Use one of: {', '.join(SERVICES)}.")
    return SERVICES[name]


def _count(sentences: Iterable[tuple[list[str], int]]) -> Counter[tuple[str, ...]]:
    counts: Counter[tuple[str, ...]] = Counter()
    for words, weight in sentences:
        sizes = range(1, _LONGEST_PHRASE + 1)
        runs = (zip(*(words[at:] for at in range(size)), strict=False) for size in sizes)
        counts.update(list(set(chain.from_iterable(runs))) * weight)
    return counts


def _values(
    concepts: Iterable[Concept], counts: Mapping[tuple[str, ...], int], language: str
) -> list[str]:
    """The most said first. Among equals, lists take turns, so that a long one hides no other."""
    ranks: dict[str, tuple[int, int]] = {}
    for concept in concepts:
        for position, way in enumerate(ways_to_say(concept)):
            words = spoken_words(way, language)
            if words and GAP not in words:
                # A name keeps its capitals and hyphens, which recognisers copy.
                hint = way if _PLAIN.fullmatch(way) else " ".join(words)
                ranks.setdefault(hint, (-counts.get(tuple(words[:_LONGEST_PHRASE]), 0), position))
    return sorted(ranks, key=ranks.__getitem__)


def _telling(counts: Mapping[tuple[str, ...], int], language: str) -> list[str]:
    """Phrases that are frequent here and rare in the language at large."""
    shares = word_shares(language)
    clitics = re.compile((language_of(language).get(SpeechForms) or SpeechForms()).clitics)
    common = frozenset(islice(shares, _COMMONEST))
    total = sum(count for phrase, count in counts.items() if len(phrase) == 1)
    scores = {}
    for phrase, count in counts.items():
        if count < 2 or GAP in phrase:
            continue
        edges = [clitics.sub("", word) for word in (phrase[0], phrase[-1])]
        if any(word in common or len(word) < 2 for word in edges):
            continue
        if not all(tokenize(word, language) for word in phrase):  # A hesitation gives no token.
            continue
        rarity = sum(log(1 + count / total / shares.get(word, _UNLISTED)) for word in edges)
        scores[" ".join(phrase)] = rarity * (count - 1) ** 0.5
    return sorted(scores, key=lambda phrase: (-scores[phrase], phrase))


def _within(ranked: Iterable[str], limits: HintFormat) -> Iterator[str]:
    seen: set[str] = set()
    size = 0
    for hint in ranked:
        if hint and hint.lower() not in seen:
            seen.add(hint.lower())
            size += len(hint.encode()) + len(", ") + sum(map(len, _ACRONYM.findall(hint)))
            if len(seen) > limits.count or size > limits.size:
                return
            yield hint


def written(hints: Sequence[str], service: str) -> str:
    """In the form that the service takes."""
    return service_named(service).form(list(hints))
