"""The concept dictionary: which values a slot can hold, and the ways to say them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from sayso.corpus import Concept
from sayso.features.tokens import Token, tokenize
from sayso.lang import base_language
from sayso.utterance import Value
from sayso.values.in_sentence import is_lookalike
from sayso.values.lists import Lists
from sayso.values.matches import Match, one_per_span
from sayso.values.patterns import Pattern
from sayso.values.spellings import known_words
from sayso.values.spoken import GUESSES, find_in, read_in
from sayso.values.words import Expected, Words


class Resolved(NamedTuple):
    value: Value
    as_said: bool = False
    """The words should have been normalised and could not be."""
    assumed: tuple[str, ...] = ()

    @property
    def is_guess(self) -> bool:
        return not GUESSES.isdisjoint(self.assumed)


class Dictionary:
    """Of two concepts with one name, the later replaces the earlier."""

    def __init__(
        self, concepts: Sequence[Concept], language: str, *, _sounds: str | None = None
    ) -> None:
        by_name = {concept.name: concept for concept in concepts}
        self.concepts = tuple(by_name.values())
        self.language = language
        holders = [(c.name, c) for c in self.concepts]
        holders += [(slot, c) for c in self.concepts for slot in c.slots]
        self._by_slot = dict(holders)
        self._by_intent = {
            (slot, intent): c for slot, c in holders for intent in c.intents.get(slot, (None,))
        }
        listed = [concept for concept in self.concepts if concept.values]
        self._lists = Lists(listed, language, _sounds) if listed else None
        self._patterns = {c.name: [Pattern(c.name, p) for p in c.patterns] for c in self.concepts}
        self._unlisted = [c for c in self.concepts if c.patterns or c.type]
        self._order = {name: index for index, name in enumerate(by_name)}

    def warm_up(self) -> None:
        """Load the everyday words now, which the first near miss of a value would wait for."""
        if self._lists:
            known_words(base_language(self.language))

    def concept_of(self, slot_name: str, intent: str | None = None) -> Concept | None:
        """With no intent, a slot that holds several concepts gives one of them."""
        if not intent:
            return self._by_slot.get(slot_name)
        return self._by_intent.get((slot_name, intent)) or self._by_intent.get((slot_name, None))

    def find(self, text: str, tokens: Sequence[Token], time: datetime | None = None) -> list[Match]:
        """Every value in the text, in order. Only those of different concepts can overlap."""
        matches = self._lists.find(text, tokens) if self._lists else []
        if self._unlisted:
            matches += self._find_unlisted(Words(text, tokens, self.language, time))
        if len(matches) < 2:
            return matches
        groups: dict[str, list[Match]] = {}
        for match in matches:
            groups.setdefault(match.concept, []).append(match)
        kept = [match for group in groups.values() for match in one_per_span(group)]
        return sorted(kept, key=lambda match: (match.first, self._order[match.concept]))

    def _find_unlisted(self, words: Words) -> list[Match]:
        matches: list[Match] = []
        spoken: dict[tuple[str, Expected], list[Match]] = {}
        for concept in self._unlisted:
            for pattern in self._patterns[concept.name]:
                matches += pattern.find(words)
            if concept.type:
                key = concept.type, Expected(concept.hours, concept.direction)
                if key not in spoken:
                    spoken[key] = find_in(concept.type, words.expecting(key[1]))
                for match in spoken[key]:
                    if (value := _allowed(concept, match.value)) is not None:
                        matches.append(match._replace(concept=concept.name, value=value))
        return matches

    def resolve(
        self,
        slot_name: str,
        said: str,
        time: datetime | None = None,
        *,
        around: tuple[str, str] = ("", ""),
        intent: str | None = None,
    ) -> Resolved | None:
        """The value of words that were marked as this slot; None if they cannot be one.

        `around` is the text of their sentence before and after them.
        """
        concept = self.concept_of(slot_name, intent)
        if concept is None:
            return Resolved(said)
        tokens = tokenize(said, self.language)
        words = Words(said, tokens, self.language, time, marked=True, around=around)
        if concept.type and not concept.values and is_lookalike(words):
            return None
        values = self._candidates(concept, words, [token.word for token in tokens])
        if len(values) == 1:
            return values[0]
        if concept.closed and concept.values:
            return None
        return Resolved(said, as_said=bool(values or concept.type or concept.patterns))

    def _candidates(self, concept: Concept, words: Words, whole: list[str]) -> list[Resolved]:
        """The values from the surest source that has any."""
        said = words.text
        lists = self._lists if concept.values and whole else None
        if lists and (values := lists.exact(concept.name, said.strip(), whole)):
            return list(map(Resolved, values))
        for pattern in self._patterns[concept.name]:
            for match in pattern.find(words):
                if (match.first, match.last) == (0, len(whole)):
                    return [Resolved(match.value)]
        if concept.type:
            expected = Expected(concept.hours, concept.direction)
            if read := read_in(concept.type, words.expecting(expected)):
                value = _allowed(concept, read.value)
                return [] if value is None else [Resolved(value, assumed=read.assumed)]
        if lists is None:
            return []
        edges = words.grammar.edges
        bare = whole[edges.list_leads.skip(words, edges.list_leads.skip(words, 0)) :] or whole
        # "Le Mans" loses its article in "au Mans".
        forms = [bare, *([article, *bare] for article in edges.articles)]
        exact = (lists.exact(concept.name, " ".join(form), form) for form in forms)
        values = (
            next(filter(None, exact), [])
            or lists.near(concept.name, said, whole)
            or lists.near(concept.name, said, bare)
        )
        return list(map(Resolved, values))

    def state(self) -> dict[str, Any]:
        concepts = [
            {
                "name": concept.name,
                # Pairs, because JSON objects need not keep their order.
                "values": [[value, *synonyms] for value, synonyms in concept.values.items()],
                "closed": concept.closed,
                "patterns": list(concept.patterns),
                "type": concept.type,
                "slots": list(concept.slots),
                "hours": concept.hours and list(concept.hours),
                "direction": concept.direction,
            }
            | ({"intents": dict(concept.intents)} if concept.intents else {})
            for concept in self.concepts
        ]
        sounds = self._lists.keys if self._lists else ""
        return {"language": self.language, "concepts": concepts, "sounds": sounds}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        concepts = [
            Concept(
                saved["name"],
                {forms[0]: tuple(forms[1:]) for forms in saved["values"]},
                saved["closed"],
                tuple(saved["patterns"]),
                saved["type"],
                tuple(saved["slots"]),
                {slot: tuple(names) for slot, names in saved.get("intents", {}).items()},
                hours=tuple(saved["hours"]) if saved.get("hours") else None,
                direction=saved.get("direction"),
            )
            for saved in state["concepts"]
        ]
        return cls(concepts, state["language"], _sounds=state["sounds"])


def _allowed(concept: Concept, value: Value) -> Value | None:
    """A closed list lets a spoken value through only as one of its own."""
    if concept.closed and concept.values:
        return str(value) if str(value) in concept.values else None
    return value
