"""What the rules make of an utterance."""

from typing import NamedTuple

from sayso.rules.findings import Place
from sayso.rules.tree import Rule
from sayso.utterance import Slot, Value


class Mention(NamedTuple):
    """A concept found at `text[start:end]`. A plain keyword has no value."""

    name: str
    value: Value | None
    start: int
    end: int
    negated: bool = False

    def __str__(self) -> str:
        value = "" if self.value is None else f"={self.value}"
        return f"{'denied ' if self.negated else ''}{self.name}{value}"


class Reading(NamedTuple):
    text: str
    """The words that were read, which the offsets of `concepts` refer to."""
    concepts: tuple[Mention, ...]
    rule: Rule | None
    intent: str | None
    """`None` if no rule fired, or if the rule rejects."""
    slots: tuple[Slot, ...]
    frame: str | None = None
    context: Place | None = None
    """The `prefer` line that chose this rule over an earlier one."""

    def explain(self) -> list[str]:
        """Lines for a rule author."""
        concepts = [f'{found} "{self.text[found.start : found.end]}"' for found in self.concepts]
        rule = self.rule and f"{self.rule.file}:{self.rule.line}: {self.rule.text}"
        lines = [f"concepts: {', '.join(concepts) or 'none'}", f"rule: {rule or 'none'}"]
        if self.context:
            lines.append(f"preferred by: {self.context.file}:{self.context.line}")
        if self.frame:
            lines.append(f"frame: {self.frame}")
        return lines
