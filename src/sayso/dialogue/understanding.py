"""What a conversation needs of a bot: its reading of a turn, and a place for what callers teach."""

from collections.abc import Sequence
from typing import Protocol

from sayso.corpus import Concept
from sayso.parse import Parse
from sayso.utterance import Feedback, Slot, SlotFeedback, Utterance


class Understanding(Protocol):
    """It serves one turn."""

    def parse(self, row: Utterance) -> Parse:
        """By the model's own thresholds. Nothing is kept."""

    def request(self, row: Utterance) -> tuple[Parse, str]:
        """Decided by the error budget, and kept under the id that comes with it."""

    def slots(self, row: Utterance, intent: str) -> tuple[Slot, ...]:
        """Those that the row has if it is about this intent."""

    def keep(self, row: Utterance, slots: Sequence[Slot], intent: str) -> str:
        """Keep a turn that was asked for this intent's values, and return its id."""

    def hide(self, slots: Sequence[Slot]) -> None:
        """Wherever a kept turn has the words of one that is to be masked, they are masked."""

    def masked(self, row: Utterance, slots: Sequence[Slot]) -> tuple[Slot, ...]: ...

    def record(self, turn: str, feedback: Feedback | SlotFeedback) -> None: ...

    def concept_of(self, slot: str, intent: str) -> Concept | None: ...

    def priority_intents(self) -> list[str]: ...

    def follow(self, intent: str) -> str | None:
        """Today's name for an intent."""
