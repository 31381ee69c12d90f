"""A stretch of a turn, and what the model makes of it when it is read alone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from re import Pattern
from typing import NamedTuple

from sayso.features.tokens import Token, tokenize
from sayso.lang import language_of
from sayso.lang.negation import NegationCues
from sayso.lang.phrasing import PhrasingCues
from sayso.values.negation import compile_cues, find_cues

LIKELY = 0.5
"""From this chance on, a part is taken to make a request."""
_SHORT, _CLEAR = 2, 0.9


class Guess(NamedTuple):
    """The chance of each ranked intent, best first, and that of a reject."""

    chances: dict[str, float]
    reject: float = 1.0
    trusted: bool = True

    @property
    def chance(self) -> float:
        return next(iter(self.chances.values()), 0.0)

    @property
    def best(self) -> str | None:
        """Even if a reject is likelier."""
        return next(iter(self.chances), None)

    @property
    def intent(self) -> str | None:
        return None if self.reject > self.chance else self.best

    @property
    def likely(self) -> str | None:
        return self.intent if self.chance >= LIKELY else None

    def without(self, intents: Iterable[str]) -> Guess:
        """What these intents had goes to the reject: it says nothing for the others."""
        gone = {intent: self.chances[intent] for intent in intents if intent in self.chances}
        kept = {intent: chance for intent, chance in self.chances.items() if intent not in gone}
        reject = min(self.reject + sum(gone.values()), 1)
        return Guess(kept | dict.fromkeys(gone, 0.0), reject, self.trusted)


@dataclass(frozen=True)
class Part:
    """`text` is as long as the turn, with all that is not in the part blanked, so offsets hold."""

    text: str
    language: str
    classify: Callable[[str], Guess]
    meant: str | None = None
    """What the model reads, where the words alone leave something out."""

    @cached_property
    def tokens(self) -> list[Token]:
        start = len(self.text) - len(self.text.lstrip())
        found = tokenize(self.text.strip(), self.language)
        return [Token(word, start + first, start + last) for word, first, last in found]

    @cached_property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @property
    def span(self) -> tuple[int, int]:
        return (self.tokens[0].start, self.tokens[-1].end) if self.tokens else (0, 0)

    @property
    def said(self) -> str:
        return " ".join(self.text[slice(*self.span)].split())

    @cached_property
    def guess(self) -> Guess:
        return self.classify(self.meant or self.said) if self.tokens else Guess({})

    @cached_property
    def substance(self) -> int:
        """How many of its words are not mere grammar or padding."""
        cues, negation = phrasing_cues(self.language), negation_cues(self.language)
        return sum(
            not (word in cues.dangles or word in negation.determiners or word in negation.light)
            for word in self.trimmed().words
        )

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, words: slice) -> Part:
        kept = self.tokens[words]
        start, end = (kept[0].start, kept[-1].end) if kept else (0, 0)
        return self.without([(0, start), (end, len(self.text))])

    def without(self, spans: Iterable[tuple[int, int]]) -> Part:
        letters = list(self.text)
        for start, end in spans:
            letters[start:end] = " " * (end - start)
        return Part("".join(letters), self.language, self.classify)

    def padding(self, first: int, last: int) -> bool:
        """Whether these words, if any, ask for nothing."""
        found = find_cues(_padding(self.language), self.words[first:last])
        return sum(end - start for _, start, end in found) == last - first

    def trimmed(self) -> Part:
        """Less the greetings and joining words at either end."""
        first, last = 0, len(self)
        padding = [cue[1:] for cue in find_cues(_padding(self.language), self.words)]
        for start, end in padding:
            first = end if start == first else first
        for start, end in reversed(padding):
            last = start if end == last else last
        return self if (first, last) == (0, len(self)) else self[first:last]


class Standing(NamedTuple):
    """What is left of a turn, and the intents that went."""

    part: Part
    declined: tuple[str, ...] = ()
    sure: bool = True


def completed(part: Part, earlier: Part, declined: Iterable[str] = ()) -> Part:
    """A short part may lean on the words before it: "move it", or just "my internet"."""
    if not part.substance:
        return part[:0]
    determiners = negation_cues(part.language).determiners
    thing = next((at for at, word in enumerate(earlier.words) if word in determiners), None)
    if thing is None or part.substance > _SHORT or part.guess.chance >= _CLEAR:
        return part
    if part.words[0] in determiners:
        meant = f"{earlier[:thing].said} {part.said}"
    else:
        meant = f"{part.said} {earlier[thing:].said}"
    readings = part, replace(part, meant=meant)
    return max(readings, key=lambda reading: reading.guess.without(declined).chance)


def negation_cues(language: str) -> NegationCues:
    return language_of(language).get(NegationCues) or NegationCues(frozenset())


def phrasing_cues(language: str) -> PhrasingCues:
    return language_of(language).get(PhrasingCues) or PhrasingCues()


@cache
def _padding(language: str) -> Pattern[str]:
    return compile_cues(padding=phrasing_cues(language).padding)
