"""Labels that people give to stored turns."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection

from sayso.bot import feedback
from sayso.bot.arguments import Id, check_storable, id_of
from sayso.bot.live import LoadedVersion, Replica
from sayso.bot.spellings import known_intents
from sayso.bot.store import labels, renames, turns
from sayso.errors import ConflictError, DataError
from sayso.formats.intent_names import respellings
from sayso.formats.rows import slot_to_row, to_utterance
from sayso.labels import intents_in, joined, label_of
from sayso.options import checks_arguments
from sayso.utterance import Slot

type Slots = Collection[Slot | Mapping[str, Any]]


@dataclass(frozen=True)
class Label:
    """`intent=None` is a reject. `slots=None` leaves them unknown, and `[]` says there are none."""

    id: Id
    intent: str | None
    slots: Slots | None = None
    labeller: str | None = None

    def __post_init__(self) -> None:
        _check(self.id, self.intent, self.slots, self.labeller)


class LabelReceipt(NamedTuple):
    id: str
    intent: str | None
    """Under today's name."""
    recorded: bool
    """False if the turn already had this very label."""


@checks_arguments
def _check(id: Id, intent: str | None, slots: Slots | None, labeller: str | None) -> None:
    check_storable(intent, "intent")
    check_storable(labeller, "labeller")


def put(replica: Replica, given: Sequence[Label]) -> tuple[list[labels.TurnLabel], list[str], int]:
    """The labels as they were understood, their turns' ids as stored, and how many are new."""
    ids = [id_of(label.id, "id") for label in given]
    return _put(replica, given, lambda connection: turns.find_all(connection, ids))


def put_one(replica: Replica, label: Label) -> LabelReceipt:
    (understood,), (name,), recorded = put(replica, [label])
    return LabelReceipt(name, understood.intent, recorded > 0)


def put_on_dialogue(replica: Replica, label: Label, number: int | None) -> LabelReceipt:
    """Here `label.id` names a dialogue, and `number` one of its turns."""
    dialogue, language = id_of(label.id, "dialogue"), replica.bot.language

    def find(connection: Connection) -> list[turns.Stored]:
        return [feedback.request_of(connection, dialogue, language, number, label.intent)]

    (understood,), (name,), recorded = _put(replica, [label], find)
    return LabelReceipt(name, understood.intent, recorded > 0)


def remove(replica: Replica, ids: Sequence[Id]) -> int:
    names = [id_of(name, "id") for name in ids]
    with replica.bot.store.writing() as connection:
        return labels.remove(connection, turns.find_all(connection, names))


def _put(
    replica: Replica, given: Sequence[Label], find: Callable[[Connection], list[turns.Stored]]
) -> tuple[list[labels.TurnLabel], list[str], int]:
    bot, live = replica.bot, replica.live()
    answering, masker = live.intents if live else frozenset(), bot.masker()
    with bot.store.writing() as connection:
        stored, names = find(connection), renames.read(connection)
        known = answering | known_intents(bot, connection, answering)
        written = [label.intent.strip() for label in given if label.intent]
        known |= {intent for label in known for intent in intents_in(label)}
        spellings = respellings((name for label in written for name in intents_in(label)), known)
        pairs = [
            (turn, _understood(label, turn, names, spellings))
            for turn, label in zip(stored, given, strict=True)
        ]
        recorded = labels.put(connection, pairs, masker, _asking(live) if live else None)
    return [label for _, label in pairs], [turn.id for turn in stored], recorded


def _understood(
    label: Label, turn: turns.Stored, names: renames.Renames, spellings: Mapping[str, str]
) -> labels.TurnLabel:
    slots = None if label.slots is None else list(map(_as_row, label.slots))
    row = to_utterance({"text": turn.text, "intent": label.intent, "slots": slots})
    if not row.labelled:
        raise DataError("`intent` is blank. Give a name, or null for a reject.")
    intents = [spellings.get(name, name) for name in intents_in(row.intent)]
    for name in filter(None, (*intents, joined(intents))):
        if names.follow(name) is None:
            raise ConflictError(f"the intent {name!r} was retired. Restore it, or free its name.")
    return labels.TurnLabel(names.follow(joined(intents)), row.slots, label.labeller)


def _as_row(slot: Slot | Mapping[str, Any]) -> Mapping[str, Any]:
    return slot_to_row(slot) if isinstance(slot, Slot) else slot


def _asking(live: LoadedVersion) -> labels.Asking:
    return lambda turn: (live.number, label_of(live.parse(turns.row_of(turn))))
