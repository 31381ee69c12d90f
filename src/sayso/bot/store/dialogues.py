"""Conversations under way, each sealed in one row, and what they teach of slots."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select, update

from sayso.bot.store import counters
from sayso.bot.store.database import few_at_a_time, upsert
from sayso.bot.store.tables import dialogues, slot_answers
from sayso.bot.store.turns import LONGEST_SILENCE, stored_name


class Sealed(NamedTuple):
    revision: int = 0
    """0 if there is no row."""
    content: bytes | None = None
    """None too once the call has long been silent, since an id such as a number comes back."""


def load(connection: Connection, name: str) -> Sealed:
    query = select(dialogues).where(dialogues.c.id == stored_name(connection, name))
    if (row := connection.execute(query).first()) is None:
        return Sealed()
    return Sealed(row.revision, row.sealed if time.time() - row.time < LONGEST_SILENCE else None)


def save(connection: Connection, name: str, content: bytes, revision: int) -> bool:
    """False if the row is no longer at this `revision`: another turn came first."""
    name = stored_name(connection, name)
    values = {"revision": revision + 1, "time": time.time(), "sealed": content}
    if revision:
        unchanged = dialogues.c.id == name, dialogues.c.revision == revision
        return connection.execute(update(dialogues).where(*unchanged).values(values)).rowcount > 0
    insert = upsert(connection.dialect.name, dialogues).on_conflict_do_nothing()
    return connection.scalar(insert.values(id=name, **values).returning(dialogues.c.id)) is not None


def drop(connection: Connection, stored: str | None) -> None:
    """By the name that it is stored under."""
    connection.execute(delete(dialogues).where(dialogues.c.id == stored))


def drop_before(connection: Connection, moment: float) -> None:
    connection.execute(delete(dialogues).where(dialogues.c.time < moment))


def record_slots(connection: Connection, step: int, said: Mapping[int, list[Any]]) -> None:
    """`said` has the rows of `slot_feedback` that one step adds to each turn, already masked."""
    if said:
        rows = [{"turn": seq, "step": step, "feedback": each} for seq, each in said.items()]
        insert = upsert(connection.dialect.name, slot_answers).on_conflict_do_nothing()
        connection.execute(insert, rows)
    # One answer counts once, however many turns it speaks of.
    if any(row["answer"] != "given" for each in said.values() for row in each):
        counters.add(connection, "evidence")


def retract_slots(connection: Connection, step: int, seqs: Sequence[int]) -> None:
    which = slot_answers.c.turn.in_(seqs), slot_answers.c.step == step
    connection.execute(delete(slot_answers).where(*which))


def slot_feedback(connection: Connection, seqs: Sequence[int]) -> defaultdict[int, list[Any]]:
    """Each turn's, in the order given."""
    found: defaultdict[int, list[Any]] = defaultdict(list)
    for part in few_at_a_time(seqs):
        query = select(slot_answers).where(slot_answers.c.turn.in_(part))
        for row in connection.execute(query.order_by(slot_answers.c.step)):
            found[row.turn] += row.feedback
    return found
