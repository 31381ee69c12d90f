"""Erasing turns, with their answers, labels, sound and places in reports.

Their texts are set aside in the same transaction, until `bot.sweeping` has cleared the models.
"""

import time

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from sayso.bot.store import counters
from sayso.bot.store.database import Store
from sayso.bot.store.tables import clusters, erased, members, turns
from sayso.bot.store.turns import stored_name

_AT_ONCE = 500
_PAUSE = 0.02  # seconds between transactions, in which a running bot can write


def erase_dialogue(store: Store, name: str) -> int:
    with store.reading() as connection:
        name = stored_name(connection, name)
    return _erase(store, turns.c.dialogue == name)


def erase_turn(store: Store, name: str) -> int:
    with store.reading() as connection:
        name = stored_name(connection, name)
    return _erase(store, turns.c.id == name)


def erase_before(store: Store, moment: float) -> int:
    return _erase(store, turns.c.time < moment)


def _erase(store: Store, which: ColumnElement[bool]) -> int:
    total = 0
    while True:
        with store.writing() as connection:
            counters.lock(connection)
            seqs = connection.scalars(select(turns.c.seq).where(which).limit(_AT_ONCE)).all()
            if not seqs:
                return total
            # A cluster's key phrases come from its turns.
            touched = select(members.c.cluster).where(members.c.turn.in_(seqs))
            connection.execute(delete(clusters).where(clusters.c.id.in_(touched)))
            gone = delete(turns).where(turns.c.seq.in_(seqs)).returning(turns)
            if rows := connection.execute(gone).all():
                texts = {own for row in rows for own in (row.text, row.context.get("transcript"))}
                connection.execute(insert(erased), [{"text": own} for own in texts - {None}])
                counters.add(connection, "evidence")  # so that the weights too forget in time
                counters.add(connection, "erasures")
        total += len(rows)
        time.sleep(_PAUSE)


def set_aside(connection: Connection) -> tuple[set[str], int]:
    """The texts, and the mark to give to `forget` once the models are clear of them."""
    mark = connection.scalar(select(func.max(erased.c.id))) or 0
    return set(connection.scalars(select(erased.c.text).where(erased.c.id <= mark))), mark


def forget(store: Store, mark: int) -> None:
    some = erased.c.id.in_(select(erased.c.id).where(erased.c.id <= mark).limit(_AT_ONCE))
    while True:
        with store.writing() as connection:
            if not connection.execute(delete(erased).where(some)).rowcount:
                return
        time.sleep(_PAUSE)
