"""One turn's words or keys, as far as they can be read without knowing what was asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from sayso.features.tokens import Token, tokenize
from sayso.lang import language_of
from sayso.lang.phrases import WordSet
from sayso.lang.phrasing import PhrasingCues
from sayso.parse import Parse
from sayso.utterance import Slot, Utterance
from sayso.values.negation import compile_cues, find_cues
from sayso.values.replies import ReplyAnswer, split_reply
from sayso.values.reply_patterns import reads_replies

REQUEST_WORDS: Final = 3
"""Beside its values, a turn needs this many to be about something else."""
_ANSWER_KEYS: dict[str, ReplyAnswer] = {"1": "yes", "2": "no"}
_NOTHING = Parse(None, 1, "reject", ())


@dataclass(frozen=True)
class HeardTurn:
    row: Utterance
    language: str
    key: str = ""
    parse: Parse = _NOTHING
    alone: bool = False
    """The turn is nothing but its act, or a yes or no with a word or two."""

    @cached_property
    def tokens(self) -> Sequence[Token]:
        return tokenize(self.row.text, self.language)

    @property
    def is_silent(self) -> bool:
        return not (self.key or self.row.text.strip())

    @property
    def is_padding(self) -> bool:
        """Such as a bare "hello"."""
        words = [token.word for token in self.tokens]
        found = find_cues(compile_cues(padding=self._cues.padding), words)
        return sum(last - first for _, first, last in found) == len(words)

    @property
    def answer(self) -> ReplyAnswer:
        """The yes of "sure, hold on" is none yet."""
        answer = self._reply[0]
        return "unclear" if answer == "yes" and self.parse.act in ("wait", "repeat") else answer

    @property
    def after_answer(self) -> int:
        """Where the words begin that follow a yes or no."""
        return self._reply[1]

    @property
    def rest(self) -> str:
        return self.row.text[self.after_answer :].strip()

    def has(self, words: WordSet, start: int = 0) -> bool:
        return any(token.word in words and token.start >= start for token in self.tokens)

    def words_beside(self, values: Sequence[Slot]) -> int:
        spans = [range(slot.start or 0, slot.end or 0) for slot in values]
        return sum(all(token.start not in span for span in spans) for token in self.tokens)

    def addition(self) -> Utterance | None:
        """What follows the answer in "Friday, and where can I park"."""
        joining = self._cues.joins | self._cues.adds
        for token in self.tokens[1:-REQUEST_WORDS]:
            if token.word in joining:
                return replace(self.row, text=self.row.text[token.start :], nbest=(), state=None)
        return None

    @cached_property
    def _reply(self) -> tuple[ReplyAnswer, int]:
        if self.key or not reads_replies(self.language):
            return _ANSWER_KEYS.get(self.key, "unclear"), 0
        return split_reply(self.row.text, self.language)

    @property
    def _cues(self) -> PhrasingCues:
        return language_of(self.language).get(PhrasingCues) or PhrasingCues()
