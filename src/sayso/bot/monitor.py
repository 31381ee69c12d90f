"""Watches the rates of noes and rejects: to undo a bad promotion, and to show drift."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from sayso.bot.store import Store, counters, tallies, turns, versions
from sayso.bot.store.tables import answers
from sayso.bot.store.tables import turns as turn_table
from sayso.bot.store.versions import Caution, StoredVersion
from sayso.utterance import DAY

WATCHED_ANSWERS = 1000
_FEWEST = 20
_STANDARD_ERRORS = 3.3  # strict, since the rates are looked at again and again
_LEAST_RISE = 0.03
_RECENT_LEAST, _RECENT_MOST, _EARLIER = 200, 5000, 10


class Rate(NamedTuple):
    events: int
    total: int

    @property
    def share(self) -> float:
        return self.events / max(self.total, 1)

    def is_above(self, earlier: Rate) -> bool:
        """Clearly, by the test of two proportions, and by enough to matter."""
        if min(self.total, earlier.total) < _FEWEST:
            return False
        both = Rate(self.events + earlier.events, self.total + earlier.total).share
        error = math.sqrt(both * (1 - both) * (1 / self.total + 1 / earlier.total))
        return self.share - earlier.share > max(_STANDARD_ERRORS * error, _LEAST_RISE)


class Trend(NamedTuple):
    recent: Rate
    earlier: Rate

    @property
    def rising(self) -> bool:
        return self.recent.is_above(self.earlier)


def watch(store: Store) -> StoredVersion | None:
    """Roll back what was promoted on thin evidence, if noes have risen since.

    A quiet line changes versions faster than any one gathers answers, so at each watched
    promotion, all the answers since are set against those before.
    """
    with store.reading() as connection:
        line = versions.lineage(connection)
        if not line or not line[0].watched:
            return None
        counts = list(tallies.by_version(connection, [version.number for version in line]).values())
    cause, target, proven = None, None, []
    for index, since in enumerate(accumulate(counts[:-1])):
        if not line[index].watched:
            break
        if line[index + 1].files and (cause := _rise(since, _earlier(counts[index + 1 :]))):
            target = line[index + 1].number
            break
        if _answers(since) >= WATCHED_ANSWERS:
            proven.append(line[index].number)
    if not cause and not proven:
        return None
    with store.writing() as connection:
        counters.lock(connection)
        if versions.live_number(connection) != line[0].number:  # another replica was first
            return None
        if cause:
            return versions.roll_back(connection, cause, Caution.WARY, target)
        versions.end_watch(connection, proven)
    return None


def _answers(counts: Counter[str]) -> int:
    return sum(count for name, count in counts.items() if name.endswith((" yes", " no")))


def _earlier(counts: Sequence[Counter[str]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for total in accumulate(counts):
        if _answers(total) >= WATCHED_ANSWERS:
            break
    return total


def _with_accepts(noes: Rate, confirms: int, accepts: float) -> Rate:
    """The measured budget moves turns between confirm and accept, which must not pass for a change
    in the noes. It holds its accepts to few errors, so they count as yeses would."""
    answered = min(noes.total / max(confirms, 1), 1)
    unasked = accepts * answered - max(noes.total - confirms, 0)
    return Rate(noes.events, noes.total + round(max(unasked, 0)))


def _rise(since: Counter[str], before: Counter[str]) -> str | None:
    for channel in "explicit", "implicit":
        yes, no = (tallies.answer_name(channel, answer) for answer in ("yes", "no"))
        new, old = (Rate(counts[no], counts[no] + counts[yes]) for counts in (since, before))
        if channel == "explicit":
            new, old = (
                _with_accepts(rate, counts["confirm"], counts[tallies.MEASURED_ACCEPT])
                for rate, counts in ((new, since), (old, before))
            )
        new_turns, old_turns = (
            Rate(counts[no], sum(counts[name] for name in tallies.DECISIONS))
            for counts in (since, before)
        )
        # A better model asks less often, so more of what it does ask may get a no.
        if new.is_above(old) and new_turns.share > old_turns.share:
            return f"Noes rose from {old.share:.0%} to {new.share:.0%} of answers."
        # Some lines, the phone among them, report only the outcomes that went wrong.
        if old.total and not (since[yes] or before[yes]) and new_turns.is_above(old_turns):
            return f"Noes rose from {old_turns.share:.0%} to {new_turns.share:.0%} of turns."
    return None


def drift(connection: Connection) -> dict[str, Trend]:
    """The last day's turns against ten times as many before them."""
    last = turns.newest(connection)
    today = select(turn_table.c.seq).where(turn_table.c.time > time.time() - DAY)
    count = connection.scalar(
        select(func.count()).select_from(today.limit(_RECENT_MOST).subquery())
    )
    size = min(max(count or 0, _RECENT_LEAST), max(last // 5, 1))
    recent = _rates(connection, last - size, last)
    earlier = _rates(connection, last - size * (1 + _EARLIER), last - size)
    return {name: Trend(recent[name], earlier[name]) for name in recent}


def _rates(connection: Connection, after: int, through: int) -> dict[str, Rate]:
    decision = turn_table.c.decision
    accepted, confirmed, rejected = (func.count().filter(decision == d) for d in tallies.DECISIONS)
    span = func.min(turn_table.c.time), func.max(turn_table.c.time)
    decided = select(accepted, confirmed, rejected, *span)
    said = select(func.count().filter(answers.c.answer == "no"), func.count())
    # Some lines report only the outcomes that went wrong, so those would pass for a rise.
    said = said.where(answers.c.channel == "explicit")
    said = said.where(answers.c.counted, answers.c.turn.between(after + 1, through))
    decided = decided.where(turn_table.c.seq.between(after + 1, through), decision.is_not(None))
    accepts, confirms, rejects, start, end = connection.execute(decided).one()
    then = tallies.between(connection, start or 0, end or 0)
    measured = accepts * then[tallies.MEASURED_ACCEPT] / max(then["accept"], 1)
    return {
        "rejects": Rate(rejects, accepts + confirms + rejects),
        "noes": _with_accepts(Rate(*connection.execute(said).one()), confirms, measured),
    }
