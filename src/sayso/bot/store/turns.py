"""Turns: what was said, and what the live model made of it. Nothing enters unmasked."""

import hashlib
import hmac
import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Insert, Row, Select, func, insert, select

from sayso.bot.store import counters, parses, tallies
from sayso.bot.store.database import few_at_a_time, upsert
from sayso.bot.store.tables import recordings, turns
from sayso.errors import ConflictError, MissingError
from sayso.formats.rows import to_row, to_utterance
from sayso.masking import Masker, could_be, is_personal
from sayso.parse import Decision, Parse
from sayso.utterance import Slot, Utterance

Stored = Row[Any]
"""A row of the table `turns`."""

LONGEST_NAME = 200
"""Characters in the id of a turn or dialogue, or in the name of an intent."""
LONGEST_DIALOGUE = 100
LONGEST_SILENCE = 3600  # seconds
_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_NAMES = ("id", "dialogue")
_COLUMNS = (*_NAMES, "text")
_SPANS = "answered_spans"
_EVERY = select(turns)
_LOCKED = _EVERY.order_by(turns.c.seq).with_for_update()  # in one order, against deadlocks


class Basis(NamedTuple):
    """How a turn's decision came about. It is kept with the parse, as a list in this order."""

    chance: float
    """The model's own, that its first intent is right."""
    unasked: Decision
    """The decision, had the turn not been drawn to be confirmed."""
    probability: float
    """That it would be confirmed."""
    measured: bool = False
    """The measured thresholds decided, and not the model's own."""
    silent: bool = False
    """The model's own decided, since confirms were going unanswered."""
    answers: bool | None = None
    """Whether its client reports callers' answers, where that is known."""
    trusted: bool = True
    """The model allowed accepting it."""


class MaskedTurn(NamedTuple):
    """Masked, and ready to keep. Masking can be slow, so it is done before any transaction."""

    values: dict[str, Any]
    audio: bytes | None

    @classmethod
    def of(
        cls,
        row: Utterance,
        masker: Masker,
        time: float,
        parse: Parse | None = None,
        version: int | None = None,
        audio: bytes | None = None,
        basis: Basis | None = None,
        found: Sequence[Slot] = (),
    ) -> MaskedTurn:
        """Imported traffic has no parse and no version. With no `row.id`, it must be `named`.

        `found` are the slots to mask by, where there are more than the parse shows.
        """
        # A label's slots are stored apart, but they say what in the text is secret.
        said = replace(row.observed(), transcript=row.transcript, audio=None, slots=row.slots)
        safe = masker.row(said, found or (parse.all_slots if parse else ()))
        context = to_row(replace(safe, slots=None) if row.slots is not None else safe)
        spans = {f.proposed: (f.start, f.end) for f in row.feedback if f.start is not None}
        if spans and parse is None:
            context[_SPANS] = spans
        values = {
            "id": row.id,
            "dialogue": row.dialogue,
            "time": time,
            "text": safe.text.replace("\0", " "),  # PostgreSQL's text cannot hold NUL
            "context": {key: value for key, value in context.items() if key not in _COLUMNS},
            "version": version,
            "intent": parse and parse.intent,
            "decision": parse and parse.decision,
            "parse": parse
            and parses.to_values(parse, safe.text, masker) | {"basis": basis and list(basis)},
        }
        return cls(values, audio if audio and safe == said else None)  # sound cannot be masked

    def named(self, name: str) -> MaskedTurn:
        return self._replace(values=self.values | {"id": name})

    def derived_id(self, time: object = None, copy: int = 1) -> str:
        """The same for the same turn. It is made from the masked words, or it would betray them."""
        text, dialogue, context = (self.values[key] for key in ("text", "dialogue", "context"))
        content = repr((text, context.get("state"), dialogue, context.get("turn"), str(time), copy))
        digest = hashlib.sha256(content.encode()).hexdigest()[:31]
        # Made from a caller's number, it has to look like one, to be stored as a pseudonym too.
        return str(int(digest, 16)) if dialogue and is_personal(dialogue) else f"d{digest}"


def new_id() -> str:
    """In order of time, so that the index grows at its end; and not to be guessed."""
    return f"t{time.time_ns() // 10**6:011x}{os.urandom(10).hex()}"


def stored_name(connection: Connection, name: str) -> str:
    return _stored_names(connection, [name])[name]


def _stored_names(connection: Connection, names: Sequence[str]) -> dict[str, str]:
    """An id that may be a caller's number is kept as a pseudonym, and still found by the number."""
    stored = {name: name for name in names}
    if personal := list(filter(is_personal, stored)):
        key = str(counters.read(connection).key).encode()
        for name in personal:
            digest = hmac.new(key, name.encode(), "sha256").hexdigest()
            stored[name] = "masked-" + digest[:24].translate(_LETTERS)
    return stored


def keep(connection: Connection, new: Sequence[MaskedTurn]) -> list[Stored | ConflictError | None]:
    """For each turn: None if it is new, what was stored if it is a retry, or why it is neither."""
    given = [{key: turn.values[key] for key in _NAMES if turn.values[key]} for turn in new]
    stored = _stored_names(connection, [name for names in given for name in names.values()])
    values = [
        turn.values | {key: stored[name] for key, name in names.items()}
        for turn, names in zip(new, given, strict=True)
    ]
    once = {turn["id"]: at for at, turn in reversed(list(enumerate(values)))}
    query = _adding(connection.dialect.name)
    found = connection.execute(query, [values[at] for at in sorted(once.values())])
    added = {once[name]: seq for name, seq in found}
    for at, seq in added.items():
        if new[at].audio:
            connection.execute(insert(recordings).values(turn=seq, audio=new[at].audio))
    tallies.add(connection, (tally for at in added for tally in tallies_of(values[at])))
    refused = [turn["id"] for at, turn in enumerate(values) if at not in added]
    earlier = _named(connection, _EVERY, refused)
    return [None if at in added else _retried(turn, earlier) for at, turn in enumerate(values)]


def tallies_of(values: Mapping[str, Any]) -> list[tallies.Tally]:
    if (decision := values["decision"]) is None:
        return []
    basis = values["parse"]["basis"]
    measured = decision == "accept" and basis and Basis(*basis).measured
    names = [decision, tallies.MEASURED_ACCEPT] if measured else [decision]
    return [tallies.Tally(values["time"], values["version"], name) for name in names]


@cache
def _adding(dialect: str) -> Insert:
    """Built once, since building a statement takes longer than running it."""
    return upsert(dialect, turns).on_conflict_do_nothing().returning(turns.c.id, turns.c.seq)


def _retried(values: dict[str, Any], stored: dict[str, Stored]) -> Stored | ConflictError:
    earlier = stored.get(values["id"])
    # Either may have had more masked, for a label or a newer model.
    text = values["text"]
    same = earlier and (could_be(earlier.text, text) or could_be(text, earlier.text))
    if earlier and same and earlier.dialogue == values["dialogue"]:
        return earlier
    return ConflictError(
        f"the id {values['id']!r} already names another turn. Give each turn its own id, or none."
    )


def _named(connection: Connection, query: Select[Any], ids: Sequence[str]) -> dict[str, Stored]:
    queries = (query.where(turns.c.id.in_(part)) for part in few_at_a_time(ids))
    return {turn.id: turn for part in queries for turn in connection.execute(part)}


def find(connection: Connection, name: str) -> Stored:
    return find_all(connection, [name])[0]


def find_all(connection: Connection, names: Sequence[str]) -> list[Stored]:
    """In a writing transaction, others that find the same turns wait for it to end."""
    stored = _stored_names(connection, names)
    found = _named(connection, _LOCKED, list(stored.values()))
    if not all(name in found for name in stored.values()):
        raise MissingError("there is no such turn. It was never kept, or it has been erased.")
    return [found[stored[name]] for name in names]


def existing(connection: Connection, ids: Sequence[str]) -> list[Stored]:
    """Those of these turns that the store has, by their stored ids, and locked as by `find`."""
    return list(_named(connection, _LOCKED, ids).values())


def last_call(connection: Connection, dialogue: str) -> list[Stored]:
    """A dialogue's last run of turns, in order: an id such as a caller's number comes back."""
    query = select(turns).where(turns.c.dialogue == dialogue).order_by(turns.c.seq.desc())
    found: list[Stored] = []
    for turn in connection.execute(query.limit(LONGEST_DIALOGUE)).all():
        if found and found[-1].time - turn.time > LONGEST_SILENCE:
            break
        found.append(turn)
    return found[::-1]


def of_dialogue(connection: Connection, name: str) -> list[Stored]:
    """The `last_call`, locked as by `find`."""
    seqs = [turn.seq for turn in last_call(connection, stored_name(connection, name))]
    if not (found := list(connection.execute(_LOCKED.where(turns.c.seq.in_(seqs))))):
        raise MissingError("there is no such dialogue. It was never kept, or it has been erased.")
    return found


def at(connection: Connection, seqs: Sequence[int]) -> list[Stored]:
    queries = (select(turns).where(turns.c.seq.in_(part)) for part in few_at_a_time(sorted(seqs)))
    return [row for query in queries for row in connection.execute(query.order_by(turns.c.seq))]


def newest(connection: Connection) -> int:
    return connection.scalar(select(func.max(turns.c.seq))) or 0


def audio_of(connection: Connection, seq: int) -> bytes | None:
    return connection.scalar(select(recordings.c.audio).where(recordings.c.turn == seq))


def row_of(turn: Stored) -> Utterance:
    named = {"id": turn.id, "dialogue": turn.dialogue, "text": turn.text}
    context = {key: value for key, value in turn.context.items() if key != _SPANS}
    return to_utterance({"time": datetime.fromtimestamp(turn.time, UTC)} | context | named)


def basis_of(turn: Stored) -> Basis:
    """Of a turn that has a parse. Up to 0.2.0 none was kept, and the model decided alone."""
    if kept := turn.parse.get("basis"):
        return Basis(*kept)
    chance = turn.parse["ranking"][0][1] if turn.parse["ranking"] else 0.0
    return Basis(chance, turn.decision, float(turn.decision == "confirm"))


def parse_of(turn: Stored) -> Parse | None:
    if turn.parse is None:
        return None
    return parses.from_values(turn.parse, turn.text, turn.intent, turn.decision)


def imported_span(turn: Stored, proposed: str) -> tuple[int | None, int | None]:
    """The words that an imported answer was about, where its row said so."""
    start, end = turn.context.get(_SPANS, {}).get(proposed, (None, None))
    return start, end
