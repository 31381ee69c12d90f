"""What a version took from the bot's files, by which a later one tells an edit from a loss."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from sayso.bot.folder import BotFolder
from sayso.bot.models import passing
from sayso.bot.store import files
from sayso.bot.store.renames import Renames
from sayso.labels import intents_in
from sayso.utterance import Unknown, Utterance

INVENTORY = "inventory"


@dataclass(frozen=True)
class Inventory:
    intents: Sequence[str]
    """Those that the files give, rather than the stored labels and answers alone."""
    examples: Mapping[str, Sequence[str | None]] | None = None
    """The intents of each example's digest. Versions of release 0.2.0 did not record them."""
    backed: Sequence[tuple[str, str | None, int]] = ()
    """Moves from one intent to another that callers or the owner backed, up to which version."""

    @classmethod
    def of(
        cls, intents: Iterable[str], examples: Sequence[Utterance], stored: Sequence[Utterance]
    ) -> Inventory:
        labels: defaultdict[str, list[str | None]] = defaultdict(list)
        for row in examples:
            if not isinstance(row.intent, Unknown):
                labels[_digest(row)].append(row.intent)
        taught = {name for row in stored for name in (row.intent, *row.yeses)}
        taught.update(intent for row in stored for intent in intents_in(row.intent))
        taught -= {name for row in examples for name in (row.intent, *intents_in(row.intent))}
        return cls(sorted(set(intents) - taught), labels)

    def renamed(self, names: Renames) -> Inventory:
        follow = names.follow
        examples = self.examples and {
            digest: list(map(follow, intents)) for digest, intents in self.examples.items()
        }
        backed = [(name, follow(new), n) for old, new, n in self.backed if (name := follow(old))]
        return Inventory(names.intents(self.intents), examples, backed)

    def lacks(self, example: Utterance) -> bool:
        """Whether the example, with this intent, is known to be newer."""
        if self.examples is None:
            return False
        return example.intent not in self.examples.get(_digest(example), ())

    def relabelled(self, now: Inventory) -> Counter[tuple[str | None, str | None]]:
        """How many examples went from one intent to another."""
        today = now.examples or {}
        return Counter(
            (old, new)
            for digest, intents in (self.examples or {}).items()
            for old in set(intents).difference(today.get(digest, ()))
            for new in set(today.get(digest, ())).difference(intents)
        )

    def reshaped(self, now: Inventory) -> set[str | None]:
        """Intents that were renamed, merged or split in the files: most examples were moved."""
        sizes, moved = self._sizes(), Counter[str | None]()
        for (old, _), count in self.relabelled(now).items():
            moved[old] += count
        return {intent for intent, count in moved.items() if 2 * count > sizes[intent]}

    def lost(self, now: Inventory, known: Collection[str]) -> set[str]:
        """Those that the candidate does not know, or that only stored turns keep alive."""
        emptied = self._sizes().keys() - now._sizes().keys()
        gone = {intent for intent in self.intents if intent not in known or intent in emptied}
        return gone - self.reshaped(now)

    def _sizes(self) -> Counter[str | None]:
        return Counter(name for intents in (self.examples or {}).values() for name in set(intents))


def _digest(example: Utterance) -> str:
    said = json.dumps([example.text.casefold().split(), example.state])
    return hashlib.sha256(said.encode()).hexdigest()[:12]


def put_inventory(bot: BotFolder, inventory: Inventory) -> str:
    with passing(bot) as folder:
        (folder / INVENTORY).write_text(json.dumps(vars(inventory)))
        return files.put(bot.store, folder / INVENTORY)


def fetch_inventory(bot: BotFolder, digests: Mapping[str, str]) -> Inventory | None:
    if INVENTORY not in digests:
        return None
    with passing(bot) as folder:
        path = files.fetch(bot.store, digests[INVENTORY], folder)
        return Inventory(**json.loads(path.read_text()))
