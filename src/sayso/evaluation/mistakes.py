"""The rows worth a look: confusions, and labels that are probably wrong."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from sayso.evaluation.words import WordIds, words_of
from sayso.labels import intents_in, label_of, same_label
from sayso.parse import Parse
from sayso.utterance import Utterance

SURE: Final = 0.9
"""From this confidence up, a disagreement puts the label in doubt."""


class ParsedRow(NamedTuple):
    """A row, its parse, and where to find it: a file and line, or else its number."""

    row: Utterance
    parse: Parse
    place: str

    @property
    def expected(self) -> str | None:
        return self.row.intent if isinstance(self.row.intent, str) else None

    @property
    def predicted(self) -> str | None:
        """All the parse's requests as one label, in the row's order if they are the row's."""
        label = label_of(self.parse)
        return self.expected if same_label(label, self.expected) else label

    @property
    def intents(self) -> tuple[str | None, str | None]:
        """Expected, then predicted."""
        return self.expected, self.predicted

    @property
    def wrong(self) -> bool:
        return self.row.labelled and self.expected != self.predicted

    @property
    def ranked_first(self) -> bool:
        first = self.parse.ranking[0].intent if self.parse.ranking else ""
        return same_label(first, self.expected) or (bool(self.parse.also) and not self.wrong)

    @property
    def said(self) -> str:
        """The words that the label describes."""
        return self.row.text if self.row.transcript is None else self.row.transcript


class Confusion(NamedTuple):
    """Rows of one intent that got another, the surest first. `None` is reject."""

    expected: str | None
    predicted: str | None
    cases: tuple[ParsedRow, ...]


class Conflict(NamedTuple):
    """The same words, in the same dialogue state, under several labels; the commonest first."""

    text: str
    labels: dict[str | None, list[ParsedRow]]


def confusions(cases: Sequence[ParsedRow]) -> tuple[Confusion, ...]:
    """The commonest first."""
    groups: defaultdict[tuple[str | None, str | None], list[ParsedRow]] = defaultdict(list)
    for case in _surest_errors(cases):
        groups[case.intents].append(case)
    found = (Confusion(*intents, tuple(group)) for intents, group in groups.items())
    return tuple(sorted(found, key=lambda confusion: -len(confusion.cases)))


def never_ranked(cases: Sequence[ParsedRow]) -> tuple[str, ...]:
    ranked = {candidate.intent for case in cases for candidate in case.parse.ranking}
    ranked.update(case.parse.intent for case in cases if case.parse.intent)
    ranked.update(request.intent for case in cases for request in case.parse.also)
    ranked.update([intent for label in ranked for intent in intents_in(label)])
    expected = {case.expected for case in cases if case.expected} - ranked
    return tuple(sorted(label for label in expected if not ranked.issuperset(intents_in(label))))


def doubtful_labels(
    cases: Sequence[ParsedRow], unranked: Collection[str], language: str | None
) -> tuple[ParsedRow, ...]:
    """Confident disagreements that neither an unknown intent nor the recogniser explains."""
    unknown = set(unranked)
    sure = [
        case
        for case in _surest_errors(cases)
        if case.parse.confidence >= SURE and case.expected not in unknown
    ]
    said = words_of([case.said for case in sure], language)
    heard = words_of([case.row.text for case in sure], language)
    return tuple(case for at, case in enumerate(sure) if said[at] == heard[at])


def conflicts(cases: Sequence[ParsedRow], language: str | None) -> tuple[Conflict, ...]:
    groups: defaultdict[tuple[WordIds, str | None], list[ParsedRow]] = defaultdict(list)
    for case, words in zip(cases, words_of([case.said for case in cases], language), strict=True):
        groups[words, case.row.state].append(case)
    mixed = [group for group in groups.values() if len({case.expected for case in group}) > 1]
    return tuple(map(_conflict, sorted(mixed, key=len, reverse=True)))


def _conflict(cases: Sequence[ParsedRow]) -> Conflict:
    labels: defaultdict[str | None, list[ParsedRow]] = defaultdict(list)
    for case in cases:
        labels[case.expected].append(case)
    return Conflict(cases[0].said, dict(sorted(labels.items(), key=lambda item: -len(item[1]))))


def _surest_errors(cases: Sequence[ParsedRow]) -> list[ParsedRow]:
    return sorted((case for case in cases if case.wrong), key=lambda case: -case.parse.confidence)
