"""All that a bot has to say and do in a conversation: its prompts, and each intent's fulfilment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Final

from sayso.corpus import Fulfilment
from sayso.dialogue.wording import ValueWording
from sayso.features import name_as_words
from sayso.formats.fulfilments import PLACEHOLDER

PERSON: Final = "person"
"""The `transfer` that stands for whoever takes the calls that the bot cannot serve."""


@dataclass(frozen=True)
class Script:
    language: str
    wording: ValueWording
    prompts: Mapping[str, str]
    fulfilments: Mapping[str, Fulfilment]
    person: str = PERSON
    default: Fulfilment | None = None
    """For the other intents. With None, they go to the person without a question."""

    def fulfilment(
        self, intent: str, follow: Callable[[str], str | None] = lambda name: name
    ) -> Fulfilment | None:
        """After a merge, that of the intent that took the others in comes first."""
        former = (found for name, found in self.fulfilments.items() if follow(name) == intent)
        return self.fulfilments.get(intent) or next(former, self.default)

    def address(self, transfer: str) -> str:
        return self.person if transfer == PERSON else transfer

    def prompt(self, name: str, **words: str) -> str:
        return fill_in(self.prompts.get(name, ""), words)


def spoken_name(intent: str, fulfilment: Fulfilment) -> str:
    return fulfilment.about or name_as_words(intent)


def fill_in(template: str, words: Mapping[str, str]) -> str:
    """In one pass, so that braces in a caller's words stay as they are."""
    return PLACEHOLDER.sub(lambda found: words.get(found[1], found[0]), template)
