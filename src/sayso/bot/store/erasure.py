"""Erasing turns, with their answers, labels, sound and places in reports.

Their texts are set aside in the same transaction, until `bot.sweep` has cleared the models.
"""

import time
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from sayso.bot.store import counters, dialogues, parses, tallies
from sayso.bot.store.database import Store
from sayso.bot.store.tables import (
    clusters,
    erased,
    labels,
    members,
    recordings,
    slot_answers,
    turns,
)
from sayso.bot.store.turns import Stored, existing, parse_of, row_of, stored_name, tallies_of
from sayso.formats.rows import slot_to_row, to_row
from sayso.masking import Masker, versions_of
from sayso.utterance import Slot

_AT_ONCE = 500
_PAUSE = 0.02  # seconds between transactions, in which a running bot can write


def erase_dialogue(store: Store, name: str) -> int:
    with store.writing() as connection:
        name = stored_name(connection, name)
        dialogues.drop(connection, name)
    return _erase(store, turns.c.dialogue == name)


def erase_turn(store: Store, name: str) -> int:
    with store.writing() as connection:
        name = stored_name(connection, name)
        for turn in existing(connection, [name]):  # its conversation may hold what it said
            dialogues.drop(connection, turn.dialogue)
            _drop_values(connection, turn)
    return _erase(store, turns.c.id == name)


def erase_before(store: Store, moment: float) -> int:
    with store.writing() as connection:
        dialogues.drop_before(connection, moment)
    return _erase(store, turns.c.time < moment)


def _erase(store: Store, which: ColumnElement[bool]) -> int:
    total = 0
    while True:
        with store.writing() as connection:
            counters.lock(connection)
            seqs = connection.scalars(select(turns.c.seq).where(which).limit(_AT_ONCE)).all()
            if not seqs:
                return total
            _drop_clusters(connection, seqs)
            gone = delete(turns).where(turns.c.seq.in_(seqs)).returning(turns)
            if rows := connection.execute(gone).all():
                _put_aside(connection, rows)
        total += len(rows)
        time.sleep(_PAUSE)


def withdraw(connection: Connection, gone: Sequence[Stored]) -> None:
    """Take back turns of a moment ago, as if they had not come.

    That is too common to start a sweep. The next one clears any model that has their words.
    """
    if gone:
        _drop_clusters(connection, seqs := [turn.seq for turn in gone])
        connection.execute(delete(turns).where(turns.c.seq.in_(seqs)))
        counts = (tally for turn in gone for tally in tallies_of(turn._asdict()))
        tallies.add(connection, (tally._replace(amount=-1) for tally in counts))
        connection.execute(insert(erased), [{"text": turn.text} for turn in gone])


def mask_again(
    connection: Connection,
    turn: Stored,
    masker: Masker,
    labelled: tuple[Slot, ...] | None,
    found: Sequence[Slot] = (),
) -> str:
    """Erase the words that slots now show to be secret, and return the turn's text."""
    row = replace(row_of(turn), slots=labelled)
    safe = masker.row(row, found)
    if versions_of(safe) == versions_of(row):
        return row.text
    fields, parse = to_row(safe), parse_of(turn)
    changes = {"text": safe.text, "context": {k: fields.get(k, v) for k, v in turn.context.items()}}
    if parse:
        changes["parse"] = turn.parse | parses.to_values(parse, safe.text, masker)
    connection.execute(update(turns).where(turns.c.seq == turn.seq).values(changes))
    if labelled:
        slots = list(map(slot_to_row, safe.slots or ()))
        connection.execute(update(labels).where(labels.c.turn == turn.seq).values(slots=slots))
    _drop_values(connection, turn)
    connection.execute(delete(recordings).where(recordings.c.turn == turn.seq))
    _drop_clusters(connection, [turn.seq])
    _put_aside(connection, [turn])
    return safe.text


def _drop_values(connection: Connection, turn: Stored) -> None:
    """A value that was read back is kept with the other turns of its request too."""
    related = select(turns.c.seq).where(turns.c.dialogue == (turn.dialogue or ""))
    connection.execute(delete(slot_answers).where(slot_answers.c.turn.in_(related)))


def _drop_clusters(connection: Connection, seqs: Sequence[int]) -> None:
    """A cluster's key phrases come from its turns."""
    touched = select(members.c.cluster).where(members.c.turn.in_(seqs))
    connection.execute(delete(clusters).where(clusters.c.id.in_(touched)))


def _put_aside(connection: Connection, gone: Sequence[Stored]) -> None:
    texts = {text for turn in gone for text in (turn.text, turn.context.get("transcript"))}
    connection.execute(insert(erased), [{"text": text} for text in texts - {None}])
    counters.add(connection, "evidence")  # so that the weights too forget in time
    counters.add(connection, "erasures")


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
