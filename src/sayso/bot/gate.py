"""Decides whether a candidate may replace the live model, by a paired comparison."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scipy.special import bdtrc

from sayso.bot.expectations import FailedTest
from sayso.bot.regressions import Regression
from sayso.bot.store.evidence import Evidence
from sayso.labels import intents_in, same_label
from sayso.utterance import Feedback, Utterance

type Answering = Callable[[Sequence[Utterance]], list[str | None]]
type Verdict = Literal[
    "better", "not worse", "worse", "breaks examples", "hears worse", "fails tests", "regresses"
]

_PASSING = "better", "not worse"
_LEVEL = 0.025  # for each of two tests
# Only the live model's proposals can get a yes, and callers agree too readily. Where two equally
# good models differ and one wrong proposal in five gets a yes, the candidate loses 60% of the time.
_EVEN_ON_ANSWERS = 0.6
_MOST_BROKEN = 0.02
_SHOWN, _NAMED = 50, 5


class Pairs(NamedTuple):
    """Errors count turns. Wins and losses count dialogues, whose turns are not independent."""

    turns: int = 0
    live_errors: int = 0
    errors: int = 0
    wins: int = 0
    losses: int = 0


class Broken(NamedTuple):
    text: str
    intent: str | None
    answered: str | None


@dataclass(frozen=True)
class Comparison:
    audit: Pairs
    answers: Pairs
    examples: Pairs
    recordings: Pairs
    """Those of the audit and the answers that each pair heard for itself."""
    broken: list[Broken]
    lost_intent: str | None
    """An intent most of whose examples the candidate breaks."""
    drops_yeses: bool
    """It rejects most of the held-out yeses, which no number of rejected noes makes up for."""
    regressions: Sequence[Regression] = ()
    failed_tests: Sequence[FailedTest] = ()
    """Only those that the live version does better on."""

    @property
    def verdict(self) -> Verdict:
        if self.failed_tests:
            return "fails tests"
        return "regresses" if self.regressions else self._overall

    @property
    def _overall(self) -> Verdict:
        net = self.examples.losses - self.examples.wins
        if self.lost_intent or net > _MOST_BROKEN * self.examples.turns:
            return "breaks examples"
        if self.recordings.errors > self.recordings.live_errors:
            return "hears worse"
        audit, answers = self.audit, self.answers
        if _beyond_chance(audit.losses, audit.wins, 0.5):
            return "worse"
        if self.is_proven:
            return "better"  # labels outrank answers, which lean to the live model
        if self.drops_yeses or _beyond_chance(answers.losses, answers.wins, _EVEN_ON_ANSWERS):
            return "worse"
        wins, losses = audit.wins + answers.wins, audit.losses + answers.losses
        return "better" if _beyond_chance(wins, losses, 0.5) else "not worse"

    @property
    def is_proven(self) -> bool:
        """Only labels can show it: after a no, a merely different answer counts as a win."""
        return _beyond_chance(self.audit.wins, self.audit.losses, 0.5)

    @property
    def passes(self) -> bool:
        return self.verdict in _PASSING

    @property
    def reason(self) -> str:
        reasons = [regression.reason for regression in self.regressions[:_NAMED]]
        if rest := self.regressions[_NAMED:]:
            reasons.append(f"It also harms {len(rest):,} more.")
        if self.failed_tests:
            reasons.insert(0, f"It newly fails {name_tests(self.failed_tests)}.")
        if not reasons or self._overall not in _PASSING:
            reasons.append(self._overall_reason)
        return " ".join(reasons)

    @property
    def _overall_reason(self) -> str:
        if self._overall == "breaks examples":
            most = f", and most of those for {self.lost_intent}" if self.lost_intent else ""
            return f"It breaks {self.examples.losses:,} of the bot's examples{most}."
        if self._overall == "hears worse":
            turns, before, after, *_ = self.recordings
            return f"It makes {after} errors on {turns} held-out recordings, up from {before}."
        wins, losses = self.audit.wins + self.answers.wins, self.audit.losses + self.answers.losses
        if not (count := self.audit.turns + self.answers.turns):
            return "There are no held-out turns to compare it on."
        finding = {"better": "Better", "worse": "Worse", "not worse": "No clear difference"}
        score = f"{finding[self._overall]} on {count:,} held-out turns: {wins} won, {losses} lost."
        return score + " It rejects most of those that callers confirmed." * self.drops_yeses

    def report(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "audit": self.audit._asdict(),
            "answers": self.answers._asdict(),
            "examples": self.examples._asdict(),
            "recordings": self.recordings._asdict(),
            "broken": [broken._asdict() for broken in self.broken[:_SHOWN]],
            "regressions": [vars(regression) for regression in self.regressions],
        }


def name_tests(failed: Sequence[FailedTest]) -> str:
    places = ", ".join(test.place for test in failed[:_NAMED]) + ", ..." * (len(failed) > _NAMED)
    return f"{len(failed):,} test{'s' * (len(failed) > 1)} ({places})"


def _beyond_chance(count: int, others: int, share: float) -> bool:
    """The one-sided sign test."""
    return count > 0 and bool(bdtrc(count - 1, count + others, share) < _LEVEL)


def compare(
    live: Answering,
    candidate: Answering,
    held_out: Sequence[Evidence],
    examples: Sequence[Utterance],
) -> Comparison:
    rows = [turn.row for turn in held_out]
    answered = list(zip(held_out, live(rows), candidate(rows), strict=True))

    def pairs(among: Callable[[Utterance], object]) -> Pairs:
        return _pairs([(e.group, e.row, old, new) for e, old, new in answered if among(e.row)])

    before, after = live(examples), candidate(examples)
    triples = list(zip(examples, before, after, strict=True))
    held = Counter(row.intent for row, old, _ in triples if same_label(old, row.intent))
    broken = [
        Broken(row.text, old, new)
        for row, old, new in triples
        if same_label(row.intent, old) and not same_label(old, new)
    ]
    lost = Counter(example.intent for example in broken if example.intent)
    confirmed = [
        (turn.group, new is not None)
        for turn, old, new in answered
        if any(reply.answer == "yes" and _proposes(old, reply) for reply in turn.row.feedback)
    ]
    kept = {group for group, keeps in confirmed if keeps}
    dropped = {group for group, _ in confirmed} - kept
    return Comparison(
        pairs(lambda row: row.labelled),
        pairs(lambda row: row.feedback and not row.labelled),
        _pairs([(index, *triple) for index, triple in enumerate(triples)]),
        pairs(lambda row: row.audio),
        broken,
        next((name for name, n in lost.most_common() if n >= 2 and 2 * n > held[name]), None),
        _beyond_chance(len(dropped), len(kept), 0.5),
    )


def _pairs(answered: Sequence[tuple[Hashable, Utterance, str | None, str | None]]) -> Pairs:
    """Each entry has a turn's dialogue, its row, and the two models' answers."""
    wrong = [(group, is_wrong(row, old), is_wrong(row, new)) for group, row, old, new in answered]
    gains: Counter[Hashable] = Counter()
    for group, before, after in wrong:
        gains[group] += before - after
    live_errors = sum(before for _, before, _ in wrong)
    return Pairs(len(wrong), live_errors, live_errors - gains.total(), len(+gains), len(-gains))


def is_wrong(row: Utterance, intent: str | None) -> bool:
    """A yes is a label; a no counts only against whoever repeats that proposal."""
    if row.labelled:
        return not same_label(intent, row.intent)
    repeated = {reply.answer for reply in row.feedback if _proposes(intent, reply)}
    return "yes" not in repeated if row.yeses else "no" in repeated


def _proposes(label: str | None, reply: Feedback) -> bool:
    """An answer to a part of a turn says nothing of the requests in the rest."""
    partial = reply.start is not None and reply.proposed in intents_in(label)
    return partial or same_label(label, reply.proposed)
