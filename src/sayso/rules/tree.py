"""Rules as data: what the parser builds and every other module reads."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sayso.rules.findings import Place
from sayso.utterance import Value


class Fact(NamedTuple):
    """Something true of an utterance. `None` leaves the value or the polarity open."""

    name: str
    value: str | None = None
    negated: bool | None = None


IGNORED = "ignored words"
"""The name of every `ignore` line, which no concept can have."""

STATE = ""
"""The name of facts about the dialogue state, which no concept can have."""


@dataclass(slots=True)
class Name:
    """A concept, phrase, list or spoken type: `{city}` in a pattern or a label."""

    name: str
    place: Place


@dataclass(slots=True)
class Gap:
    """`...` in a pattern."""


@dataclass(slots=True)
class Test:
    fact: Fact
    place: Place


@dataclass(slots=True)
class All:
    """One part after the other in a pattern; `and` in a condition."""

    parts: tuple[Node, ...]


@dataclass(slots=True)
class Either:
    parts: tuple[Node, ...]


@dataclass(slots=True)
class Maybe:
    part: Node


@dataclass(slots=True)
class Not:
    part: Node


@dataclass(slots=True)
class Then:
    """Tests, or choices of tests, that hold in this order."""

    parts: tuple[Node, ...]


@dataclass(slots=True)
class Predicate:
    """`Predicate(arguments)` in a label."""

    predicate: str
    parts: tuple[Node, ...]


@dataclass(slots=True)
class Sum:
    """`a + b` in a label."""

    parts: tuple[Node, ...]


@dataclass(slots=True)
class When:
    """`[part if condition]` in a label."""

    part: Node
    condition: Node


type Node = str | Name | Gap | Test | All | Either | Maybe | Not | Then | Predicate | Sum | When
"""A plain string is a word of a pattern, or fixed text in a label."""

ALWAYS = All(())


@dataclass(slots=True)
class Definition:
    """One way to say `name`. `kind` is concept, phrase, ignore or marker."""

    kind: str
    name: str
    pattern: Node
    value: Value | None
    place: Place


@dataclass(slots=True)
class ValueList:
    name: str
    values: list[tuple[str, list[str]]]
    place: Place


@dataclass(frozen=True, slots=True)
class Rule:
    """An interpretation rule. `index` counts them from 0 in the order of the files."""

    index: int
    file: str
    line: int
    text: str
    certain: bool
    condition: Node = field(compare=False, repr=False)
    label: Node | None = field(compare=False, repr=False)
    """`None` rejects."""

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, 1)


@dataclass(slots=True)
class Preference:
    """A context rule: while `condition` holds, a reading with one of these labels goes first."""

    condition: Node
    labels: tuple[str, ...]
    place: Place


@dataclass(slots=True)
class CaseMarker:
    """`name` is that of the definition which holds its words."""

    name: str
    precedes: bool
    distant: bool
    forbids: bool


@dataclass(slots=True)
class SlotCase:
    """A `slot` line."""

    slot: str
    concept: Name
    markers: tuple[CaseMarker, ...]
    condition: Node


@dataclass(slots=True)
class Frame:
    name: str
    condition: Node
    cases: list[SlotCase]
    place: Place


@dataclass(slots=True)
class Program:
    """Every statement of a set of rule files, in order."""

    language: str | None = None
    definitions: list[Definition] = field(default_factory=list)
    lists: list[ValueList] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    preferences: list[Preference] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    cases: list[SlotCase] = field(default_factory=list)
    """The `slot` lines outside any frame."""

    def all_cases(self) -> list[SlotCase]:
        return [*(case for frame in self.frames for case in frame.cases), *self.cases]

    def expressions(self) -> Iterator[Node]:
        """Every condition and label, and the concept of every slot."""
        for rule in self.rules:
            yield from (rule.condition, rule.label or "")
        yield from (preference.condition for preference in self.preferences)
        yield from (frame.condition for frame in self.frames)
        for case in self.all_cases():
            yield from (case.concept, case.condition)


def leaves(node: Node) -> Iterator[str | Name | Gap | Test]:
    if isinstance(node, (str, Test, Name, Gap)):
        yield node
    elif isinstance(node, (Maybe, Not)):
        yield from leaves(node.part)
    else:
        for part in (node.part, node.condition) if isinstance(node, When) else node.parts:
            yield from leaves(part)


def needs(node: Node, counts: Mapping[Hashable, int]) -> list[list[Hashable]]:
    """Groups of symbols or facts, rarest first. `node` cannot hold without one from each group.

    Indexing by the rarest group is what keeps parse time nearly flat in the number of rules.
    """
    if isinstance(node, (str, Test)):
        return [[node.fact if isinstance(node, Test) else node]]
    if isinstance(node, (All, Then)):
        groups = [group for part in node.parts for group in needs(part, counts)]
        return sorted(groups, key=lambda group: sum(map(counts.__getitem__, group)))
    if isinstance(node, Either):
        choices = [needs(part, counts) for part in node.parts]
        if all(choices):
            return [[key for groups in choices for key in groups[0]]]
    return []
