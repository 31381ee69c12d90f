"""The live model's reading of one turn of a conversation, and what the store learns from it."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from sayso.bot import feedback
from sayso.bot.conversation.steps import Lessons
from sayso.bot.live import LoadedVersion
from sayso.bot.store import answers, dialogues, erasure, turns
from sayso.corpus import Concept
from sayso.errors import MissingError
from sayso.formats.rows import to_row
from sayso.model import pipeline_of
from sayso.parse import Decision, Parse
from sayso.slots.sentence import requested
from sayso.utterance import Feedback, Slot, SlotFeedback, Utterance

_WITHOUT_PARSE = dict.fromkeys(("version", "intent", "decision", "parse"))


class LiveUnderstanding:
    """An `Understanding`. Nothing reaches the store until `write`."""

    def __init__(self, live: LoadedVersion) -> None:
        self._live, self._pipeline = live, pipeline_of(live.model)
        self._turns: list[turns.MaskedTurn] = []
        self._answers: list[tuple[str, Feedback]] = []
        self._slot_answers: defaultdict[str, list[SlotFeedback]] = defaultdict(list)
        self._hidden: list[Slot] = []
        self.decision: Decision | None = None

    def parse(self, row: Utterance) -> Parse:
        return self._live.parse(row)

    def request(self, row: Utterance) -> tuple[Parse, str]:
        live = self._live
        ((parse, _, basis),) = live.decide([row], [True])
        self.decision = parse.decision
        return parse, self._add(live.masked(row, parse, basis, known=self._hidden))

    def slots(self, row: Utterance, intent: str) -> tuple[Slot, ...]:
        return self._pipeline.slots([row], [self._trained_name(intent)])[0]

    def keep(self, row: Utterance, slots: Sequence[Slot], intent: str) -> str:
        """It was no request, so it has no decision to count, or to weigh on the error budget."""
        masker, parse = self._live.masker, Parse(None, 1, "reject", (), tuple(slots))
        found = [*slots, *self._hidden, *self._may_be_masked(row, slots, intent)]
        turn = turns.MaskedTurn.of(row, masker, time.time(), parse, found=found)
        return self._add(turn._replace(values=turn.values | _WITHOUT_PARSE))

    def hide(self, slots: Sequence[Slot]) -> None:
        self._hidden += [slot for slot in slots if slot.name in self._live.masker.slots]

    def masked(self, row: Utterance, slots: Sequence[Slot]) -> tuple[Slot, ...]:
        masker = self._live.masker
        return masker.values(slots, masker.row(row, slots).text) if slots else ()

    def record(self, turn: str, feedback: Feedback | SlotFeedback) -> None:
        if isinstance(feedback, Feedback):
            self._answers.append((turn, feedback))
        else:
            self._slot_answers[turn].append(feedback)

    def concept_of(self, slot: str, intent: str) -> Concept | None:
        return self._pipeline.dictionary.concept_of(slot, self._trained_name(intent))

    def priority_intents(self) -> list[str]:
        return self._live.names.intents(self._live.model.priority_intents)

    def follow(self, intent: str) -> str | None:
        return self._live.names.follow(intent)

    def lessons(self) -> Lessons:
        return Lessons(
            [turn.values["id"] for turn in self._turns],
            [(turn, said.proposed) for turn, said in self._answers],
            list(self._slot_answers),
        )

    def write(self, connection: Connection, step: int) -> None:
        """An earlier turn may have been erased, or lost while the store was down."""
        if self._turns:
            turns.keep(connection, self._turns)
        for turn, said in self._answers:
            with suppress(MissingError):
                feedback.answer(connection, turn, said.answer, self._live.intents, said.proposed)
        stored = turns.existing(connection, list(self._slot_answers))
        rows = {turn.seq: _as_rows(self._slot_answers[turn.id]) for turn in stored}
        dialogues.record_slots(connection, step, rows)

    def _may_be_masked(self, row: Utterance, taken: Sequence[Slot], intent: str) -> Iterator[Slot]:
        """Words that were too doubtful to be taken for a name may be one all the same."""
        used = {at for slot in taken for at in range(slot.start or 0, slot.end or 0)}
        for name in self._live.masker.slots.difference(requested(row.state)):
            for slot in self.slots(replace(row, state=f"request({name})"), intent):
                if slot.name == name and slot.start not in used:
                    yield slot

    def _add(self, turn: turns.MaskedTurn) -> str:
        self._turns.append(turn.named(name := turns.new_id()))
        return name

    def _trained_name(self, intent: str) -> str:
        names = self._live.names.at(self._live.names.live)
        return next((old for old in self._pipeline.intents if names.follow(old) == intent), intent)


def _as_rows(said: Sequence[SlotFeedback]) -> list[Any]:
    return to_row(Utterance("", slot_feedback=tuple(said)))["slot_feedback"]


def unlearn(connection: Connection, lessons: Lessons, step: int) -> None:
    """Take back a turn that other words have superseded."""
    for name, proposed in lessons.answers:
        for turn in turns.existing(connection, [name]):
            answers.retract(connection, turn, proposed)
    taught = turns.existing(connection, lessons.slot_answers)
    dialogues.retract_slots(connection, step, [turn.seq for turn in taught])
    erasure.withdraw(connection, turns.existing(connection, lessons.turns))
