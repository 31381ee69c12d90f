"""The first step of a parse and of a training: the numbers in every text are spelled out."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import Literal, cast

from sayso.features.numerals import Offsets, Spelled, spell, spell_many
from sayso.utterance import Hypothesis, Utterance

type Numerals = Literal["words", "as written"]
"""The form in which a model has learnt numbers."""


class Normalised:
    """The texts of one job as a model reads them, by the text as it was written.

    The rules, the classifiers and the slot tagger all look their texts up here.
    """

    def __init__(self, language: str, numerals: Numerals) -> None:
        self.language, self._numerals = language, numerals
        self._changed: dict[str, str] = {}
        self._spellings: dict[tuple[str, tuple[Offsets, ...]], Spelled] = {}

    def add(self, items: Sequence[str] | Sequence[Utterance]) -> None:
        """Normalise texts, or the texts, hypotheses and transcripts of rows."""
        if self._numerals == "as written":
            return
        written = _texts_in(items)
        if self._changed:
            written = list(filterfalse(self.changes, written))
        self._changed |= spell_many(written, self.language)

    def changes(self, written: str) -> bool:
        return written in self._changed

    def text(self, written: str) -> str:
        return self._changed.get(written, written)

    def texts(self, written: Sequence[str]) -> Sequence[str]:
        return (
            list(map(self._changed.get, written, written, strict=True))
            if self._changed
            else written
        )

    def nbest(self, written: tuple[Hypothesis, ...]) -> tuple[Hypothesis, ...]:
        if not (written and self._changed and any(self.changes(h.text) for h in written)):
            return written
        return tuple(Hypothesis(self.text(h.text), h.score) for h in written)

    def with_offsets(self, written: str, kept: tuple[Offsets, ...] = ()) -> Spelled:
        """The text, with the offsets that lead back to `written`. Digits within `kept` stay.

        Offsets are worked out when first asked for, since only slots need them.
        """
        if not self.changes(written):
            return Spelled(written)
        if (written, kept) not in self._spellings:
            self._spellings[written, kept] = spell(written, self.language, kept)
        return self._spellings[written, kept]


def normalise(
    items: Sequence[str] | Sequence[Utterance], language: str, numerals: Numerals = "words"
) -> Normalised:
    normalised = Normalised(language, numerals)
    normalised.add(items)
    return normalised


def _texts_in(items: Sequence[str] | Sequence[Utterance]) -> Sequence[str]:
    if not items or isinstance(items[0], str):
        return cast(Sequence[str], items)
    rows = cast(Sequence[Utterance], items)
    texts = [row.text for row in rows]
    texts += [hypothesis.text for row in rows for hypothesis in row.nbest]
    return texts + [row.transcript for row in rows if row.transcript]
