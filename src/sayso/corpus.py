"""Rows together with what their files said about them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import overload

from sayso.errors import DataError
from sayso.utterance import Utterance


@dataclass(frozen=True, slots=True)
class Concept:
    """One entry of the concept dictionary: a kind of value and the ways to say it."""

    name: str
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each normalised value with its synonyms."""
    closed: bool = False
    patterns: tuple[str, ...] = ()
    type: str | None = None
    """A spoken-value type, such as number, date or phone."""
    slots: tuple[str, ...] = ()
    """The slots that hold this concept, besides a slot of the same name."""
    intents: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a slot that holds this concept in some intents only, those intents."""
    hours: tuple[int, int] | None = field(default=None, kw_only=True)
    """The first and last hour of the day between which a bare "seven" is looked for."""
    direction: str | None = field(default=None, kw_only=True)
    """Whether a bare "Friday" lies in the `past` or the `future`. If not, the tense decides."""

    def __post_init__(self) -> None:
        hours = (0, 24) if self.hours is None else self.hours
        if len(hours) != 2 or not all(type(hour) is int and 0 <= hour <= 24 for hour in hours):
            raise DataError(f"the `hours` of `{self.name}` must be two from 0 to 24, as [17, 23].")
        if self.direction not in (None, "past", "future"):
            raise DataError(f"the `direction` of `{self.name}` must be past or future.")


@dataclass(frozen=True)
class Fulfilment:
    """What it takes to serve an intent. With no `say`, `post` or `transfer`, a person does."""

    about: str | None = None
    """The words that name the request to the caller."""
    collect: Mapping[str, str] = field(default_factory=dict)
    """The question for each slot, in the order of asking."""
    read_back: str | None = None
    say: str | None = None
    post: str | None = None
    transfer: str | None = None
    place: str | None = field(default=None, compare=False)
    """Of its `transfer`, for messages."""

    @property
    def ends_call(self) -> bool:
        return bool(self.transfer) or not (self.say or self.post)


@dataclass(frozen=True)
class Corpus(Sequence[Utterance]):
    """A sequence of utterances, as `sayso.read` returns it."""

    rows: tuple[Utterance, ...]
    language: str | None = None
    """The language that the files declare, if they do."""
    concepts: tuple[Concept, ...] = ()
    notes: tuple[str, ...] = ()
    """What the import left out or had to interpret."""
    descriptions: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What each described intent is for. An empty description gives only the intent's name."""
    priority: tuple[str, ...] = ()
    """The intents to which an `intents.yml` gives priority."""
    fulfilments: Mapping[str, Fulfilment] = field(default_factory=dict, hash=False, kw_only=True)
    """How an `intents.yml` has its intents served."""

    @overload
    def __getitem__(self, index: int) -> Utterance: ...
    @overload
    def __getitem__(self, index: slice) -> Corpus: ...
    def __getitem__(self, index: int | slice) -> Utterance | Corpus:
        if isinstance(index, slice):
            return replace(self, rows=self.rows[index], notes=())
        return self.rows[index]

    def __iter__(self) -> Iterator[Utterance]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self.rows):,} rows and {len(self.concepts)} concepts>"
