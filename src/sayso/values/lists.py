"""The listed values of all concepts in one index, with their near misses."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sayso.corpus import Concept
from sayso.features.tokens import Token
from sayso.lang import base_language
from sayso.values.matches import Match
from sayso.values.sounds import is_shorthand, plurals, sound, sounds
from sayso.values.spellings import Spellings, folded, known_words

_MAX_NEAR_WORDS = 6
_MIN_FOUND = 5
"""Letters in a near miss that nobody marked as a value."""
_MIN_MISSPELT = 5
_MIN_TWO_SLIPS = 10
_MIN_PHRASE = 10
"""Letters from which several everyday words no longer sound like a value by chance."""
_MIN_UNIQUE = 9
"""Letters from which two names seldom differ by one slip or by their spelling alone."""
_REGROUPED, _HOMOPHONE, _PLURAL = range(3)
_DIGITS = re.compile(r"\d+")


class Lists:
    """An entry is one way to say one value of one concept."""

    def __init__(self, concepts: Sequence[Concept], language: str, keys: str | None = None) -> None:
        """`keys` is the attribute of that name from an earlier index of the same concepts."""
        self._language = base_language(language)
        self._open = {concept.name for concept in concepts if not concept.closed}
        entries = [
            (concept.name, value, form)
            for concept in concepts
            for value, synonyms in concept.values.items()
            for form in (value, *synonyms)
        ]
        self._concepts, self._values, self._forms = ([e[i] for e in entries] for i in range(3))
        self._phrases = folded(self._forms, language)
        self._joined = [phrase.replace(" ", "") for phrase in self._phrases]
        self._by_letters = _Chains(self._joined)
        self._spellings = Spellings(self._joined)

        split = [phrase.split(" ") for phrase in self._phrases]
        self.keys = _sound_keys(split, self._language) if keys is None else keys
        """How each entry sounds, a line each: the slow part of the index, so worth saving."""
        self._by_sound = _Chains(self.keys.split("\n"))
        self._sizes: dict[str, set[int]] = {}
        for words in split:
            self._sizes.setdefault(words[0], set()).add(len(words))
        self._near_words = min(max(map(len, split), default=0) + 2, _MAX_NEAR_WORDS)
        self._near_letters = max(map(len, self._joined), default=0) + 3

    def find(self, text: str, tokens: Sequence[Token]) -> list[Match]:
        """Exact matches and near misses. They may overlap."""
        words = [token.word for token in tokens]
        matches: list[Match] = []
        exact: dict[tuple[int, int], set[str]] = {}
        for first, word in enumerate(words):
            for size in self._sizes.get(word, ()):
                if (last := first + size) <= len(words) and (same := self._same(words[first:last])):
                    said = text[tokens[first].start : tokens[last - 1].end]
                    found = list(self._matches(same, said, first, last, exact=True))
                    exact[first, last] = {match.concept for match in found}
                    matches += found
        for (first, last), entries in self._near_misses(words).items():
            settled = exact.get((first, last), ())
            if entries := [entry for entry in entries if self._concepts[entry] not in settled]:
                said = text[tokens[first].start : tokens[last - 1].end]
                for close in self._closest(said, words[first:last], entries, marked=False):
                    matches += self._matches(close, "", first, last, exact=False)
        return matches

    def exact(self, concept: str, said: str, words: list[str]) -> list[str]:
        """The values that the words name as they stand. More than one is ambiguous."""
        return self._named([e for e in self._same(words) if self._concepts[e] == concept], said)

    def near(self, concept: str, said: str, words: list[str]) -> list[str]:
        """The values that the words come closest to, given that they are meant as one."""
        joined = "".join(words)
        entries = self._by_sound.get(self._sound(words))
        entries += [entry for _, entry in self._spellings.near([joined])]
        of_concept = [entry for entry in entries if self._concepts[entry] == concept]
        return self._named(next(self._closest(said, words, of_concept, marked=True), []), "")

    def _same(self, words: list[str]) -> list[int]:
        phrase = " ".join(words)
        return [e for e in self._by_letters.get("".join(words)) if self._phrases[e] == phrase]

    def _named(self, entries: list[int], said: str) -> list[str]:
        """Where forms fold alike ("pâté", "pâte"), the spelling decides, then a value's name."""
        if said and len(entries) > 1:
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
        for concept, of_concept in self._by_concept(entries).items():
            if len(values := self._named(of_concept, said)) == 1:
                yield Match(concept, values[0], first, last, exact)

    def _near_misses(self, words: list[str]) -> dict[tuple[int, int], list[int]]:
        """For runs of words, the entries that sound or are spelt nearly the same."""
        keys = [sound(word, self._language) for word in words]
        found: dict[tuple[int, int], list[int]] = {}
        spans, queries = [], []
        heard, longest, count = self._by_sound.last, self._near_letters, len(words)
        for first in range(count):
            joined = key = ""
            last, limit = first, first + self._near_words
            while last < count and last < limit and len(joined := joined + words[last]) <= longest:
                key += keys[last]
                last += 1
                if len(joined) >= _MIN_FOUND:
                    spans.append((first, last))
                    queries.append(joined)
                    if key in heard:
                        found[first, last] = self._by_sound.get(key)
        for query, entry in self._spellings.near(queries):
            found.setdefault(spans[query], []).append(entry)
        return found

    def _closest(
        self, said: str, words: list[str], entries: list[int], marked: bool
    ) -> Iterator[list[int]]:
        """For each concept, its entries at the least distance that is allowed."""
        for of_concept in self._by_concept(dict.fromkeys(entries)).values():
            distances = {
                entry: distance
                for entry in of_concept
                if (distance := self._distance(words, entry, marked)) is not None
                and not self._may_be_unlisted(said, words, entry, distance)
            }
            if distances:
                least = min(distances.values())
                yield [entry for entry, distance in distances.items() if distance == least]

    def _distance(self, words: list[str], entry: int, marked: bool) -> int | None:
        """The kind of difference, with slips counted beyond `_PLURAL`. None if it is too great."""
        joined, listed = "".join(words), self._joined[entry]
        listed_words = self._phrases[entry].split()
        new, _ = _differences(words, listed_words)
        # A neighbour such as the "a" of "Marseille a" is no part of the value.
        stray = any(len(word) == 1 and word in new for word in (words[0], words[-1]))
        if joined == listed:
            distance = _REGROUPED
        elif stray and not (marked and len(words) == len(listed_words)):
            return None
        elif self._sound(words) == self._sound(listed_words):
            distance = _HOMOPHONE
        elif marked and min(len(joined), len(listed)) > 2 and self._is_plural(joined, listed):
            distance = _PLURAL
        else:
            slips = _slips(words, listed_words, marked)
            return _PLURAL + slips if slips and self._any_unknown(new, shortest=4) else None
        long = len(joined) >= _MIN_PHRASE and max(len(words), len(listed_words)) > 1
        return distance if marked or long or self._any_unknown(new, shortest=3) else None

    def _may_be_unlisted(self, said: str, words: list[str], entry: int, distance: int) -> bool:
        """Whether an open list must leave the words alone: Laurent is not Lauren misheard."""
        if distance == _REGROUPED or self._concepts[entry] not in self._open:
            return False
        if distance == _PLURAL:
            return self._forms[entry][0].isupper()  # Williams and William
        new, old = _differences(words, self._phrases[entry].split())
        if min(len("".join(new)), len("".join(old))) >= _MIN_UNIQUE:
            # An ending tells Alexandra from Alexandre.
            other_ending = distance > _HOMOPHONE and new[-1][-1] != old[-1][-1]
            if not other_ending and self._any_unknown(new, shortest=1):
                return False
        return distance > _HOMOPHONE or not all(self._is_plain(word, said) for word in new)

    def _is_plain(self, word: str, said: str) -> bool:
        """Whether a word is no name. A common noun shows by its plural: "lion", "lions"."""
        if is_shorthand(word, self._language):
            return True
        known = known_words(self._language) or frozenset()
        return word.capitalize() not in said and not known.isdisjoint(plurals(word, self._language))

    def _is_plural(self, one: str, other: str) -> bool:
        short, long = sorted((one, other), key=len)
        return long in plurals(short, self._language)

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


def _differences(one: list[str], other: list[str]) -> tuple[list[str], list[str]]:
    return [word for word in one if word not in other], [word for word in other if word not in one]


def _slips(words: list[str], listed_words: list[str], marked: bool) -> int:
    """How many letters are wrong, or 0 if this is more than a small misspelling."""
    from rapidfuzz.distance import OSA

    # Words in common lend no length: "de Bill" is no closer to "de Jill" than Bill is to Jill.
    said, listed = map("".join, _differences(words, listed_words))
    shorter, longer = sorted((len(said), len(listed)))
    least = _MIN_MISSPELT + (not marked and len(listed_words) == 1)
    if longer < least or said[:1] != listed[:1] or _DIGITS.findall(said) != _DIGITS.findall(listed):
        return 0
    slips = OSA.distance("".join(words), "".join(listed_words))
    return slips if slips <= 1 + (shorter >= _MIN_TWO_SLIPS) else 0


class _Chains:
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
