"""Answering turns and keeping them: two steps, so that a server can batch each by itself."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields, replace

from sayso.bot.arguments import check_storable
from sayso.bot.live import Replica
from sayso.bot.store import turns
from sayso.errors import ConflictError, StoreError
from sayso.options import checks_arguments
from sayso.parse import Parse
from sayso.utterance import Utterance

_OF_A_PARSE = [part.name for part in fields(Parse)]

log = logging.getLogger("sayso")


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer(Parse):
    """A bot's parse of a turn. `id` names the turn, for feedback and labels."""

    id: str
    version: int
    stored: bool = True
    """False if the store is down or full: the turn was not kept."""
    retry: bool = False
    """The bot already had this turn."""


@dataclass(frozen=True, slots=True)
class PendingTurn:
    """Parsed and masked, but not yet kept."""

    _answer: Answer
    _unasked: Parse
    _record: turns.MaskedTurn = field(repr=False)

    @property
    def answer(self) -> Answer:
        """No answer to it could be recorded, so it is not confirmed at random."""
        return replace(_answer(self._unasked, self._answer.id, self._answer.version), stored=False)


class Traffic:
    """`bot.traffic`. `Bot.parse` is `prepare` and then `keep`."""

    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self.storing = True
        """Whether the last attempt to keep turns went well."""

    @checks_arguments
    def prepare(
        self,
        rows: Collection[Utterance],
        recordings: Collection[bytes | None] = (),
        answers: Collection[bool | None] = (),
    ) -> list[PendingTurn]:
        """Parse rows, and keep nothing. `recordings` has their sound, in the same order.

        `answers` says of each whether its client reports callers' answers, where that is known.
        """
        live = self._replica.answering()
        speech = self._replica.bot.settings.speech
        sounds = dict(enumerate(recordings)) if speech and speech.keep_audio else {}
        decided = live.decide(list(rows), list(answers) or [None] * len(rows))
        pending = []
        for index, (row, (parse, unasked, basis)) in enumerate(zip(rows, decided, strict=True)):
            check_storable(row.id, "id")
            turn = live.masked(row, parse, basis, sounds.get(index))
            # A turn with a dialogue and a number names itself, so its retry is known without an id.
            numbered = row.dialogue is not None and row.turn is not None
            name = row.id or (turn.derived_id() if numbered else turns.new_id())
            pending.append(
                PendingTurn(_answer(parse, name, live.number), unasked, turn.named(name))
            )
        return pending

    @checks_arguments
    def keep(self, pending: Collection[PendingTurn]) -> list[Answer]:
        """In one transaction: all of the turns, or none. They are on disk when this returns."""
        with self._replica.bot.store.writing() as connection:
            kept = []
            for earlier in turns.keep(connection, [turn._record for turn in pending]):
                if isinstance(earlier, ConflictError):
                    raise earlier
                kept.append(earlier)
        if not self.storing:
            log.info("Turns are being kept again.")
        self.storing = True
        return [
            self._retried(turn._answer, earlier) if earlier else turn._answer
            for turn, earlier in zip(pending, kept, strict=True)
        ]

    @checks_arguments
    def give_up(self, pending: Collection[PendingTurn], error: StoreError) -> list[Answer]:
        """The answers to turns that could not be kept. The log says when that begins."""
        if self.storing:
            log.warning("Turns are not being kept: %s", error)
        self.storing = False
        return [turn.answer for turn in pending]

    def _retried(self, answer: Answer, earlier: turns.Stored) -> Answer:
        """Feedback will be about the stored proposal, so a retry gets that one."""
        live = self._replica.loaded
        changed = (earlier.version, earlier.decision) != (answer.version, answer.decision)
        if live and changed and (first := turns.parse_of(earlier)):
            parse = live.names.at(earlier.time).parse(_unmasked(first, answer))
            answer = _answer(parse, answer.id, earlier.version)
        return replace(answer, retry=True)


def _unmasked(stored: Parse, fresh: Parse) -> Parse:
    """The stored requests, each with the fresh slots that lie in its words."""
    also = tuple(
        replace(r, slots=tuple(s for s in fresh.all_slots if r.start <= (s.start or 0) < r.end))
        for r in stored.also
    )
    taken = [slot for request in also for slot in request.slots]
    return replace(stored, slots=tuple(s for s in fresh.all_slots if s not in taken), also=also)


def answer_all(
    traffic: Traffic, rows: Sequence[Utterance], recordings: Sequence[bytes] = ()
) -> list[Answer]:
    """A caller is answered even while the store is down."""
    pending = traffic.prepare(rows, recordings)
    try:
        return traffic.keep(pending)
    except StoreError as error:
        return traffic.give_up(pending, error)


def _answer(parse: Parse, name: str, version: int) -> Answer:
    return Answer(**{part: getattr(parse, part) for part in _OF_A_PARSE}, id=name, version=version)
