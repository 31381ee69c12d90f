"""Callers' answers as evidence: how likely each is under each class, and how often they err."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.utterance import Utterance

CHANNELS = ("explicit", "implicit")
_USUAL_ERROR = np.array([0.01, 0.13])  # as measured on a live line, until the data says otherwise
_PRIOR_ANSWERS = 10
_LEAST_ERROR = 0.003
_MOST_PER_PROPOSAL = 3
"""Answers that count from one dialogue about one intent."""
_SUREST, _LEAST_SURE = 0.3, 0.05
_FEWEST_TO_JUDGE = 100
_SLACK = 0.02
_EXPLAINED = 0.5
_WORTHLESS = 0.7


class Rates(NamedTuple):
    """Per channel: how often a right proposal gets a no, and a wrong one a yes."""

    false_no: Array
    false_yes: Array

    @classmethod
    def usual(cls) -> Rates:
        return cls(_USUAL_ERROR, _USUAL_ERROR)

    @property
    def worthless(self) -> Array:
        return self.false_no + self.false_yes > _WORTHLESS


@dataclass(frozen=True)
class AnswerTable:
    """One entry per answer: its row, the class proposed, whether it was yes, and its channel."""

    rows: Array
    proposed: Array
    yes: Array
    channels: Array

    @classmethod
    def of(cls, rows: Sequence[Utterance], index: dict[str, int]) -> AnswerTable:
        """A label outranks answers, and saying a thing again adds nothing."""
        entries = []
        heard: Counter[tuple[str, str]] = Counter()
        for position, row in enumerate(rows):
            distinct = dict.fromkeys((f.proposed, f.answer, f.channel) for f in row.feedback)
            for proposed, answer, channel in () if row.labelled else distinct:
                if row.dialogue is not None:
                    heard[row.dialogue, proposed] += 1
                    if heard[row.dialogue, proposed] > _MOST_PER_PROPOSAL:
                        continue
                if proposed in index:
                    entries.append(
                        (position, index[proposed], answer == "yes", CHANNELS.index(channel))
                    )
        positions, classes, yes, channels = np.array(entries, np.int64).reshape(-1, 4).T
        return cls(positions, classes, yes.astype(bool), channels)

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, kept: Array) -> AnswerTable:
        return AnswerTable(
            self.rows[kept], self.proposed[kept], self.yes[kept], self.channels[kept]
        )

    def weigh(self, chances: Array, rates: Rates) -> Array:
        """Bayes' rule on each row's chances, in place."""
        false_no, false_yes = rates.false_no[self.channels], rates.false_yes[self.channels]
        ratio = np.where(self.yes, (1 - false_no) / false_yes, false_no / (1 - false_yes + 1e-6))
        np.multiply.at(chances, (self.rows, self.proposed), ratio.astype(np.float32))
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def misfit(self, right: Array, rates: Rates) -> float:
        """The answers' negative log likelihood, given each proposal's chance of being right."""
        false_no, false_yes = rates.false_no[self.channels], rates.false_yes[self.channels]
        yes = right * (1 - false_no) + (1 - right) * false_yes
        return float(-np.log(_SLACK + np.where(self.yes, yes, 1 - yes)).sum())

    def estimate_rates(self, plausibility: Array) -> Rates:
        """`plausibility` is each proposal's chance of being right, before its row's own answers.

        Noes to the surest proposals are false, as far as there are more than their doubt explains.
        Yeses are taken to err as often, unless they come too freely where proposals are least
        plausible, where at least half are wrong.
        """
        false_no, false_yes = _USUAL_ERROR.copy(), _USUAL_ERROR.copy()
        for channel in np.unique(self.channels):
            in_channel = np.flatnonzero(self.channels == channel)
            plausible = plausibility[in_channel]
            noes = ~self.yes[in_channel[np.argsort(plausible, kind="stable")]]
            sure = noes[len(noes) - min(int(_SUREST * len(noes)), int((plausible > 0.5).sum())) :]
            doubtful = noes[: min(int(_LEAST_SURE * len(noes)), int((plausible < 0.7).sum()))]
            doubt = _EXPLAINED * (1 - np.sort(plausible)[len(noes) - len(sure) :])
            false_no[channel] = max(_share(sure - doubt, _USUAL_ERROR[channel]), _LEAST_ERROR)
            false_yes[channel] = max(false_no[channel], 1 - 2 * _share(doubtful, 0.5, 3))
        return Rates(false_no, false_yes)

    def defy(self, plausibility: Array) -> Array:
        """Per channel: whether noes come as readily to what the labels make plain as to the rest.

        Answers like that, once believed, would drag the model round to agreeing with them.
        """
        defiant = np.zeros(len(CHANNELS), bool)
        for channel in np.unique(self.channels):
            in_channel = np.flatnonzero(self.channels == channel)
            if len(in_channel) < _FEWEST_TO_JUDGE:
                continue
            noes = ~self.yes[in_channel[np.argsort(-plausibility[in_channel], kind="stable")]]
            # A log of nothing but noes is sound if it holds just the turns that went wrong.
            plain_from = np.quantile(plausibility[in_channel], 1 - _SUREST)
            one_sided = noes.mean() > 0.9 and plain_from < 0.75
            # Less its standard error: where most turns are out of scope, many such noes are true.
            plainest = noes[: int(_SUREST * len(in_channel))]
            to_plainest = plainest.mean() - plainest.std() / len(plainest) ** 0.5
            defiant[channel] = to_plainest > max(0.38, noes.mean() - 0.1) and not one_sided
        return defiant

    def count(self, rows: int, *, yes: bool) -> Array:
        """How many distinct proposals each row said yes, or no, to."""
        pairs = np.unique(np.column_stack([self.rows, self.proposed])[self.yes == yes], axis=0)
        return np.bincount(pairs[:, 0], minlength=rows)


def _share(flags: Array, usual: float, weight: float = _PRIOR_ANSWERS) -> float:
    return float((flags.sum() + weight * usual) / (len(flags) + weight))
