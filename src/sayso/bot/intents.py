"""A bot's intents: their sizes, and renaming, merging and retiring them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection

from sayso.bot.arguments import check_storable
from sayso.bot.descriptions import as_rows, from_rows
from sayso.bot.folder import INTENTS, SETTINGS, BotFolder
from sayso.bot.live import Replica
from sayso.bot.spellings import known_intents
from sayso.bot.store import labels, renames
from sayso.corpus import Corpus
from sayso.errors import ConflictError, DataError
from sayso.formats.intent_names import with_one_spelling
from sayso.formats.notes import Notes
from sayso.formats.rows import REJECT
from sayso.labels import intents_in
from sayso.options import checks_arguments
from sayso.rules import Rules, gather_concepts, read_rules
from sayso.utterance import Utterance
from sayso.values import Dictionary


@dataclass(frozen=True)
class IntentSummary:
    intent: str
    examples: int
    labels: int
    sample: str | None
    """Its description, or else its first example."""
    live: bool
    """Whether the live model can answer with it."""


class Intents:
    """`bot.intents`. A change takes effect at once, and no example or label is rewritten."""

    def __init__(self, replica: Replica) -> None:
        self._replica, self._bot = replica, replica.bot

    @checks_arguments
    def all(self) -> list[IntentSummary]:
        """Today's intents, by name."""
        live = self._replica.live()
        with self._bot.store.reading() as connection:
            names, sizes = renames.read(connection), labels.sizes(connection)
            answering = set(names.intents(live.model.intents if live else ()))
            known = known_intents(self._bot, connection, answering)
        rows = with_one_spelling(list(map(names.row, self._bot.outline().rows)), known, Notes())

        def listed(label: object) -> tuple[str, ...]:
            """A label that training cuts into requests counts for each of their intents."""
            whole = label in answering or (known | answering).isdisjoint(intents_in(label))
            return (label,) if whole and isinstance(label, str) else intents_in(label)

        pairs = [(name, row.text) for row in rows for name in listed(row.intent)]
        labelled: Counter[str] = Counter()
        for label, count in sizes.items():
            labelled.update(dict.fromkeys(listed(label), count))
        examples, samples = Counter(intent for intent, _ in pairs), dict(reversed(pairs))
        described = list(map(names.row, self._bot.outline().described))
        descriptions = from_rows(with_one_spelling(described, known, Notes()))
        samples |= {name: words for name, words in descriptions.items() if words}
        return [
            IntentSummary(
                name, examples[name], labelled[name], samples.get(name), name in answering
            )
            for name in sorted({*answering, *examples, *descriptions, *labelled})
        ]

    @checks_arguments
    def former(self) -> dict[str, str | None]:
        """Each former name with today's, or with None if it was retired."""
        with self._bot.store.reading() as connection:
            return dict(sorted(renames.read(connection).names.items()))

    @checks_arguments
    def slots(self) -> list[str]:
        """The names of the slots in the examples and the newest labels."""
        with self._bot.store.reading() as connection:
            return sorted({*self._bot.outline().slots, *labels.slot_names(connection)})

    @checks_arguments
    def examples(self) -> list[Utterance]:
        """The bot's examples, under today's names."""
        with self._bot.store.reading() as connection:
            names = renames.read(connection)
        return list(map(names.row, self._bot.examples()))

    @checks_arguments
    def descriptions(self) -> dict[str, str]:
        """What each described intent is for, under today's names."""
        with self._bot.store.reading() as connection:
            names = renames.read(connection)
        return from_rows(map(names.row, as_rows(self._bot.examples().descriptions)))

    @checks_arguments
    def rename(self, intent: str, to: str | None) -> None:
        """`to` is a new name, an intent to merge into, or None to retire."""
        check_storable(to, "to")
        if (new := to and to.strip()) in ("", REJECT):
            raise DataError("`to` is no name. Give null to retire the intent.")
        known, meant = [summary.intent for summary in self.all()], self.former()
        known += {name for label in known for name in intents_in(label)}
        free = None
        if new and new in meant and meant[new] != intent and intent in known:
            free = freeing(self._bot, new)
        with self._bot.store.writing() as connection:
            if free:
                free(connection)
            renames.rename(connection, intent, new, known)
        self._replica.catch_up()

    @checks_arguments
    def restore(self, intent: str) -> None:
        """Take a rename, merge or retirement back."""
        check_storable(intent, "intent")
        with self._bot.store.writing() as connection:
            renames.restore(connection, intent)
        self._replica.catch_up()

    @checks_arguments
    def free(self, intent: str) -> None:
        """Let a new intent take a former name. What has the name by now goes on following."""
        check_storable(intent, "intent")
        free = freeing(self._bot, intent)
        with self._bot.store.writing() as connection:
            free(connection)
        self._replica.catch_up()


def freeing(bot: BotFolder, name: str) -> Callable[[Connection], None]:
    """Reads the files now, since turns wait while the change that it returns is being written.

    Examples are remembered one by one. A rule or a setting would pass to the new intent.
    """
    examples = bot.examples()
    places, digests = _mentions(bot, examples, name), renames.digests_of(examples, name)

    def free(connection: Connection) -> None:
        now = renames.read(connection).names
        if name in now and places:
            change = f"write {now[name]!r} instead" if now[name] else "take it out"
            restart = ", and restart the bot" if SETTINGS in places else ""
            raise ConflictError(
                f"{name!r} is still named in {', '.join(places[:5])}. First {change}{restart}."
            )
        renames.free(connection, name, digests)

    return free


def _mentions(bot: BotFolder, examples: Corpus, name: str) -> list[str]:
    options, phone = bot.options(), bot.settings.phone
    in_settings = name in (*options.get("intent_budgets", ()), *(phone.routes if phone else ()))
    places = [SETTINGS] * in_settings + [INTENTS] * (name in examples.descriptions)
    if "rules" in options:
        source = read_rules(options["rules"])
        concepts = gather_concepts(examples.concepts, source, options.get("values"))
        rules = Rules(source, Dictionary(concepts, bot.language))
        places += [f"{r.file}:{r.line}" for r in rules.rules if name in (rules.labels(r) or ())]
    return places
