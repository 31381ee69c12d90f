"""Values that the recogniser's best hypothesis lost and its other hypotheses kept."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from sayso.utterance import Slot, Utterance

_CONSIDERED = 10
_ENOUGH = 0.4
_LEAST_DOUBT = 0.02


def hypotheses(row: Utterance) -> dict[str, float]:
    """Each wording's share of the belief, the row's own text first."""
    listed = row.nbest[:_CONSIDERED]
    scores = [hypothesis.score or 0.0 for hypothesis in listed]
    if any(h.score is None or h.score < 0 for h in listed) or not 0 < 2 * sum(scores) < inf:
        scores = [0.5**rank for rank in range(len(listed))]
    shares = {row.text: 0.0}
    for hypothesis, score in zip(listed, scores, strict=True):
        shares[hypothesis.text] = shares.get(hypothesis.text, 0.0) + score
    shares[row.text] = shares[row.text] or max(scores, default=1.0)
    total = sum(shares.values())
    return {text: share / total for text, share in shares.items()}


def merge(
    readings: Sequence[tuple[Slot, ...]], shares: Sequence[float], expected: Callable[[str], float]
) -> tuple[Slot, ...]:
    """The best hypothesis's slots, `readings[0]`, mended by the others.

    Hypotheses vote on each slot's value. One that lacks the slot votes for leaving it out, but
    the less so the more the intent has it `expected`. A recovered value has no offsets.
    """
    best = list(readings[0])
    for name in dict.fromkeys(slot.name for reading in readings for slot in reading):
        votes: defaultdict[str, float] = defaultdict(float)
        backers: dict[str, Slot] = {}
        absent = 0.0
        for reading, share in zip(readings, shares, strict=True):
            claims = {_claim(slot): slot for slot in reading if slot.name == name}
            for claim, slot in claims.items():
                votes[claim] += share * (slot.confidence or 0)
                backers.setdefault(claim, slot)
            absent += share * (1 - max((s.confidence or 0 for s in claims.values()), default=0))
        indexes = [at for at, slot in enumerate(best) if slot.name == name]
        if len(indexes) > 1:
            continue
        doubt = min(max(1 / expected(name) - 1, _LEAST_DOUBT), 1)
        total = sum(votes.values()) + doubt * absent
        winner = max(votes, key=votes.__getitem__)
        confidence = votes[winner] / total
        why = f"{backers[winner].why}; heard in another hypothesis"
        recovered = replace(backers[winner], start=None, end=None, confidence=confidence, why=why)
        if confidence >= _ENOUGH and not indexes:
            best.append(recovered)
        elif indexes and (claim := _claim(best[indexes[0]])) != winner and confidence >= _ENOUGH:
            best[indexes[0]] = recovered
        elif indexes:
            best[indexes[0]] = replace(best[indexes[0]], confidence=votes[claim] / total)
    return tuple(best)


def _claim(slot: Slot) -> str:
    return f"{slot.negated} {slot.value}".casefold()
