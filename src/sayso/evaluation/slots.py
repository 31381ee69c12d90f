"""How well slots match: by span, by value, and as an ordered list of concepts."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from sayso.evaluation.figures import Figure, Score
from sayso.evaluation.intervals import Bootstrap
from sayso.evaluation.mistakes import ParsedRow
from sayso.evaluation.words import WordIds, words_of
from sayso.utterance import Slot, Value

# What two slots may share if one was found in place of the other; the most telling first.
_CLUES: tuple[Callable[[Slot], Hashable], ...] = (
    lambda slot: slot.start,
    lambda slot: slot.end,
    lambda slot: spelled(slot.value) or None,
    lambda slot: slot.name,
)


class SlotError(NamedTuple):
    """A slot that was missed, one that is not expected, or a pair that differs."""

    case: ParsedRow
    expected: Slot | None
    predicted: Slot | None

    @property
    def kind(self) -> str:
        expected, predicted = self.expected, self.predicted
        if expected is None or predicted is None:
            slot = expected or predicted
            assert slot is not None
            return f"{slot.name}: {'missed' if expected else 'not expected'}"
        if expected.name != predicted.name:
            return f"{expected.name}: taken for {predicted.name}"
        if expected.start is not None and _span(expected) != _span(predicted):
            return f"{expected.name}: wrong span"
        fault = "polarity" if expected.negated != predicted.negated else "value"
        return f"{expected.name}: wrong {fault}"


class _Match(NamedTuple):
    """The slots of one row, compared. The lists hold the names of those that agree."""

    case: ParsedRow
    expected: Sequence[Slot]
    aligned: bool
    spans: list[str]
    values: list[str]
    edits: int
    errors: list[SlotError]

    def counts(self) -> tuple[int, ...]:
        lists = (self.expected, self.case.parse.all_slots, self.spans, self.values)
        return (*map(len, lists), self.aligned, self.edits, self.case.wrong)


class Matches:
    """Cases whose slots are known, each compared with its parse."""

    def __init__(self, cases: Sequence[ParsedRow], language: str | None) -> None:
        said = list(
            {
                slot_words(slot, case.row.text)
                for case in cases
                for slot in (*(case.row.slots or ()), *case.parse.all_slots)
            }
        )
        words = dict(zip(said, words_of(said, language), strict=True))
        self._matches = [_match(case, words) for case in cases]
        # A row without slots has no offsets to show, so it follows the others.
        has_offsets = any(match.aligned and match.expected for match in self._matches)
        self._aligned = [match for match in self._matches if has_offsets and match.aligned]

    def figures(self) -> dict[str, Figure | None]:
        rate = Bootstrap([match.case.row for match in self._matches]).rate
        expected, predicted, spans, values, aligned, edits, wrong = np.array(
            [match.counts() for match in self._matches]
        ).T
        size = (expected + predicted) / 2
        return {
            "slot_f1": rate(np.where(aligned, spans, values), size),
            "span_f1": rate(spans, size * aligned) if self._aligned else None,
            "value_f1": rate(values, size),
            "concept_error_rate": rate(edits, expected),
            "utterance_accuracy": rate(edits + wrong == 0, np.ones(len(edits))),
        }

    def span_scores(self) -> tuple[Score, ...]:
        return _scores(self._aligned, [name for match in self._aligned for name in match.spans])

    def value_scores(self) -> tuple[Score, ...]:
        return _scores(self._matches, [name for match in self._matches for name in match.values])

    def errors(self) -> tuple[SlotError, ...]:
        return tuple(error for match in self._matches for error in match.errors)


def slot_words(slot: Slot, text: str) -> str:
    """The words of the span, or for want of one the value."""
    return spelled(slot.value) if slot.start is None else text[slot.start : slot.end]


def spelled(value: Value | None) -> str:
    """One spelling for equal values: tables save 2 as "2", and some writers as 2.0."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        parts = {key: spelled(part) for key, part in value.items()}
        return json.dumps(parts, sort_keys=True, ensure_ascii=False)
    return "" if value is None else str(value).removesuffix(".0")


def _match(case: ParsedRow, words: Mapping[str, WordIds]) -> _Match:
    expected, predicted = _in_order(case.row.slots or ()), _in_order(case.parse.all_slots)
    aligned = all(slot.start is not None for slot in expected)
    wanted, given = _triples(expected, predicted, case.row.text, words)
    edits = (
        Levenshtein.distance(wanted, given)
        if aligned
        else max(len(wanted), len(given)) - sum(_paired(wanted, given))
    )
    wanted_spans, given_spans = (
        [(slot.name, slot.start, slot.end) if aligned else None for slot in slots]
        for slots in (expected, predicted)
    )
    whole = list(zip(wanted, wanted_spans, strict=True)), list(zip(given, given_spans, strict=True))
    missed, spurious = _unpaired(expected, *whole), _unpaired(predicted, *reversed(whole))
    names = [slot.name for slot in expected]
    return _Match(
        case,
        expected,
        aligned,
        spans=list(compress(names, _paired(wanted_spans, given_spans))) if aligned else [],
        values=list(compress(names, _paired(wanted, given))),
        edits=edits,
        errors=_errors(case, missed, spurious),
    )


def _errors(case: ParsedRow, missed: list[Slot], spurious: list[Slot]) -> list[SlotError]:
    """Pair each missed slot with the one most like it that was found instead, if any."""
    errors = []
    for clue in _CLUES:
        if not missed or not spurious:
            break
        found: defaultdict[Hashable, list[Slot]] = defaultdict(list)
        for slot in reversed(spurious):
            found[clue(slot)].append(slot)
        unexplained = []
        for slot in missed:
            if (key := clue(slot)) is not None and found[key]:
                errors.append(SlotError(case, slot, found[key].pop()))
            else:
                unexplained.append(slot)
        missed, spurious = unexplained, [slot for left in found.values() for slot in left]
    errors += [SlotError(case, slot, None) for slot in missed]
    return errors + [SlotError(case, None, slot) for slot in spurious]


def _span(slot: Slot) -> tuple[int | None, int | None]:
    return slot.start, slot.end


def _in_order(slots: Sequence[Slot]) -> Sequence[Slot]:
    if any(slot.start is None for slot in slots):
        return slots
    return sorted(slots, key=lambda slot: slot.start or 0)


def _triples(
    expected: Sequence[Slot], predicted: Sequence[Slot], text: str, words: Mapping[str, WordIds]
) -> tuple[list[int], list[int]]:
    """A number for each slot's (polarity, concept, value). Words stand in for a missing value."""
    valueless = {(s.name, words[slot_words(s, text)]) for s in expected if s.value is None}
    numbers: dict[Hashable, int] = {}

    def number(slot: Slot) -> int:
        said = slot_words(slot, text)
        value: Hashable = said if slot.value is None else spelled(slot.value)
        if (slot.name, words[said]) in valueless:
            value = words[said]
        return numbers.setdefault((slot.negated, slot.name, value), len(numbers))

    return list(map(number, expected)), list(map(number, predicted))


def _paired(keys: Sequence[Hashable], others: Sequence[Hashable]) -> list[bool]:
    """For each key, whether it has a partner of its own among `others`."""
    if keys == others:
        return [True] * len(keys)
    left = Counter(others)
    paired = []
    for key in keys:
        paired.append(left[key] > 0)
        left[key] -= 1
    return paired


def _unpaired(
    slots: Sequence[Slot], keys: Sequence[Hashable], others: Sequence[Hashable]
) -> list[Slot]:
    return list(compress(slots, (not paired for paired in _paired(keys, others))))


def _scores(matches: Sequence[_Match], agreed: Sequence[str]) -> tuple[Score, ...]:
    expected = Counter(slot.name for match in matches for slot in match.expected)
    predicted = Counter(slot.name for match in matches for slot in match.case.parse.all_slots)
    right = Counter(agreed)
    names = sorted(expected | predicted)
    return tuple(Score(name, expected[name], predicted[name], right[name]) for name in names)
