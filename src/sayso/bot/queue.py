"""The turns that are most worth a label, shared out among labellers."""

from dataclasses import dataclass
from math import prod

from sayso.bot.arguments import Id, check_count, check_storable, id_of
from sayso.bot.live import Replica
from sayso.bot.store import counters, queue, renames, turns, versions
from sayso.labels import label_of
from sayso.options import checks_arguments
from sayso.parse import Candidate, Parse
from sayso.utterance import Slot

_SUGGESTED, _ALSO_HEARD = 5, 3


@dataclass(frozen=True)
class Turn:
    """A stored turn, as a labeller sees it."""

    id: str
    text: str
    state: str | None
    also_heard: tuple[str, ...]
    """The recogniser's other guesses."""


@dataclass(frozen=True)
class QueuedTurn(Turn):
    weight: int
    """How many like turns it stands for."""
    audit: bool
    """It was drawn at random. Labellers should not be told."""
    suggestions: tuple[Candidate, ...]
    slots: tuple[Slot, ...]
    """The live model's guess, and no label."""


class Queue:
    """`bot.queue`. `Bot.survey` fills it."""

    def __init__(self, replica: Replica) -> None:
        self._replica, self._bot = replica, replica.bot

    @checks_arguments
    def waiting(self) -> int:
        """How many turns wait for a label, whoever holds them."""
        with self._bot.store.reading() as connection:
            return queue.waiting(connection)

    @checks_arguments
    def claim(self, claimant: str, count: int = 20) -> list[QueuedTurn]:
        """The next turns to label. For a quarter of an hour no other claimant gets them."""
        check_storable(claimant, "claimant")
        check_count(count, "count", 1000)
        live = self._replica.live()
        with self._bot.store.writing() as connection:
            stored, names = queue.claim(connection, claimant, int(count)), renames.read(connection)
            version, surveyed = versions.live(connection), counters.read(connection).surveyed_at
        outdated = version is not None and version.time > surveyed
        parses = live.model.parse_many(list(map(turns.row_of, stored))) if live and stored else None
        claimed = []
        for index, turn in enumerate(stored):
            parse = parses[index] if parses else None
            # Choosing saw the whole traffic, so its suggestions come before the live model's,
            # until that model has learnt from labels that choosing did not see.
            suggested = dict(names.ranking(() if parse and outdated else turn.suggestions))
            if live and parse:
                suggested = _with_guesses(suggested, live.names.parse(parse))
            best = tuple(Candidate(*pair) for pair in suggested.items())[:_SUGGESTED]
            slots = parse.all_slots if parse else ()
            claimed.append(QueuedTurn(*shown(turn), turn.weight, turn.audit, best, slots))
        return claimed

    @checks_arguments
    def release(self, claimant: str) -> None:
        """Hand back the turns that a claimant holds."""
        check_storable(claimant, "claimant")
        with self._bot.store.writing() as connection:
            queue.release(connection, claimant)

    @checks_arguments
    def skip(self, id: Id, skipped: bool = True) -> None:
        """Take a turn out of the queue for good, or put it back."""
        with self._bot.store.writing() as connection:
            queue.skip(connection, turns.find(connection, id_of(id, "id")).seq, skipped)


def _with_guesses(suggested: dict[str, float], parse: Parse) -> dict[str, float]:
    """Choosing reads a turn as one request, so where the model found more or fewer, that leads."""
    if (parse.also or parse.declined) and (label := label_of(parse)):
        chance = parse.confidence * prod(request.confidence for request in parse.also)
        others = {name: min(share, chance) for name, share in suggested.items() if name != label}
        suggested = {label: chance} | others
    for intent, chance in parse.ranking:
        suggested.setdefault(intent, min([chance, *suggested.values()]))
    return {intent: chance for intent, chance in suggested.items() if intent not in parse.declined}


def shown(turn: turns.Stored) -> tuple[str, str, str | None, tuple[str, ...]]:
    """The fields of a `Turn`."""
    heard = (hypothesis["text"] for hypothesis in turn.context.get("nbest", ()))
    others = tuple(text for text in heard if text != turn.text)
    return turn.id, turn.text, turn.context.get("state"), others[:_ALSO_HEARD]
