"""Splits a bot's evidence into what a candidate learns from and what it is judged on."""

from collections.abc import Sequence
from typing import NamedTuple

from sayso.bot.store.evidence import Evidence

_AUDITS = 500  # older ones go to training
_ANSWERED_SHARE, _FEWEST_ANSWERED, _MOST_ANSWERED = 0.2, 50, 1000


class Split(NamedTuple):
    training: list[Evidence]
    held_out: list[Evidence]
    through: int
    """The last turn trained on without a label. Later ones are left for the next comparison."""


def split(evidence: Sequence[Evidence], seen_through: int | None) -> Split:
    """`seen_through` is the live version's `through`. With none, answers are not held out."""
    compared, seen_through = seen_through is not None, seen_through or 0
    audits = [own for own in evidence if own.audit and own.row.labelled][-_AUDITS:]
    waiting = [own for own in evidence if own.audit and not own.row.labelled]
    apart = {own.seq for own in audits + waiting}
    audited = {own.group for own in audits + waiting}
    answered = [own.seq for own in evidence if own.seq > seen_through and own.row.feedback]
    through = max(evidence[-1].seq if evidence else 0, seen_through)
    if compared and len(answered) >= _FEWEST_ANSWERED:
        through = answered[-min(int(_ANSWERED_SHARE * len(answered)), _MOST_ANSWERED)] - 1

    def is_learnt(own: Evidence) -> bool:
        if own.row.labelled:  # a person's work takes effect at once
            return own.seq not in apart
        return own.seq <= through and own.group not in audited

    training = list(filter(is_learnt, evidence))
    met = {own.group for own in training} | {o.group for o in evidence if o.seq <= seen_through}
    fresh = [own for own in evidence if own.seq > through and own.row.feedback]
    answers = [own for own in fresh if own.group not in met and not own.row.labelled]
    return Split(training, audits + answers, through)
