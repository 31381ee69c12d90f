"""Labels: at most one for each turn."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, insert, select

from sayso.bot.store import counters, erasure, renames, tallies
from sayso.bot.store.database import few_at_a_time
from sayso.bot.store.tables import labels, queue
from sayso.bot.store.turns import Stored
from sayso.formats.rows import slot_to_row
from sayso.labels import intents_in, same_label
from sayso.masking import Masker
from sayso.utterance import Slot

WORTH = 5
"""A label counts for this many answers towards the next retraining."""
_ADDING = insert(labels).returning(labels)

type Asking = Callable[[Stored], tuple[int, str | None]]
"""Gives the live version's number, and its intent for a turn under today's name."""


class TurnLabel(NamedTuple):
    intent: str | None
    slots: tuple[Slot, ...] | None = None
    labeller: str | None = None


def of_turns(connection: Connection, seqs: Sequence[int]) -> dict[int, Row[Any]]:
    queries = (select(labels).where(labels.c.turn.in_(part)) for part in few_at_a_time(seqs))
    return {label.turn: label for query in queries for label in connection.execute(query)}


def put(
    connection: Connection,
    given: Sequence[tuple[Stored, TurnLabel]],
    masker: Masker,
    ask: Asking | None = None,
) -> int:
    """How many turns did not have that very label. Of two for one turn, the later stands.

    An audit checks the answer that the turn got or, as imported turns got none, that of `ask`.
    """
    last = {turn.seq: (turn, label) for turn, label in given}
    olds, names = of_turns(connection, list(last)), renames.read(connection)
    drawn = select(queue.c.turn).where(queue.c.audit)
    queries = (drawn.where(queue.c.turn.in_(part)) for part in few_at_a_time(list(last)))
    audits = {seq for query in queries for seq in connection.scalars(query)}
    changed, rows = [], []
    for turn, label in last.values():
        slots = None
        if label.slots is not None:
            text = erasure.mask_again(connection, turn, masker, label.slots)
            slots = list(map(slot_to_row, masker.values(label.slots, text)))
        old, meant = olds.get(turn.seq), names.follow(label.intent)
        if old and (names.intent_of(old), old.slots) == (meant, slots):
            continue
        audit, version, answer = turn.seq in audits or bool(old and old.audit), None, None
        if audit and turn.version is not None:
            version, answer = turn.version, names.label_of(turn)
        elif audit and ask:
            version, answer = ask(turn)
        changed.append(turn)
        rows.append(
            {
                "turn": turn.seq,
                "intent": label.intent,
                "slots": slots,
                "labeller": label.labeller,
                "audit": audit,
                "version": version,
                "agrees": None if version is None else same_label(answer, meant),
                "time": max(time.time(), names.since),  # another replica's clock may be ahead
            }
        )
    remove(connection, [turn for turn in changed if turn.seq in olds])
    if rows:
        _count(connection, changed, connection.execute(_ADDING, rows).all(), 1)
    return len(rows)


def remove(connection: Connection, stored: Sequence[Stored]) -> int:
    """How many of the turns had a label."""
    parts = few_at_a_time([turn.seq for turn in stored])
    queries = (delete(labels).where(labels.c.turn.in_(part)).returning(labels) for part in parts)
    if olds := [label for query in queries for label in connection.execute(query)]:
        _count(connection, stored, olds, -1)
    return len(olds)


def _count(
    connection: Connection, stored: Sequence[Stored], rows: Sequence[Row[Any]], amount: int
) -> None:
    counters.add(connection, "evidence", WORTH * len(rows))
    parsed = {turn.seq: turn.time for turn in stored if turn.version is not None}
    events = [tallies.Tally(label.time, None, "label", amount) for label in rows]
    for label in rows:
        if label.version is not None:
            name = "audit right" if label.agrees else "audit wrong"
            answered = parsed.get(label.turn, label.time)
            events.append(tallies.Tally(answered, label.version, name, amount))
    tallies.add(connection, events)


def slot_names(connection: Connection) -> set[str]:
    """Those in the newest labels."""
    query = select(labels.c.slots).where(labels.c.slots.is_not(None))
    newest = connection.scalars(query.order_by(labels.c.turn.desc()).limit(1000))
    return {slot["name"] for slots in newest for slot in slots}


def sizes(connection: Connection) -> Counter[str | None]:
    """How many labels each intent has, under today's names."""
    names = renames.read(connection)
    reused = {old for _, old, _, _ in names.freed}
    found: Counter[str | None] = Counter()
    query = select(labels.c.intent, func.count()).group_by(labels.c.intent)
    counts = dict(connection.execute(query).all())
    reused |= {label for label in counts if not reused.isdisjoint(intents_in(label))}
    for intent, count in counts.items():
        if intent not in reused:
            found[names.follow(intent)] += count
    dated = select(labels.c.intent, labels.c.time).where(labels.c.intent.in_(reused))
    found.update(names.at(given).follow(intent) for intent, given in connection.execute(dated))
    return found
