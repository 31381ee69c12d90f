"""The values that a sentence may hold, and the choice among them.

The tagger has one vote on each word, which it divides among its spans and "no slot". A reader or a
list has several for each value that it finds. Where such values overlap, their votes go to those
that suit the tagger, the intent and the question best. The chosen values are those that hold the
largest shares of their words, and a value's confidence is its share.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sayso.values import Resolved

_OPEN_MIND = 0.1
"""The support that a slot which always comes with the intent has before the tagger speaks."""
_SUREST_GUESS = 0.7


@dataclass(slots=True, eq=False)
class SlotCandidate:
    """`words[first:last]` as the slot `name`. The value is None if its closed list lacks them."""

    name: str
    first: int
    last: int
    value: Resolved | None
    support: float = 0.0
    """The tagger's probability of this slot on these words."""
    votes: float = 0.0
    """Those of whatever else speaks for the value."""
    prior: float = 0.5
    """The chance that the intent comes with this slot."""
    fit: float = 1.0
    """What the question and the words around do to its claim on the votes."""
    is_guess: bool = False
    """Its value is not quite what the words say, however sure the slot is."""
    negated: bool | None = None
    reasons: list[str] = field(default_factory=list)
    confidence: float = 0.0

    @property
    def indexes(self) -> range:
        return range(self.first, self.last)

    @property
    def claim(self) -> float:
        return (self.support + _OPEN_MIND * self.prior) * self.fit if self.votes else 0.0

    def holds(self, other: SlotCandidate) -> bool:
        return self.first <= other.first and other.last <= self.last


class Candidates:
    """Those of a sentence of `length` words."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._all: list[SlotCandidate] = []
        self._by_word: defaultdict[int, list[SlotCandidate]] = defaultdict(list)

    def __iter__(self) -> Iterator[SlotCandidate]:
        return iter(self._all)

    def covering(self, at: int) -> Sequence[SlotCandidate]:
        return self._by_word.get(at, ())

    def add(self, new: SlotCandidate) -> None:
        """If the same slot is there already, that one gets the support and the votes."""
        for old in self.covering(new.first):
            if (old.name, old.first, old.last, old.negated) == (
                new.name,
                new.first,
                new.last,
                new.negated,
            ):
                old.support += new.support
                old.votes, old.prior = max(old.votes, new.votes), max(old.prior, new.prior)
                old.reasons = old.reasons or new.reasons
                return
        self._all.append(new)
        for at in new.indexes:
            self._by_word[at].append(new)

    def choose(self) -> list[SlotCandidate]:
        """The best set that does not overlap, in order, with confidences. The first wins a tie."""
        shares = {at: _shares(rivals) for at, rivals in self._by_word.items()}
        outside = {at: 1 - sum(shared.values()) for at, shared in shares.items()}
        best: list[tuple[float, SlotCandidate | None]] = [(0.0, None)]
        for at in range(self._length):
            step: tuple[float, SlotCandidate | None] = best[at][0], None
            for candidate in self.covering(at):
                if candidate.last == at + 1:
                    gain = sum(shares[n][candidate] - outside[n] for n in candidate.indexes)
                    if best[candidate.first][0] + gain > step[0] + 1e-9:
                        step = best[candidate.first][0] + gain, candidate
            best.append(step)
        chosen, at = [], self._length
        while at:
            if (last := best[at][1]) is not None:
                last.confidence = _confidence(last, shares)
                chosen.append(last)
            at = last.first if last else at - 1
        return chosen[::-1]


def _confidence(
    chosen: SlotCandidate, shares: Mapping[int, Mapping[SlotCandidate, float]]
) -> float:
    agreeing = (
        share
        for at in chosen.indexes
        for other, share in shares[at].items()
        if (other.name, other.value) == (chosen.name, chosen.value)
    )
    return min(sum(agreeing) / len(chosen.indexes), _SUREST_GUESS if chosen.is_guess else 1.0)


def _shares(rivals: Sequence[SlotCandidate]) -> dict[SlotCandidate, float]:
    """Of the votes on one word. What is left over is for "no slot"."""
    claims = sum(rival.claim for rival in rivals) or 1.0
    votes = {rival: rival.support + rival.votes * rival.claim / claims for rival in rivals}
    outside = max(1 - sum(rival.support for rival in rivals), 0.0)
    total = sum(votes.values()) + outside
    return {rival: count / total for rival, count in votes.items()}
