"""Groups of like turns that no intent covers: candidates for new intents."""

from dataclasses import dataclass

from sayso.bot.arguments import check_count
from sayso.bot.folder import BotFolder
from sayso.bot.queue import Turn, shown
from sayso.bot.store import clusters, labels, renames
from sayso.options import checks_arguments

_EXAMPLES = 3


@dataclass(frozen=True)
class Cluster:
    id: int
    phrases: list[str]
    nearest_intent: str | None
    size: int
    examples: list[str]


@dataclass(frozen=True)
class ClusteredTurn(Turn):
    rejected: bool
    """Somebody has labelled it as a reject."""


class Clusters:
    """`bot.clusters`. `Bot.survey` finds them."""

    def __init__(self, bot: BotFolder) -> None:
        self._bot = bot

    @checks_arguments
    def all(self) -> list[Cluster]:
        """The largest first."""
        with self._bot.store.reading() as connection:
            follow = renames.read(connection).follow
            return [
                Cluster(
                    found.id,
                    found.phrases,
                    follow(found.nearest_intent),
                    found.size,
                    [turn.text for turn in clusters.turns_of(connection, found.id, _EXAMPLES)],
                )
                for found in clusters.listed(connection)
            ]

    @checks_arguments
    def turns(self, id: int) -> list[ClusteredTurn]:
        """A cluster's most typical turns that have no intent yet."""
        check_count(id, "id")
        with self._bot.store.reading() as connection:
            stored = clusters.turns_of(connection, int(id), clusters.MOST_SHOWN)
            rejected = labels.of_turns(connection, [turn.seq for turn in stored])
        return [ClusteredTurn(*shown(turn), turn.seq in rejected) for turn in stored]
