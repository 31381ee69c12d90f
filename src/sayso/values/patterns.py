"""Values that fit a user's pattern, as written or as spelled aloud."""

import logging
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain
from time import thread_time

from sayso.formats.dictionary import compile_pattern
from sayso.values.codes import symbols
from sayso.values.homophones import GUESS, as_symbols
from sayso.values.matches import Match
from sayso.values.spoken import find_in, read_in
from sayso.values.words import Words

TIMEOUT = 0.1
"""Seconds that one pattern may spend on one text. Only the matching is timed, since a garbage
collection in the work around it can take longer, and would lose a value by chance."""


class Pattern:
    """Letter case is ignored, because recognisers give none."""

    def __init__(self, concept: str, source: str) -> None:
        self._concept, self._source = concept, source
        self._cased = compile_pattern(source, f"concept {concept}", ignore_case=False)
        self._blind = compile_pattern(source, f"concept {concept}")

    def find(self, words: Words) -> list[Match]:
        matches: list[Match] = []
        try:
            matches += self._written(words)
            for match in chain(self._spelled(words), self._misheard(words), self._addresses(words)):
                matches.append(match)
        except TimeoutError:
            logging.getLogger("sayso").warning(
                "The pattern %s of %s took too long on a text and was skipped. Simplify it.",
                self._source,
                self._concept,
            )
        return matches

    def _written(self, words: Words) -> Iterator[Match]:
        for found in list(self._blind.finditer(words.text, timeout=TIMEOUT)):
            first = bisect_right(words.pieces, found.start(), key=lambda piece: piece.end)
            last = bisect_left(words.pieces, found.end(), key=lambda piece: piece.start)
            if first < last and first in words.token_at and last in words.token_at:
                value = self._in_case(found.group())
                yield Match(self._concept, value, words.token_at[first], words.token_at[last])

    def _spelled(self, words: Words) -> Iterator[Match]:
        at, spent = 0, 0.0
        while at < len(words):
            run = list(symbols(words, at)) if at in words.token_at else []
            end = at + 1
            for said, stop in reversed(run):
                if spent > TIMEOUT:
                    raise TimeoutError
                if stop not in words.token_at:
                    continue
                began, bare = thread_time(), said.replace("-", "")
                value = said if self._fits(said) else bare if self._fits(bare) else None
                spent += thread_time() - began
                if value:
                    first, last = words.token_at[at], words.token_at[stop]
                    yield Match(self._concept, self._in_case(value), first, last)
                    end = stop
                    break
            at = end

    def _misheard(self, words: Words) -> Iterator[Match]:
        if (other := as_symbols(words)) is not None:
            spelled = set(self._spelled(words))
            for match in self._spelled(other):
                if match not in spelled:
                    yield match._replace(exact=False, assumed=(GUESS,))

    def _addresses(self, words: Words) -> Iterator[Match]:
        if "@" in self._source:
            whole = words.marked and read_in("email", words)
            for match in [whole] if whole else find_in("email", words):
                if self._fits(str(match.value)):
                    yield match._replace(concept=self._concept)

    def _fits(self, said: str) -> bool:
        return self._blind.fullmatch(said, timeout=TIMEOUT) is not None

    def _in_case(self, said: str) -> str:
        """The match in the letter case that the pattern asks for."""
        forms = (said, said.upper(), said.lower())
        return next((f for f in forms if self._cased.fullmatch(f, timeout=TIMEOUT)), said)
