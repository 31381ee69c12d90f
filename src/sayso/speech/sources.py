"""What callers are known to say: trusted rows, listed values, and sentences drawn from rules."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from sayso.corpus import Concept, Corpus
from sayso.features.descriptions import described_rows
from sayso.lang import DEFAULT_LANGUAGE, language_of
from sayso.lang.speech import SpeechForms
from sayso.masking import Masker
from sayso.rules import RuleSource, gather_concepts
from sayso.rules.tree import All, Either, Maybe, Name, Node, Test, Then
from sayso.speech.spelling import GAP, completions, spoken_words
from sayso.utterance import Utterance

_DRAWS = 20
_MOST_DRAWS = 50_000
_DEEPEST = 40

# Enough of each spoken type for its words to be heard. `spoken_words` spells out the digits.
_TYPED_ANYWHERE: Final = {
    "number": "{hour}|{n}|{large}",
    "year": "{year}",
    "digits": "{digit} {digit} {digit} {digit}",
    "code": "{letter} {letter} {digit} {digit} {letter}",
}


def confirmed_intent(row: Utterance) -> str | None:
    """The row's label, or else the last intent that got a yes and never a no."""
    if row.labelled:
        return row.intent if isinstance(row.intent, str) else None
    refused = {answer.proposed for answer in row.feedback if answer.answer == "no"}
    return next((intent for intent in reversed(row.yeses) if intent not in refused), None)


def trusted_text(row: Utterance) -> str:
    """The row's words, or nothing if only a recogniser vouches for them.

    Learning from unconfirmed turns would teach a recogniser to repeat its mistakes.
    """
    if row.transcript is not None:
        return row.transcript
    live = row.nbest or row.audio or row.feedback or row.time or row.asr_confidence is not None
    return row.text if not live or confirmed_intent(row) else ""


def ways_to_say(concept: Concept) -> list[str]:
    return [way for value, synonyms in concept.values.items() for way in (value, *synonyms)]


class SentenceSampler:
    """Says at random what concepts and rules describe, the same every time.

    Without `numbers`, a gap takes the place of each number, date or other spoken value.
    """

    def __init__(
        self,
        concepts: Iterable[Concept],
        rules: RuleSource | None,
        language: str,
        numbers: bool = True,
    ) -> None:
        self.language, self._numbers, self._random = language, numbers, random.Random(0)
        self._rule_files = rules.files if rules else ()
        self._program = rules.program if rules else None
        self.concepts = {
            concept.name: concept for concept in gather_concepts((), rules, list(concepts))
        }
        self._types = {concept.type for concept in self.concepts.values() if concept.type}
        self._ways = {name: ways_to_say(concept) for name, concept in self.concepts.items()}
        self._patterns: defaultdict[str, list[Node]] = defaultdict(list)
        for definition in self._program.definitions if self._program else ():
            self._patterns[definition.name].append(definition.pattern)

    def masked(self, rows: Iterable[Utterance]) -> list[Utterance]:
        """Where that takes digits out, `phrases` says others, so that numbers can be heard.

        A corpus's descriptions join its rows.
        """
        descriptions = rows.descriptions if isinstance(rows, Corpus) else {}
        rows = [*rows, *described_rows(descriptions, self.language)]
        masker = Masker.of(self.language, rows, self.concepts.values(), self._rule_files)
        masked = [masker.row(row) for row in rows]
        if any(a.text.count("#") < b.text.count("#") for a, b in zip(rows, masked, strict=True)):
            self._types.add("digits")
        return masked

    def phrases(self) -> list[list[str]]:
        """Stretches of speech, which need not begin or end a sentence. Every pattern has a say."""
        choices = [
            choice
            for patterns in self._patterns.values()
            for pattern in patterns
            for choice in (pattern.parts if isinstance(pattern, Either) else (pattern,))
        ]
        conditions = [rule.condition for rule in self._program.rules] if self._program else []
        draws = max(1, min(_DRAWS, _MOST_DRAWS // (len(choices) + len(conditions) + 1)))
        texts = [" ".join(self._say(n, 0)) for n in (*choices, *conditions) for _ in range(draws)]
        types = sorted(self._types)
        texts += [self._typed(type) for type in types for _ in range(5 * _DRAWS)]
        phrases = (spoken_words(text, self.language) for text in dict.fromkeys(texts))
        return [words for words in phrases if set(words) - {GAP}]

    def _say(self, node: Node, depth: int) -> Iterator[str]:
        if isinstance(node, str):
            yield self._word(node)
        elif isinstance(node, Name):
            yield from self._named(node.name, depth)
        elif isinstance(node, Test):
            yield from ("#", *self._named(node.fact.name, depth))
        elif isinstance(node, All | Then):
            for part in node.parts:
                yield from self._say(part, depth)
        elif isinstance(node, Either):
            yield from self._say(self._random.choice(node.parts), depth)
        elif not isinstance(node, Maybe):
            yield "#"
        elif self._random.random() < 0.5:
            yield from self._say(node.part, depth)

    def _word(self, written: str) -> str:
        if not written.endswith("*"):
            return written
        stem = written[:-1].lower()
        return self._random.choice(completions(stem, self.language) or [stem])

    def _named(self, name: str, depth: int) -> Iterator[str]:
        options = self._patterns.get(name) or self._ways.get(name)
        if options and depth < _DEEPEST:
            yield from self._say(self._random.choice(options), depth + 1)
        else:
            concept = self.concepts.get(name)
            yield self._typed((concept.type or "") if concept else name)

    def _typed(self, type: str) -> str:
        from babel.dates import get_day_names, get_month_names

        draw = self._random
        if not self._numbers:
            return "#"
        if type == "datetime":
            return f"{self._typed('date')} # {self._typed('time')}"
        typed = (language_of(self.language).get(SpeechForms) or SpeechForms()).spoken_types
        forms = {**_TYPED_ANYWHERE, **typed}.get(type, "#")
        locale = self.language if typed else DEFAULT_LANGUAGE
        fields: dict[str, Sequence[object]] = {
            "n": range(1, 101),
            "large": range(100, 5000, 10),
            "digit": range(10),
            "letter": "abcdefghijklmnopqrstuvwxyz",
            "hour": range(1, 13),
            "minute": [f"{minute:02}" for minute in range(0, 60, 5)],
            "day": range(1, 32),
            "year": range(1950, 2040),
            "month": list(get_month_names(locale=locale).values()),
            "weekday": list(get_day_names(locale=locale).values()),
        }
        form = draw.choice(forms.split("|"))
        return re.sub(r"{(\w+)}", lambda field: str(draw.choice(fields[field[1]])), form)
