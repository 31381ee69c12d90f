"""The version that answers in this process, kept in step with the store."""

import json
import logging
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

from sayso.bot.allowed import in_model_names
from sayso.bot.budget.deciding import Decided, decide
from sayso.bot.budget.measurement import Measurement, Schedule, measure
from sayso.bot.budget.status import Budget
from sayso.bot.folder import LIVE_RECORD, BotFolder
from sayso.bot.models import MODEL, slots_in
from sayso.bot.recognition import LANGUAGE_MODEL
from sayso.bot.store import counters, files, renames, turns, versions
from sayso.bot.store.renames import Renames
from sayso.errors import SaysoError, StoreError, UnavailableError
from sayso.formats.files import replacing
from sayso.masking import Masker
from sayso.model import Model, load
from sayso.parse import Parse
from sayso.settings import Settings
from sayso.utterance import Slot, Utterance

log = logging.getLogger("sayso")


@dataclass(frozen=True)
class LiveVersion:
    """The version that answers. Its `model` has the intents' names that it was trained with."""

    number: int
    model: Model
    intents: frozenset[str]
    """Under today's names."""
    former: Mapping[str, str | None] = field(repr=False)
    """Each former name with today's, or with None if it was retired."""
    digest: str = field(repr=False)
    """The SHA-256 of the model's file."""
    language_model: Path | None = field(repr=False)

    def follow(self, intent: str | None) -> str | None:
        """Today's name for an intent."""
        return intent and self.former.get(intent, intent)


@dataclass(frozen=True)
class LoadedVersion:
    """It never changes. A swap makes a new one, and a request keeps the one it began with."""

    number: int
    digests: dict[str, str]
    names: Renames
    model: Model
    masker: Masker
    copies: Path
    measurement: Measurement
    measured: bool
    """False where the settings ask for the model's own thresholds."""

    @cached_property
    def intents(self) -> frozenset[str]:
        return frozenset(self.names.intents(self.model.intents))

    @cached_property
    def public(self) -> LiveVersion:
        words = self.digests.get(LANGUAGE_MODEL)
        return LiveVersion(
            self.number,
            self.model,
            self.intents,
            dict(self.names.names),
            self.digests[MODEL],
            self.copies / words if words else None,
        )

    def parse(self, row: Utterance) -> Parse:
        """The model's own."""
        return self.names.parse(self.model.parse(in_model_names(row, self.model, self.names)))

    def masked(
        self,
        row: Utterance,
        parse: Parse,
        basis: turns.Basis,
        sound: bytes | None = None,
        known: Sequence[Slot] = (),
    ) -> turns.MaskedTurn:
        """The turn as it is to be kept. `known` are values from earlier in its call."""
        found = (*slots_in(self.model, row, parse), *known) if self.masker.slots else ()
        masker, now = self.masker, time.time()
        return turns.MaskedTurn.of(row, masker, now, parse, self.number, sound, basis, found)

    def decide(self, rows: Sequence[Utterance], answers: Sequence[bool | None]) -> list[Decided]:
        measurement = self.measurement if self.measured else None
        return decide(rows, answers, self.model, self.names, measurement)


class Replica:
    """One process's view of a bot. Threads share it."""

    def __init__(self, bot: BotFolder) -> None:
        self.bot = bot
        self.polled = False
        """A supervisor calls `follow`, so that no caller has to wait for the store."""
        self.loaded: LoadedVersion | None = None
        self._following = threading.Lock()
        self._revision = self._erasures = -1
        self._schedule = Schedule()

    def live(self) -> LoadedVersion | None:
        """With the store down, the version that was last known."""
        if not self.polled:
            try:
                self.follow()
            except StoreError:
                if not self.fall_back():
                    raise
        return self.loaded

    def answering(self) -> LoadedVersion:
        if (live := self.live()) is None:
            raise UnavailableError("the bot has no model yet. Label a few turns, and retrain it.")
        return live

    def follow(self, eager: bool = False) -> counters.Counters:
        """Take up the live version, the intents' names, erasures and answers from the store."""
        with self._following:
            with self.bot.store.reading() as connection:
                now, newest = counters.read(connection), turns.newest(connection)
            new = earlier = self.loaded
            if now.erasures != self._erasures and earlier:
                earlier.model.clear_cache()
            if now.revision != self._revision:
                new = from_store(self.bot, earlier)
            changed = (now.revision, now.erasures) != (self._revision, self._erasures)
            if new and (changed or self._schedule.is_due(now.evidence, newest, eager)):
                started = time.monotonic()
                new = replace(new, measurement=_measure(self.bot, new))
                self._schedule.note(
                    now.evidence, newest, new.measurement, time.monotonic() - started
                )
                with suppress(SaysoError):  # with the disk full, the model still answers
                    _remember(self.bot, new)
            self.loaded, self._revision, self._erasures = new, now.revision, now.erasures
            if new and earlier and new.number != earlier.number:
                log.info("Version %d now answers.", new.number)
            return now

    def take_in_answer(self) -> None:
        """While answers are few, each one matters, and the next turn is to have its benefit."""
        if self.polled and self._schedule.is_quick() and not self._following.locked():
            with suppress(SaysoError):  # the supervisor meets the same fault, and reports it
                self.follow()

    def budget(self) -> Budget:
        self.follow(eager=True)
        budget = self.answering().measurement.budget
        assert budget
        return budget

    def catch_up(self) -> None:
        """After a change made here. A process that has not parsed is spared loading a model."""
        if self.polled or self.loaded:
            self.follow()

    def fall_back(self) -> bool:
        """For when the store is down. Whether there is a version to answer with."""
        with self._following:
            self.loaded = self.loaded or from_last_run(self.bot)
            return self.loaded is not None


def from_store(bot: BotFolder, current: LoadedVersion | None) -> LoadedVersion | None:
    with bot.store.reading() as connection:
        version, names = versions.live(connection), renames.read(connection)
    if version is None or not version.files:
        return None
    if current and current.digests == version.files:
        live = replace(current, number=version.number, names=names)
    else:
        for digest in version.files.values():
            files.fetch(bot.store, digest, bot.copies)
        live = _open(bot, version.number, version.files, names)
    with suppress(SaysoError):
        bot.keep_copies(list(live.digests.values()))
    return live


def _measure(bot: BotFolder, live: LoadedVersion) -> Measurement:
    """The budgets are those that the model was trained for. One of 0.2.0 does not say."""
    trained = live.model.settings
    options, names = trained, live.names.at(live.names.live)
    if "error_budget" not in trained:
        options, names = bot.settings.training, live.names
    allowed = options.get("error_budget", Settings.error_budget)
    budgets = names.budgets(options.get("intent_budgets", {}))
    with bot.store.reading() as connection:
        return measure(connection, live.number, live.names, allowed, budgets, live.measured)


def from_last_run(bot: BotFolder) -> LoadedVersion | None:
    folder = bot.copies
    if not (folder / LIVE_RECORD).is_file():
        return None
    record = json.loads((folder / LIVE_RECORD).read_bytes())
    if not all((folder / digest).is_file() for digest in record["digests"].values()):
        return None
    live = _open(bot, record["number"], record["digests"], Renames(**record["names"]))
    return replace(live, measurement=Measurement.restore(record.get("budget")))


def _open(bot: BotFolder, number: int, digests: dict[str, str], names: Renames) -> LoadedVersion:
    model = load(bot.copies / digests[MODEL])
    model.warm_up()
    masker = bot.masker()
    masker.warm_up()
    measured = bot.settings.budget.measured
    return LoadedVersion(number, digests, names, model, masker, bot.copies, Measurement(), measured)


def _remember(bot: BotFolder, live: LoadedVersion) -> None:
    record = {"number": live.number, "digests": live.digests, "names": asdict(live.names)}
    with replacing(bot.copies / LIVE_RECORD) as temporary:
        temporary.write_text(json.dumps(record | {"budget": live.measurement.state()}))
