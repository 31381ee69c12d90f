"""The labelling queue: the turns most worth a label, with a random audit sample mixed in."""

import random
import time
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, exists, func, select, update

from sayso.bot.store import counters, turns
from sayso.bot.store.database import upsert
from sayso.bot.store.tables import labels, queue
from sayso.bot.store.tables import turns as turn_table
from sayso.parse import Candidate

CLAIM = 900  # seconds for which a row is one person's
_AUDIT_EVERY = 5
_OPEN_AUDITS = 40
_AUDIT_SHARE = 0.05  # of new turns at most, since an audited turn is not trained on

_LABELLED = exists().where(labels.c.turn == queue.c.turn)
_OPEN = ~_LABELLED & ~queue.c.skipped
_FRESH = {"suggestions": [], "weight": 1, "skipped": False, "claimed_until": 0}


def draw_audit(connection: Connection, after: int, seed: int) -> None:
    """Top up the audit sample from the turns past `after`, which no model has trained on."""
    counters.lock(connection)
    last = turns.newest(connection)
    waiting = connection.scalar(select(func.count()).where(queue.c.audit, _OPEN)) or 0
    drawn = connection.scalar(select(func.count()).where(queue.c.audit, queue.c.turn > after)) or 0
    # Rounded by chance, or a quiet line would never be audited.
    share = int(_AUDIT_SHARE * (last - after) + random.Random(f"{seed} after {after}").random())
    count = min(_OPEN_AUDITS - waiting, share - drawn)
    if count <= 0:
        return
    seqs = random.Random(f"{seed} {last}").sample(range(after + 1, last + 1), count)
    known = set(connection.scalars(select(labels.c.turn).where(labels.c.turn.in_(seqs))))
    said = {turn.seq for turn in turns.at(connection, seqs) if turn.text.strip()} - known
    first = connection.scalar(select(func.min(queue.c.rank)).where(_OPEN)) or 0
    for position, seq in enumerate(filter(said.__contains__, seqs), waiting):
        rank = first + _audit_rank(position)
        insert = upsert(connection.dialect.name, queue).values(
            turn=seq, rank=rank, audit=True, **_FRESH
        )
        connection.execute(
            insert.on_conflict_do_update(index_elements=[queue.c.turn], set_={"audit": True})
        )


def _audit_rank(position: int) -> float:
    return (position + 1) * (_AUDIT_EVERY - 1) - 0.5


def refill(
    connection: Connection,
    chosen: Mapping[int, int],
    suggestions: Mapping[int, Sequence[Candidate]],
) -> None:
    """`chosen` has turns, best first, and their weights. Rows in someone's hands stay there."""
    counters.lock(connection)
    idle = queue.c.claimed_until < time.time()
    connection.execute(delete(queue).where(idle, ~queue.c.skipped, ~queue.c.audit | _LABELLED))
    audits = connection.scalars(select(queue.c.turn).where(queue.c.audit, _OPEN)).all()
    ranks = {seq: float(position) for position, seq in enumerate(chosen)}
    mixed = random.Random(0).sample(sorted(audits), len(audits))
    ranks |= {seq: _audit_rank(position) for position, seq in enumerate(mixed)}
    rows = [
        {"turn": turn.seq, "audit": False, **_FRESH, "rank": ranks[turn.seq]}
        | {"suggestions": list(map(list, suggestions.get(turn.seq, ())))}
        | {"weight": chosen.get(turn.seq, 1)}
        for turn in turns.at(connection, list(ranks))  # but those erased meanwhile
    ]
    if rows:
        insert = upsert(connection.dialect.name, queue)
        fresh = {name: insert.excluded[name] for name in ("rank", "suggestions", "weight")}
        connection.execute(
            insert.on_conflict_do_update(index_elements=[queue.c.turn], set_=fresh), rows
        )


def claim(connection: Connection, claimant: str, count: int) -> Sequence[Row[Any]]:
    """The claimant's own open rows, then the best free ones; each with its turn's columns."""
    counters.lock(connection)
    now = time.time()
    held = func.coalesce(queue.c.claimant, "") == claimant
    query = select(turn_table, queue.c.audit, queue.c.suggestions, queue.c.weight).join(queue)
    query = query.where(_OPEN, held | (queue.c.claimed_until < now))
    rows = connection.execute(query.order_by(held.desc(), queue.c.rank).limit(count)).all()
    taken = update(queue).where(queue.c.turn.in_([row.seq for row in rows]))
    connection.execute(taken.values(claimant=claimant, claimed_until=now + CLAIM))
    ask_for_more(connection)
    return rows


def ask_for_more(connection: Connection) -> None:
    """Choosing is costly, so new turns refill a low queue only when somebody wants rows."""
    now = counters.read(connection)
    if turns.newest(connection) > now.surveyed:
        counters.put(connection, queued=max(now.queued, waiting(connection) + 1))


def release(connection: Connection, claimant: str) -> None:
    connection.execute(update(queue).where(queue.c.claimant == claimant).values(claimed_until=0))


def skip(connection: Connection, seq: int, skipped: bool) -> None:
    connection.execute(update(queue).where(queue.c.turn == seq).values(skipped=skipped))


def skipped(connection: Connection) -> set[int]:
    return set(connection.scalars(select(queue.c.turn).where(queue.c.skipped)))


def waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(queue).where(_OPEN)) or 0
