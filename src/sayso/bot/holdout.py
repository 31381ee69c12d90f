"""Splits a bot's evidence into what a candidate learns from and what it is judged on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sayso.bot.store.evidence import Evidence

_AUDITS = 500  # older ones go to training
_ANSWERED_SHARE, _FEWEST_ANSWERED, _MOST_ANSWERED = 0.2, 50, 1000


class Holdout(NamedTuple):
    training: list[Evidence]
    held_out: list[Evidence]
    through: int
    """The last turn trained on without a label. Later ones are left for the next comparison."""


def split(
    evidence: Sequence[Evidence], seen_through: int | None, written: Collection[object] = ()
) -> Holdout:
    """`seen_through` is the live version's `through`. With none, answers are not held out.

    `written` are the intents that have examples in the bot's files.
    """
    compared, seen_through = seen_through is not None, seen_through or 0
    audits = [turn for turn in evidence if turn.audit and turn.row.labelled][-_AUDITS:]
    held = {turn.seq for turn in audits}
    taught = {*written, *(turn.row.intent for turn in evidence if turn.seq not in held)}
    # An intent that only the audit has met would never be learnt, so its first row is given up.
    firsts = {turn.row.intent: turn.seq for turn in reversed(audits) if turn.row.intent}
    given_up = {seq for intent, seq in firsts.items() if intent not in taught}
    audits = [turn for turn in audits if turn.seq not in given_up]
    waiting = [turn for turn in evidence if turn.audit and not turn.row.labelled]
    apart = {turn.seq for turn in audits + waiting}
    audited = {turn.group for turn in audits + waiting}
    unseen = [turn for turn in evidence if turn.seq > seen_through and turn.row.feedback]
    answered = sorted({turn.group: turn.seq for turn in reversed(unseen)}.values())  # by dialogue
    through = max(evidence[-1].seq if evidence else 0, seen_through)
    if compared and len(answered) >= _FEWEST_ANSWERED:
        through = answered[-min(int(_ANSWERED_SHARE * len(answered)), _MOST_ANSWERED)] - 1

    def is_learnt(turn: Evidence) -> bool:
        if turn.row.labelled:  # a person's work takes effect at once
            return turn.seq not in apart
        return turn.seq <= through and turn.group not in audited

    training = list(filter(is_learnt, evidence))
    met = {turn.group for turn in training} | {t.group for t in evidence if t.seq <= seen_through}
    fresh = [turn for turn in evidence if turn.seq > through and turn.row.feedback]
    answers = [turn for turn in fresh if turn.group not in met and not turn.row.labelled]
    return Holdout(training, audits + answers, through)
