"""The listed values of all concepts in one index, with their near misses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from sayso.corpus import Concept
from sayso.features.tokens import Token, base_language
from sayso.values.matches import Match
from sayso.values.sounds import sound, sounds
from sayso.values.spellings import Spellings, folded, known_words

_MAX_NEAR_WORDS = 6
_MIN_FOUND = 5
"""Letters in a near miss that nobody marked as a value."""
_MIN_MISSPELT = 5
_MIN_TWO_SLIPS = 10
_MIN_PHRASE = 10
"""Letters from which several everyday words no longer sound like a value by chance."""
_DIGITS = re.compile(r"\d+")


class Lists:
    """An entry is one way to say one value of one concept."""

    def __init__(self, concepts: Sequence[Concept], language: str, keys: str | None = None) -> None:
        """`keys` is the attribute of that name from an earlier index of the same concepts."""
        self._language = base_language(language)
        entries = [
            (concept.name, value, form)
            for concept in concepts
            for value, synonyms in concept.values.items()
            for form in (value, *synonyms)
        ]
        self._concepts, self._values, self._forms = ([e[i] for e in entries] for i in range(3))
        self._phrases = folded(self._forms, language)
        self._joined = [phrase.replace(" ", "") for phrase in self._phrases]
        self._by_letters = _Index(self._joined)
        self._spellings = Spellings(self._joined)

        split = [phrase.split(" ") for phrase in self._phrases]
        self.keys = _sound_keys(split, self._language) if keys is None else keys
        """How each entry sounds, a line each: the slow part of the index, so worth saving."""
        self._by_sound = _Index(self.keys.split("\n"))
        self._sizes: dict[str, set[int]] = {}
        for words in split:
            self._sizes.setdefault(words[0], set()).add(len(words))
        self._near_words = min(max(map(len, split), default=0) + 2, _MAX_NEAR_WORDS)
        self._near_letters = max(map(len, self._joined), default=0) + 3

    def find(self, text: str, tokens: Sequence[Token]) -> list[Match]:
        """Exact matches and near misses. They may overlap."""
        words = [token.word for token in tokens]
        matches: list[Match] = []
        for first, word in enumerate(words):
            for size in self._sizes.get(word, ()):
                if (last := first + size) <= len(words) and (same := self._same(words[first:last])):
                    said = text[tokens[first].start : tokens[last - 1].end]
                    matches += self._matches(same, said, first, last, exact=True)
        exact = {(match.concept, match.first, match.last) for match in matches}
        for (first, last), entries in self._near_misses(words).items():
            window = words[first:last]
            entries = [e for e in entries if (self._concepts[e], first, last) not in exact]
            for close in self._closest(window, entries, marked=False):
                matches += self._matches(close, "", first, last, exact=False)
        return matches

    def exact(self, concept: str, said: str, words: list[str]) -> list[str]:
        """The values that the words name as they stand. More than one is ambiguous."""
        return self._named([e for e in self._same(words) if self._concepts[e] == concept], said)

    def near(self, concept: str, words: list[str]) -> list[str]:
        """The values that the words come closest to, given that they are meant as one."""
        joined = "".join(words)
        entries = self._by_sound.get("".join(sound(word, self._language) for word in words))
        entries += [entry for _, entry in self._spellings.near([joined])]
        own = [entry for entry in entries if self._concepts[entry] == concept]
        return self._named(next(self._closest(words, own, marked=True), []), "")

    def _same(self, words: list[str]) -> list[int]:
        phrase = " ".join(words)
        return [e for e in self._by_letters.get("".join(words)) if self._phrases[e] == phrase]

    def _named(self, entries: list[int], said: str) -> list[str]:
        """Where forms fold alike ("pâté", "pâte"), the spelling decides, then a value's name."""
        if said:
            spelt = [e for e in entries if self._forms[e].casefold() == said.casefold()] or entries
            entries = [e for e in spelt if self._forms[e] == self._values[e]] or spelt
        return list(dict.fromkeys(self._values[entry] for entry in entries))

    def _by_concept(self, entries: Iterable[int]) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = {}
        for entry in entries:
            groups.setdefault(self._concepts[entry], []).append(entry)
        return groups

    def _matches(
        self, entries: list[int], said: str, first: int, last: int, exact: bool
    ) -> Iterator[Match]:
        for concept, own in self._by_concept(entries).items():
            if len(values := self._named(own, said)) == 1:
                yield Match(concept, values[0], first, last, exact)

    def _near_misses(self, words: list[str]) -> dict[tuple[int, int], list[int]]:
        """For runs of words, the entries that sound or are spelt nearly the same."""
        keys = [sound(word, self._language) for word in words]
        found: dict[tuple[int, int], list[int]] = {}
        places, queries = [], []
        for first in range(len(words)):
            joined = key = ""
            for last in range(first, min(first + self._near_words, len(words))):
                joined += words[last]
                key += keys[last]
                if len(joined) > self._near_letters:
                    break
                if len(joined) >= _MIN_FOUND:
                    places.append((first, last + 1))
                    queries.append(joined)
                    if key in self._by_sound.last:
                        found[first, last + 1] = self._by_sound.get(key)
        for query, entry in self._spellings.near(queries):
            found.setdefault(places[query], []).append(entry)
        return found

    def _closest(self, words: list[str], entries: list[int], marked: bool) -> Iterator[list[int]]:
        """For each concept, its entries at the least distance that is allowed."""
        for own in self._by_concept(dict.fromkeys(entries)).values():
            distances = {e: d for e in own if (d := self._distance(words, e, marked)) is not None}
            if distances:
                least = min(distances.values())
                yield [entry for entry, distance in distances.items() if distance == least]

    def _distance(self, words: list[str], entry: int, marked: bool) -> int | None:
        """0 for split or joined words, 1 for a homophone, 2 for a plural, more for slips."""
        joined, listed = "".join(words), self._joined[entry]
        listed_words = self._phrases[entry].split()
        new = [word for word in words if word not in listed_words]
        # A neighbour such as the "a" of "Marseille a" is no part of the value.
        stray = any(len(word) == 1 and word in new for word in (words[0], words[-1]))
        if joined == listed:
            distance = 0
        elif stray and not (marked and len(words) == len(listed_words)):
            return None
        elif self._sound(words) == self._sound(listed_words):
            distance = 1
        elif marked and min(len(joined), len(listed)) > 2 and _plural(joined, listed):
            distance = 2
        else:
            slips = _slips(words, listed_words, marked)
            return 2 + slips if slips and self._any_unknown(new, shortest=4) else None
        long = len(joined) >= _MIN_PHRASE and max(len(words), len(listed_words)) > 1
        return distance if marked or long or self._any_unknown(new, shortest=3) else None

    def _sound(self, words: list[str]) -> str:
        return "".join(sound(word, self._language) for word in words)

    def _any_unknown(self, words: list[str], shortest: int) -> bool:
        """A real word is taken at face value: Iceland is no misspelling of Ireland."""
        words = [word for word in words if len(word) >= shortest]
        known = known_words(self._language) if words else None
        return any(len(word) >= 8 if known is None else word not in known for word in words)


def _sound_keys(phrases: list[list[str]], language: str) -> str:
    vocabulary = list({word for words in phrases for word in words})
    keys = dict(zip(vocabulary, sounds(vocabulary, language), strict=True))
    return "\n".join(["".join([keys[word] for word in words]) for words in phrases])


def _plural(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long in (short + "s", short + "x")


def _slips(words: list[str], listed_words: list[str], marked: bool) -> int:
    """How many letters are wrong, or 0 if this is more than a small misspelling."""
    from rapidfuzz.distance import OSA

    # Words in common lend no length: "de Bill" is no closer to "de Jill" than Bill is to Jill.
    said = "".join(word for word in words if word not in listed_words)
    listed = "".join(word for word in listed_words if word not in words)
    shorter, longer = sorted((len(said), len(listed)))
    least = _MIN_MISSPELT + (not marked and len(listed_words) == 1)
    if longer < least or said[:1] != listed[:1] or _DIGITS.findall(said) != _DIGITS.findall(listed):
        return 0
    slips = OSA.distance("".join(words), "".join(listed_words))
    return slips if slips <= 1 + (shorter >= _MIN_TWO_SLIPS) else 0


class _Index:
    """Key to entries, as chains through one list: a list per key would be slow to build."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.last: dict[str, int] = {}
        self._before = []
        for entry, key in enumerate(keys):
            self._before.append(self.last.get(key, -1))
            self.last[key] = entry
        self.last.pop("", None)

    def get(self, key: str) -> list[int]:
        entries, entry = [], self.last.get(key, -1)
        while entry >= 0:
            entries.append(entry)
            entry = self._before[entry]
        return entries[::-1]
