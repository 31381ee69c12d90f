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
from sayso.values.replies import Reply, read_reply
from sayso.values.reply_patterns import reads_replies

REQUEST_WORDS: Final = 3
"""Beside its values, a turn needs this many to be about something else."""
_ANSWER_KEYS = {"1": Reply("yes"), "2": Reply("no")}
_NOTHING = Parse(None, 1, "reject", ())


@dataclass(frozen=True)
class Heard:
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

    @cached_property
    def reply(self) -> Reply:
        """The yes of "sure, hold on" is none yet."""
        if self.key or not reads_replies(self.language):
            return _ANSWER_KEYS.get(self.key, Reply("unclear"))
        reply = read_reply(self.row.text, self.language)
        put_off = reply.answer == "yes" and self.parse.act in ("wait", "repeat")
        return Reply("unclear") if put_off else reply

    def has(self, words: WordSet) -> bool:
        return any(token.word in words for token in self.tokens)

    def words_beside(self, values: Sequence[Slot]) -> int:
        spans = [range(slot.start or 0, slot.end or 0) for slot in values]
        return sum(all(token.start not in span for span in spans) for token in self.tokens)

    def addition(self) -> Utterance | None:
        """What follows the answer in "Friday, and where can I park"."""
        cues = language_of(self.language).get(PhrasingCues) or PhrasingCues()
        joining = cues.joins | cues.adds
        for token in self.tokens[1:-REQUEST_WORDS]:
            if token.word in joining:
                return replace(self.row, text=self.row.text[token.start :], nbest=(), state=None)
        return None
