"""The requests that a turn leaves standing, and those that it rules out."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.tokens import Tokens, tokenize_many
from sayso.phrasing.corrections import after_corrections, corrects_value
from sayso.phrasing.cuts import CutFinder, Scan
from sayso.phrasing.parts import Guess, Part
from sayso.phrasing.refusals import after_refusals
from sayso.phrasing.splitting import Glance, Split, beside_another, splits
from sayso.phrasing.usage import Usage

MOST_REQUESTS = 5
_SPLIT, _CERTAIN = 0.5, 1.8
"""The log odds of two requests from which a turn is cut, and from which it may be accepted."""
_PLAIN_REQUEST = 0.9
_PLAIN_CUT = 3.0
"""Where the words alone make a cut this likely, a turn is not accepted as one request."""


class Phrasing(NamedTuple):
    requests: list[tuple[Part, Guess]]
    """In the order said. A turn that asks for nothing has one, which is a reject."""
    declined: tuple[str, ...]
    sure: bool
    """False if something may have been missed, so that the turn must not be accepted."""


class Phraser:
    """It needs only a model's examples, as `texts` and their `classes` among the `intents`."""

    def __init__(
        self,
        texts: list[str],
        classes: Array,
        intents: Sequence[str],
        language: str,
        glance: Glance | None = None,
    ) -> None:
        self._finder = CutFinder.fit(texts, classes, max(len(intents), 1), language)
        self.lengths = dict(zip(intents, self._finder.lengths.tolist(), strict=False))
        indexes = {intent: index for index, intent in enumerate(intents)}

        @cache
        def usage_of(intent: str) -> Usage:
            own = np.flatnonzero(classes == indexes.get(intent, -1)).tolist()
            return Usage.of([texts[position] for position in own], language)

        self._usage_of, self._splits, self._glance = usage_of, bool(texts), glance

    def warm_up(self, language: str) -> None:
        """Compile the language's cues now, so that no turn waits for that."""
        silence = Part("", language, lambda _: Guess({}))
        after_refusals(after_corrections(silence, Part.trimmed).part.trimmed(), self._usage_of)

    def worth_reading(self, tokens: Tokens, chances: Array) -> list[int]:
        """The texts that may deny, correct or join requests. Most do not."""
        return self._finder.scan(tokens, chances).worth_reading.nonzero()[0].tolist()

    def scan(self, part: Part) -> Scan:
        tokens = tokenize_many([part.said], part.language)
        return self._finder.scan(tokens, np.array([[part.guess.chance]]))

    def read(
        self, turn: Part, without_values: Callable[[Part], Part], spelled: Sequence[str]
    ) -> Phrasing | None:
        """None if the turn is to be read whole. `spelled` has its words as examples hold them."""
        if turn.guess.intent and tuple(spelled) in self._usage_of(turn.guess.intent).wordings:
            return None  # a label is the last word on its own sentence
        standing, declined, sure = after_corrections(turn, without_values)
        pending, parts = [standing], list[Part]()
        while pending:
            part, refused, clear = after_refusals(pending.pop(), self._usage_of)
            declined, sure = declined + refused, sure and clear
            scan = self.scan(part)
            found = splits(part, scan, self.lengths, self._glance) if self._splits else ()
            split = max(found, key=lambda split: split.odds, default=None)
            if split and split.odds > _SPLIT and corrects_value(split.right, without_values):
                split = None
            room = len(parts) + len(pending) + 2 <= MOST_REQUESTS
            if split and split.odds > _SPLIT and room and _adds(split, part):
                # If there may be just one request, the one that the whole makes comes first.
                swap = split.odds <= _CERTAIN and split.right.guess.intent == part.guess.intent
                pending += [split.left, split.right] if swap else [split.right, split.left]
                sure &= split.odds > _CERTAIN
            else:
                parts.append(part)
                sure &= not (split and split.doubts) and not any(scan.odds >= _PLAIN_CUT)
        by_certain_rule = turn.guess.chance == 1 and turn.guess.best not in declined
        if by_certain_rule or (parts[0] is turn and sure and not declined):
            return None
        return _settled(turn, parts, declined, sure)


def _adds(split: Split, whole: Part) -> bool:
    """Whether the sides say more than the whole, which most often is all that was meant."""
    guesses = [beside_another(side.guess) for side in (split.left, split.right)]
    intents, certain = [guess.intent for guess in guesses], split.odds > _CERTAIN
    if all(intents):
        return certain or whole.guess.likely in (None, *intents)
    # Some stretch of a long turn that is out of scope often looks like a request.
    return certain and not whole.guess.likely and max(g.chance for g in guesses) >= _PLAIN_REQUEST


def _settled(turn: Part, parts: list[Part], declined: tuple[str, ...], sure: bool) -> Phrasing:
    guesses = [beside_another(part.guess) if len(parts) > 1 else part.guess for part in parts]
    # A request that is plainly made again is not declined: "pay ten, no wait, pay my whole bill".
    renewed = {guess.likely for guess in guesses}
    declined = tuple(intent for intent in dict.fromkeys(declined) if intent not in renewed)
    read = [(part, guess.without(declined)) for part, guess in zip(parts, guesses, strict=True)]
    requests = [(part, guess) for part, guess in read if guess.intent]
    missed = any(part and not guess.intent for part, guess in read)
    if not any(parts):  # With no words left, the ranking is that of the words that went.
        rest = turn.guess.without([*declined, *filter(None, [turn.guess.best])])
        read = [(parts[0], rest._replace(reject=max(rest.reject, 1 - rest.chance)))]
    return Phrasing(requests or read[:1], declined, sure and not missed)
