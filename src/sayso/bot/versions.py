"""A bot's versions, as users see them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sayso.bot.arguments import check_count
from sayso.bot.folder import BotFolder
from sayso.bot.models import fetch_model
from sayso.bot.store import renames, tallies, turns, versions
from sayso.bot.store.versions import Status
from sayso.errors import UnavailableError
from sayso.model import Model
from sayso.options import checks_arguments

_MOST_NAMED = 100


@dataclass(frozen=True)
class Version:
    number: int
    time: float
    """When it was made, in seconds since 1970."""
    status: Status
    reason: str
    replaced: int | None
    """The version that was live when this one was promoted."""
    watched: bool
    """It is rolled back if noes rise."""
    kept: bool
    """Whether its model is still there, to be made live."""
    report: dict[str, Any] = field(repr=False)
    counts: Counter[str] = field(repr=False)
    """Its decisions, answers and audits while it was live."""

    def __str__(self) -> str:
        fate = {"failed": "failed", "waiting": "waits for `sayso promote`"}
        return f"Version {self.number} {fate.get(self.status, f'is {self.status}')}. {self.reason}"


class ChangedTurn(NamedTuple):
    id: str
    text: str
    before: str | None
    after: str | None


class NamedTurn(NamedTuple):
    """`id` is None for one of the bot's examples."""

    id: str | None
    text: str
    after: str | None


class HarmedIntent(NamedTuple):
    """An intent that a version was blocked for, with some of the turns that it took from it."""

    intent: str
    reason: str
    turns: list[NamedTurn]


class Versions:
    """`bot.versions`."""

    def __init__(self, bot: BotFolder) -> None:
        self._bot = bot

    @checks_arguments
    def newest(self, count: int = 50, before: int | None = None) -> list[Version]:
        """The newest first, or those with numbers below `before`."""
        check_count(count, "count", 1000)
        check_count(before, "before")
        with self._bot.store.reading() as connection:
            found = versions.newest(connection, int(count), before and int(before))
            counts = tallies.by_version(connection, [version.number for version in found])
        return [_shown(version, counts[version.number]) for version in found]

    @checks_arguments
    def find(self, number: int) -> Version:
        check_count(number, "number")
        with self._bot.store.reading() as connection:
            version = versions.find(connection, int(number))
            return _shown(version, tallies.by_version(connection, [version.number])[number])

    @checks_arguments
    def changes(self, number: int) -> list[ChangedTurn]:
        """Recent turns that it answers otherwise than the version that it was compared with."""
        check_count(number, "number")
        with self._bot.store.reading() as connection:
            version = versions.find(connection, int(number))
            follow = renames.read(connection).at(version.named).follow
            return [
                ChangedTurn(turn.id, turn.text, follow(turn.before), follow(turn.after))
                for turn in versions.changes_of(connection, version.number)
            ]

    @checks_arguments
    def harmed(self, number: int) -> list[HarmedIntent]:
        """Their turns are looked up now, so none that was erased is among them."""
        check_count(number, "number")
        with self._bot.store.reading() as connection:
            version = versions.find(connection, int(number))
            follow = renames.read(connection).at(version.named).follow
            found = []
            for regression in versions.regressions_in(version.report):
                answers = dict(regression["turns"])
                named = [NamedTurn(None, text, follow(to)) for text, to in regression["examples"]]
                named += [
                    NamedTurn(turn.id, turn.text, follow(answers[turn.seq]))
                    for turn in reversed(turns.at(connection, list(answers)))
                ]
                intent = follow(regression["intent"]) or regression["intent"]
                found.append(HarmedIntent(intent, regression["reason"], named[:_MOST_NAMED]))
            return found

    @checks_arguments
    def model(self, number: int | None = None) -> Model:
        """A version's model; by default, the live one's."""
        check_count(number, "number")
        with self._bot.store.reading() as connection:
            version = (
                versions.find(connection, int(number)) if number else versions.live(connection)
            )
        if version is None:
            folder = self._bot.folder
            raise UnavailableError(f"{folder} has no model yet. Run `sayso retrain {folder}`.")
        versions.check_kept(version)
        return fetch_model(self._bot, version.files)


def _shown(version: versions.StoredVersion, counts: Counter[str]) -> Version:
    names = "number", "time", "status", "reason", "replaced", "watched", "report"
    shown = {name: getattr(version, name) for name in names}
    return Version(**shown, kept=bool(version.files), counts=counts)
