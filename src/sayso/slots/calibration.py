"""Confidences that allow for the recogniser, whose mistakes the tagger cannot see.

A tagger may rightly be sure that "thai" is a food, where the caller never said it. How often that
happens shows on training rows that a trial run has not learnt from.
"""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sayso.slots.annotation import intent_of
from sayso.slots.sentence import REJECTED
from sayso.utterance import Slot, Utterance

type Fill = Callable[[Sequence[Utterance], Sequence[str | None]], list[tuple[Slot, ...]]]

_PARTS = 4
_FEWEST_ROWS, _MOST_HELD, _MOST_LEARNT = 30, 2000, 8000
_FEWEST_OF_EACH = 3
_SUREST = 0.999


@dataclass(frozen=True)
class SlotCalibrator:
    """A straight line from the log odds of a raw confidence to those of being right."""

    slope: float
    shift: float

    @classmethod
    def fit(
        cls, rows: Sequence[Utterance], train: Callable[[Sequence[Utterance]], Fill]
    ) -> SlotCalibrator | None:
        """None unless enough of the rows come from a recogniser."""
        if sum(map(_is_recognised, rows)) < _PARTS * _FEWEST_ROWS:
            return None
        from sklearn.linear_model import LogisticRegression

        learnt, held = _split(rows)
        if min(len(learnt), len(held)) < _FEWEST_ROWS:
            return None
        found = train(learnt)(held, _guess_intents(learnt, held))
        trials = [(slot, row) for slots, row in zip(found, held, strict=True) for slot in slots]
        right = [_is_right(slot, row) for slot, row in trials]
        if min(right.count(True), right.count(False)) < _FEWEST_OF_EACH:
            return None
        line = LogisticRegression().fit([[_log_odds(slot)] for slot, _ in trials], right)
        slope = float(line.coef_[0, 0])
        if slope <= 0:
            return cls(0.0, math.log(right.count(True) / right.count(False)))
        return cls(slope, float(line.intercept_[0]))

    def apply(self, slot: Slot) -> Slot:
        odds = self.slope * _log_odds(slot) + self.shift
        return replace(slot, confidence=1 / (1 + math.exp(-odds)))


def _is_recognised(row: Utterance) -> bool:
    return bool(row.nbest) or row.transcript is not None


def _split(rows: Sequence[Utterance]) -> tuple[list[Utterance], list[Utterance]]:
    """Rows to learn from and rows to try, with the turns of a call on the same side."""
    learnt, held = [], []
    for at in np.random.default_rng(0).permutation(len(rows)).tolist():
        if zlib.crc32(ascii(rows[at].dialogue or at).encode()) % _PARTS:
            learnt.append(rows[at])
        elif _is_recognised(rows[at]):
            held.append(rows[at])
    return learnt[:_MOST_LEARNT], held[:_MOST_HELD]


def _guess_intents(learnt: Sequence[Utterance], held: Sequence[Utterance]) -> list[str | None]:
    """By a quick classifier, since true intents would give away the slots that were misheard."""
    from sklearn.feature_extraction.text import HashingVectorizer
    from sklearn.linear_model import SGDClassifier

    labelled = [row for row in learnt if row.labelled]
    intents = [intent_of(row) for row in labelled]
    if len(set(intents)) < 2:
        return [(intents and intents[0]) or None] * len(held)
    words = HashingVectorizer(n_features=2**14, ngram_range=(1, 2))
    known, new = (words.transform(f"{r.state} {r.text}" for r in rows) for rows in (labelled, held))
    model = SGDClassifier(max_iter=8, tol=None, random_state=0).fit(known, intents)
    return [None if intent == REJECTED else intent for intent in model.predict(new).tolist()]


def _is_right(slot: Slot, row: Utterance) -> bool:
    return any(
        (given.name, given.negated) == (slot.name, slot.negated)
        and (
            (given.start is not None and (given.start, given.end) == (slot.start, slot.end))
            or _said(given, row).casefold() == str(slot.value).casefold()
        )
        for given in row.slots or ()
    )


def _said(slot: Slot, row: Utterance) -> str:
    return row.text[slot.start : slot.end] if slot.value is None else str(slot.value)


def _log_odds(slot: Slot) -> float:
    chance = min(max(slot.confidence or 0, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))
