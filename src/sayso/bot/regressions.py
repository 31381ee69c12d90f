"""Finds the intents and sentences that a candidate loses, set against an earlier version.

Totals hide the ruin of one intent, and held-out turns share the faults of the labels and answers
that caused it. So the earlier version is a witness too, as far as it was confident.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median_low
from typing import NamedTuple

from scipy.special import bdtrc

from sayso.bot.store.evidence import Evidence
from sayso.formats.rows import REJECT
from sayso.labels import intents_in
from sayso.parse import Parse

type Move = tuple[str, str | None]
"""The intent that loses turns, and the one that takes them."""
type Words = tuple[int, ...]
"""A hash for each word, whatever the case, punctuation and fillers."""

_LEVEL = 0.025  # shared among the intents
_CONFIDENT, _SURE = 0.5, 0.9
_LEAST_DOUBT = 0.1  # on real traffic, no version is as right as it believes
_MOST_LOST, _MOST_CHURN = 0.2, 0.5
_BACKING = 0.25
_ESTABLISHED, _AGREEMENT = 5, 0.8
_COMMON = 3
_ALIKE = 0.6


class ComparedTurn(NamedTuple):
    """With the earlier version's answer and the candidate's. An example has the `seq` 0."""

    evidence: Evidence
    words: Words
    before: Parse
    after: str | None

    @property
    def moved(self) -> bool:
        return self.before.intent != self.after

    @property
    def confirmed(self) -> bool:
        """Somebody said that the earlier answer was right."""
        row = self.evidence.row
        if self.evidence.audit and row.labelled:
            return self.before.intent in (row.intent, *intents_in(row.intent))
        return self.before.intent in (row.intent, *intents_in(row.intent), *row.yeses)

    @property
    def refused(self) -> bool:
        """By a caller or the audit. Other labels taught the candidate, so they cannot clear it."""
        row = self.evidence.row
        heard = any(said.proposed == self.before.intent for said in row.feedback)
        return not self.confirmed and (heard or (self.evidence.audit and row.labelled))


@dataclass(frozen=True)
class Regression:
    """It holds no caller's words, since a report is kept for good."""

    intent: str
    version: int
    """The earlier version."""
    turns: Sequence[tuple[int, str | None]]
    """Each turn that moved, newest first, with the candidate's answer."""
    reason: str
    examples: Sequence[tuple[str, str | None]] = ()
    """Likewise, from the bot's own files."""
    taught: bool = False
    """Whether stored turns are the likely cause, rather than the files."""


class Intended(NamedTuple):
    """What changed for a good reason since the earlier version."""

    new_intents: Collection[str] = ()
    moves: Collection[tuple[str | None, str | None]] = ()
    """From one intent to another, as when an example was relabelled."""
    reshaped: Collection[str | None] = ()

    def covers(self, turn: ComparedTurn) -> bool:
        old, new = turn.before.intent, turn.after
        return new in self.new_intents or old in self.reshaped or (old, new) in self.moves


def lost_intents(
    intents: Iterable[str], turns: Sequence[ComparedTurn], version: int
) -> Iterator[Regression]:
    by_intent = _by_intent(turns)
    for intent in sorted(intents):
        reason = f"It has lost the examples or rules for {intent}."
        yield Regression(intent, version, _moved(by_intent[intent]), reason)


def lost_turns(
    turns: Sequence[ComparedTurn], intended: Intended, version: int
) -> Iterator[Regression]:
    """Intents that lose a fifth of their turns, and more than the earlier version's doubt."""
    by_intent = _by_intent(turns)
    voted = {intent: _votes(_unexplained(given, intended)) for intent, given in by_intent.items()}
    shares = [fmean(turn.moved for turn in votes) for votes in voted.values() if votes]
    # Where most intents change, as in a young bot, the earlier version was surer than it was right.
    churn = min(median_low(shares), _MOST_CHURN) if len(shares) > 1 else 0
    for intent, given in by_intent.items():
        votes = voted[intent]
        lost = [turn for turn in votes if turn.moved]
        if not lost or len(lost) < _MOST_LOST * len(votes):
            continue
        doubt = fmean(max(1 - turn.before.confidence * (1 - churn), _LEAST_DOUBT) for turn in votes)
        if bdtrc(len(lost) - 1, len(votes), doubt) < _LEVEL / len(by_intent):
            taker = Counter(turn.after for turn in lost).most_common(1)[0][0]
            reason = (
                f"It takes from {intent} {len(lost):,} of the {len(votes):,} recent turns that "
                f"version {version} gave it, mostly for {taker or REJECT}."
            )
            unexcused = [turn for turn in given if not (turn.refused or intended.covers(turn))]
            yield Regression(intent, version, _moved(unexcused), reason, taught=True)


def _unexplained(turns: Sequence[ComparedTurn], intended: Intended) -> Iterator[ComparedTurn]:
    backed = _backed_takers(turns, 1)
    for turn in turns:
        explained = turn.moved and (turn.after in backed or intended.covers(turn))
        if not (explained or turn.refused) and turn.before.confidence >= _CONFIDENT:
            yield turn


def backed_moves(turns: Sequence[ComparedTurn]) -> list[Move]:
    """From one intent to another, on the word of more than one caller."""
    by_intent = _by_intent(turns).items()
    return [(intent, taker) for intent, given in by_intent for taker in _backed_takers(given, 2)]


def _backed_takers(turns: Sequence[ComparedTurn], fewest: int) -> set[str | None]:
    """Where callers refuse the turns that go one way, those who were not asked would too.

    A yes to the other intent backs nothing, since callers agree too readily.
    """
    backing: defaultdict[str | None, list[int]] = defaultdict(list)
    for turn in _votes(t for t in turns if t.evidence.row.labelled or t.evidence.row.feedback):
        if turn.moved:
            backing[turn.after].append(turn.refused - turn.confirmed)
    return {to for to, said in backing.items() if sum(said) >= max(fewest, _BACKING * len(said))}


def _votes(turns: Iterable[ComparedTurn]) -> list[ComparedTurn]:
    """One turn for each dialogue and each sentence, since their repeats go the same way."""
    seen: set[Hashable] = set()
    votes = []
    for turn in turns:
        if seen.isdisjoint(keys := (turn.evidence.group, turn.words)):
            seen.update(keys)
            votes.append(turn)
    return votes


def lost_sentences(
    turns: Sequence[ComparedTurn],
    added: Mapping[Words, object],
    intended: Intended,
    version: int,
) -> Iterator[Regression]:
    """Those that many callers confirmed, and well-known ones that an `added` example turns."""
    sentences: defaultdict[Hashable, list[ComparedTurn]] = defaultdict(list)
    for turn in turns:
        sentences[turn.words, turn.evidence.row.state, turn.before.intent].append(turn)
    lost: defaultdict[tuple[str, str], list[list[ComparedTurn]]] = defaultdict(list)
    for said in sentences.values():
        intent = said[0].before.intent
        if intent and (cause := _cause(said, added, intended)):
            lost[intent, cause].append(said)
    for (intent, cause), found in lost.items():
        moved = [turn for said in found for turn in said if turn.moved]
        count = "a sentence" if len(found) == 1 else f"{len(found):,} sentences"
        reason = cause.format(count, intent, moved[0].after or REJECT)
        examples = [(turn.evidence.row.text, turn.after) for turn in moved if not turn.evidence.seq]
        yield Regression(intent, version, _moved(moved), reason, examples)


def _cause(
    said: Sequence[ComparedTurn],
    added: Mapping[Words, object],
    intended: Intended,
) -> str | None:
    """A template for the reason, if the candidate should have kept this sentence's intent."""
    if 2 * sum(turn.moved for turn in said) <= len(said):
        return None
    first = next(turn for turn in said if turn.moved)
    labels = {t.evidence.row.intent == t.before.intent for t in said if t.evidence.row.labelled}
    is_example = any(not turn.evidence.seq for turn in said)
    if False in labels or (intended.covers(first) and not is_example):
        return None
    yeses = len({turn.evidence.group for turn in said if turn.confirmed})
    noes = len({turn.evidence.group for turn in said if turn.refused})
    if yeses < _AGREEMENT * (yeses + noes):
        return None
    callers = len({turn.evidence.group for turn in said if turn.before.confidence >= _CONFIDENT})
    is_known = labels or yeses > 1 or callers >= _COMMON or first.before.confidence >= _SURE
    if is_known and any(
        intent != first.before.intent and _is_alike(words, first.words)
        for words, intent in added.items()
    ):
        return "A new example turns {} from {} into {}."
    return "It turns {} that callers confirmed as {} into {}." if yeses >= _ESTABLISHED else None


def _is_alike(words: Collection[int], others: Collection[int]) -> bool:
    return len(set(words).intersection(others)) >= _ALIKE * len({*words, *others})


def _by_intent(turns: Sequence[ComparedTurn]) -> defaultdict[str, list[ComparedTurn]]:
    found = defaultdict(list)
    for turn in turns:
        if turn.before.intent:
            found[turn.before.intent].append(turn)
    return found


def _moved(turns: Iterable[ComparedTurn]) -> list[tuple[int, str | None]]:
    moved = {turn.evidence.seq: turn.after for turn in turns if turn.moved and turn.evidence.seq}
    return sorted(moved.items(), reverse=True)
