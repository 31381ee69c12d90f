"""Callers' answers: at most one for each intent proposed at a turn."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, select

from sayso.bot.store import counters, tallies
from sayso.bot.store.database import few_at_a_time, upsert
from sayso.bot.store.tables import answers
from sayso.bot.store.turns import Stored, basis_of, last_call
from sayso.utterance import Feedback

_COUNTED_PER_CALL = 3  # so that one caller cannot roll a model back


class CallerAnswer(NamedTuple):
    turn: Stored
    feedback: Feedback
    next_intent: str | None = None


def of_turns(connection: Connection, seqs: Sequence[int]) -> defaultdict[int, list[Row[Any]]]:
    """Each turn's answers, in the order given."""
    found: defaultdict[int, list[Row[Any]]] = defaultdict(list)
    for part in few_at_a_time(seqs):
        query = select(answers).where(answers.c.turn.in_(part)).order_by(answers.c.time)
        for answer in connection.execute(query):
            found[answer.turn].append(answer)
    return found


def record(connection: Connection, given: Sequence[CallerAnswer]) -> int:
    """How many changed something. A retry does not, nor an outcome after an outright answer."""
    earlier = of_turns(connection, [answer.turn.seq for answer in given]).values()
    known = {(row.turn, row.proposed): row._asdict() for rows in earlier for row in rows}
    answered = {seq for seq, _ in known}
    new: dict[tuple[int, str], dict[str, Any]] = {}
    events, changes = [], 0
    for turn, feedback, next_intent in given:
        old = known.get(key := (turn.seq, feedback.proposed))
        if old and not _replaces(feedback, old):
            continue
        first = turn.seq not in answered
        chance = old["probability"] if old else _drawn(turn, feedback) if first else None
        counted = old["counted"] if old else first and _counts(connection, turn, new.values())
        known[key] = new[key] = {
            "turn": turn.seq,
            "proposed": feedback.proposed,
            "answer": feedback.answer,
            "channel": feedback.channel,
            "probability": feedback.probability or chance,
            "next": next_intent,
            "counted": counted,
            "time": time.time(),
        }
        answered.add(turn.seq)
        changes += 1
        if counted:
            events += [_tally(turn, new[key], 1), *([_tally(turn, old, -1)] if old else [])]
    if new:
        counters.add(connection, "evidence", changes)
        insert = upsert(connection.dialect.name, answers)
        fresh = {c.name: insert.excluded[c.name] for c in answers.c if not c.primary_key}
        query = insert.on_conflict_do_update(index_elements=list(answers.primary_key), set_=fresh)
        connection.execute(query, list(new.values()))
        tallies.add(connection, events)
    return changes


def retract(connection: Connection, turn: Stored, proposed: str) -> None:
    """The caller turned out not to have given this answer."""
    which = answers.c.turn == turn.seq, answers.c.proposed == proposed
    if old := connection.execute(delete(answers).where(*which).returning(answers)).first():
        counters.add(connection, "evidence")
        tallies.add(connection, [_tally(turn, old._asdict(), -1)] if old.counted else [])


def _drawn(turn: Stored, feedback: Feedback) -> float | None:
    """The chance that the bot would ask what this answers, if it did so at random."""
    if turn.decision != "confirm" or feedback.channel != "explicit":
        return None
    probability = basis_of(turn).probability
    return probability if probability < 1 else None


def _replaces(feedback: Feedback, old: dict[str, Any]) -> bool:
    if feedback.channel == old["channel"]:
        return feedback.answer != old["answer"]
    return feedback.channel == "explicit"


def _tally(turn: Stored, answer: dict[str, Any], amount: int) -> tallies.Tally:
    name = tallies.answer_name(answer["channel"], answer["answer"])
    return tallies.Tally(turn.time, turn.version, name, amount)


def _counts(connection: Connection, turn: Stored, unwritten: Iterable[dict[str, Any]]) -> bool:
    """Whether a turn's first answer goes into the rate of noes."""
    if turn.version is None or (turn.decision == "confirm" and basis_of(turn).unasked == "reject"):
        return False  # a no is to be expected where the bot would have rejected
    if turn.dialogue is None:
        return True
    seqs = {said.seq for said in last_call(connection, turn.dialogue)}
    query = select(answers.c.turn).where(answers.c.turn.in_(seqs), answers.c.counted)
    counted = {*connection.scalars(query), *(row["turn"] for row in unwritten if row["counted"])}
    return len(counted & seqs) < _COUNTED_PER_CALL
