"""What the readers learn of a corpus besides its rows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sayso.corpus import Concept, Corpus
from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.concepts import merge_concepts, synonym_concepts, with_values
from sayso.formats.descriptions import (
    PRIORITY,
    beside_examples,
    by_intent,
    fulfilments_of,
    to_description,
    with_priority,
)
from sayso.formats.folders import FolderSplit
from sayso.formats.intent_names import with_one_spelling
from sayso.formats.language import language_tag, stated_language
from sayso.formats.names import means_reject
from sayso.formats.notes import Notes
from sayso.formats.overlaps import note_overlaps
from sayso.formats.recognisers.segments import Segment
from sayso.formats.rows import REJECT
from sayso.lang import language_of
from sayso.utterance import Utterance


@dataclass
class Draft:
    """The user's options, and what has been gathered so far."""

    text_column: str | None = None
    intent_column: str | None = None
    language: str | None = None
    """The base code that was asked for."""
    streaming: bool = False
    """The rows are not kept, so a table is better read several times than held whole."""
    split: FolderSplit = "train"
    intents: Collection[str] | None = ()
    """The spellings that labels are brought to. With None, each label stays as it is written."""
    concepts: list[Concept] = field(default_factory=list)
    descriptions: list[Utterance] = field(default_factory=list)
    synonyms: dict[str, dict[str, None]] = field(default_factory=dict)
    """Rasa's synonyms by value. They name no concept, so they wait until all files are read."""
    regexes: list[tuple[Concept, str]] = field(default_factory=list)
    """Rasa's, with their places. They too wait, for the examples that may mark their entity."""
    regexes_are_features: bool = False
    """As in a Rasa project, where a regex extracts only an entity that some example marks."""
    marked: set[int] = field(default_factory=set)
    """The identities of rows whose slots take their values from the concepts."""
    declared: dict[str, str] = field(default_factory=dict)
    """Each declared language's tag, with the first place that declares it."""
    delimiters: set[str | None] = field(default_factory=set)
    """Those of the tables that were read."""
    last_segment: Segment | None = None
    """The last final result among a recogniser's messages, which the next may repeat."""
    notes: Notes = field(default_factory=Notes)

    @property
    def gathered(self) -> int:
        """How many things other than rows the files have given."""
        return len(self.concepts) + len(self.synonyms) + len(self.regexes) + len(self.descriptions)

    def declare(self, language: object, place: str) -> None:
        tag = language_tag(language) if isinstance(language, str) else None
        if tag:
            self.declared.setdefault(tag, place)
        else:
            self.notes.add("ignored a declared language that is no language code", place)

    def intent(self, label: str, place: str) -> str | None:
        """The intent for a label, in a format that has no null."""
        if not means_reject(label):
            return label
        if label != REJECT:
            self.notes.add(f"read the label `{label}` as reject", place)
        return None

    def describe(self, label: object, words: object, place: str, priority: object = None) -> None:
        with checks.at(place):
            priority = checks.flag(priority, "priority")
        description = to_description(label, words, place)
        self.add_description(replace(description, extra={PRIORITY: True} if priority else {}))

    def add_description(self, description: Utterance) -> None:
        if means_reject(str(description.intent)):
            self.notes.add(
                "left out the description of a reject, which is no intent", description.place
            )
        else:
            self.descriptions.append(description)

    def patterns(self, sources: Iterable[str], place: str) -> tuple[str, ...]:
        """The regular expressions that Python can run. Other tools have other dialects."""
        usable = []
        for source in sources:
            try:
                usable.append(checks.pattern(source))
            except DataError as error:
                self.notes.add(f"left out a pattern: {error.cause.removesuffix('.')}", place)
        return tuple(usable)

    def mark(self, row: Utterance) -> Utterance:
        self.marked.add(id(row))
        return row

    def corpus(self, rows: Iterable[Utterance]) -> Corpus:
        read = tuple(rows)
        concepts = self._concepts([row for row in read if id(row) in self.marked])
        if concepts and self.marked:
            read = with_values(read, self.marked, concepts)
        examples, beside = (read, []) if self.streaming else beside_examples(read)
        named = (*examples, *self.descriptions, *beside)
        if self.intents is not None:
            named = with_one_spelling(named, self.intents, self.notes)
        read, described = named[: len(read)], named[len(read) :]
        descriptions, priority = by_intent(described), with_priority(described)
        note_overlaps(read, self.notes)
        return Corpus(
            read,
            self._language(),
            concepts,
            self.notes.lines(),
            descriptions,
            priority,
            fulfilments=fulfilments_of(described),
        )

    def _concepts(self, marked: Sequence[Utterance]) -> tuple[Concept, ...]:
        concepts = merge_concepts([*self.concepts, *self._extracting(marked)])
        if not self.synonyms:
            return concepts
        concepts, strays = synonym_concepts(self.synonyms, concepts, marked)
        for value in strays:
            self.notes.add(
                "left out a synonym that no example or lookup ties to an entity; "
                "mark one of its words in an example",
                f"synonym `{value}`",
            )
        return concepts

    def _extracting(self, marked: Sequence[Utterance]) -> Iterator[Concept]:
        entities = {slot.name for row in marked for slot in row.slots or ()}
        entities |= {concept.name for concept in self.concepts if concept.slots}
        for concept, place in self.regexes:
            if concept.name in entities or not self.regexes_are_features:
                yield concept
            else:
                remark = "left out a regex that is only a feature, as no example marks its entity"
                self.notes.add(remark, place)

    def _language(self) -> str | None:
        found = ", ".join(f"{tag} ({place})" for tag, place in list(self.declared.items())[:5])
        codes = {language_of(tag).code for tag in self.declared}
        if len(codes) > 1 and self.language is None:
            raise DataError(f"the data declares several languages: {found}. Give --language.")
        code = self.language if len(codes) > 1 else next(iter(codes), None)
        if sum(tag.startswith(f"{code}-") for tag in self.declared) < 2:
            return stated_language(code, *self.declared)
        self.notes.add(f"the data declares several regions: {found}; only --language gives it one")
        return code
