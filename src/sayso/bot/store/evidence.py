"""Stored turns as rows, with their labels and answers under today's names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from sayso.bot.store import answers, dialogues, labels, parses, renames, tables, turns
from sayso.bot.store.database import Store, few_at_a_time
from sayso.formats.rows import to_row, to_utterance
from sayso.model.parses import parse_to_row
from sayso.utterance import Feedback, Utterance

# Training samples its unlabelled rows past 40,000 anyway, and the newest tell most.
_ANSWERED, _PLAIN = 60_000, 40_000
_PAGE = 2000


class Evidence(NamedTuple):
    seq: int
    row: Utterance
    audit: bool
    """It was drawn at random, labelled or not."""
    understood: bool = False
    """It is a reject, but no stranger: a refusal, or what callers say to any bot."""

    @property
    def group(self) -> str | int:
        """Turns of one dialogue are held out together."""
        return self.row.dialogue or self.seq


def gather(store: Store) -> list[Evidence]:
    """Every labelled turn and the newest of the rest, oldest first."""
    answered = select(tables.answers.c.turn).distinct().order_by(tables.answers.c.turn.desc())
    read_back = (
        select(tables.slot_answers.c.turn).distinct().order_by(tables.slot_answers.c.turn.desc())
    )
    plain = select(tables.turns.c.seq).order_by(tables.turns.c.seq.desc())
    with store.reading() as connection:
        drawn = set(connection.scalars(select(tables.queue.c.turn).where(tables.queue.c.audit)))
        seqs = drawn.union(
            connection.scalars(select(tables.labels.c.turn)),
            connection.scalars(answered.limit(_ANSWERED)),
            connection.scalars(read_back.limit(_ANSWERED)),
            connection.scalars(plain.limit(_PLAIN)),
        )
        found = [
            Evidence(
                turn.seq,
                row,
                turn.seq in drawn or bool(label and label.audit),
                _is_understood(turn),
            )
            for part in few_at_a_time(sorted(seqs))
            for turn, row, label in _joined(connection, turns.at(connection, part))
        ]
    # An id that a client gives to all its turns names no dialogue, and would hold them all out.
    # It is told from one long call by its variety, and only its repeats are kept together.
    sizes = Counter(name for name, _ in {(turn.row.dialogue, turn.row.text) for turn in found})
    endless = {name for name, size in sizes.items() if name and size > turns.LONGEST_DIALOGUE}
    return [
        turn._replace(row=replace(turn.row, dialogue=f"{turn.row.dialogue} {turn.row.text}"))
        if turn.row.dialogue in endless
        else turn
        for turn in found
    ]


def export(store: Store) -> Iterator[dict[str, Any]]:
    """Every turn, oldest first, in constant memory. The model's guess is under `predicted`."""
    seq, last = tables.turns.c.seq, 0
    with store.reading() as connection:
        end = turns.newest(connection)
    while True:
        with store.reading() as connection:
            query = select(tables.turns).where(seq > last, seq <= end).order_by(seq).limit(_PAGE)
            page = connection.execute(query).all()
            names = renames.read(connection)
            joined = list(_joined(connection, page))
        if not page:
            return
        last = page[-1].seq
        for turn, row, label in joined:
            fields = to_row(row)
            if label and label.labeller:
                fields["labeller"] = label.labeller
            if parse := turns.parse_of(turn):
                parse = names.at(turn.time).parse(parse)
                fields["predicted"] = parse_to_row(parse) | {"version": turn.version}
            yield fields


def _joined(
    connection: Connection, stored: Sequence[turns.Stored]
) -> Iterator[tuple[turns.Stored, Utterance, Any]]:
    seqs = [turn.seq for turn in stored]
    said, labelled = answers.of_turns(connection, seqs), labels.of_turns(connection, seqs)
    names, of_slots = renames.read(connection), dialogues.slot_feedback(connection, seqs)
    for turn in stored:
        row = turns.row_of(turn)
        if values := of_slots.get(turn.seq):
            judged = to_utterance({"text": turn.text, "slot_feedback": values})
            row = replace(row, slot_feedback=judged.slot_feedback)
        if replies := said.get(turn.seq):
            feedback = (_feedback(turn, answer, names) for answer in replies)
            row = replace(row, feedback=tuple(filter(None, feedback)))
        if label := labelled.get(turn.seq):
            slots = to_utterance({"text": turn.text, "slots": label.slots}).slots
            row = replace(row, intent=names.intent_of(label), slots=slots)
        yield turn, row, label


def _feedback(turn: turns.Stored, answer: Row[Any], names: renames.Renames) -> Feedback | None:
    """With the words that it is about, so that it teaches no other request's, nor refused ones."""
    given = Feedback(answer.proposed, answer.answer, answer.channel, answer.probability)
    if (today := names.at(answer.time).feedback(given, answer.time)) is None:
        return None
    start, end = turns.imported_span(turn, answer.proposed)
    if "start" in (turn.parse or ()) and (parse := turns.parse_of(turn)):
        start, end = parses.span_of(names.at(turn.time).parse(parse), today.proposed)
    return replace(today, start=start, end=end)


def _is_understood(turn: turns.Stored) -> bool:
    parse = turn.parse or {}
    # Callers who ask for a person show that the bot could do with such an intent.
    return turn.intent is None and ("declined" in parse or parse.get("act", "agent") != "agent")
