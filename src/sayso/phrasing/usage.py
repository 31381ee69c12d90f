"""How an intent's own examples use negation. What they deny is no refusal of that intent."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sayso.features.tokens import Token, tokenize
from sayso.phrasing.parts import negation_cues
from sayso.values.negation import Denial, find_denials, find_stated, stem

_MOST_READ = 300
_OFTEN = 0.3


class Usage(NamedTuple):
    """Words are given by their stems."""

    wordings: frozenset[tuple[str, ...]]
    """Each example's words, whole."""
    words: frozenset[str]
    refused: frozenset[str]
    """The main words of what the examples refuse."""
    negated: frozenset[str]
    """Those of what they say is not so."""
    stated: dict[str, float]
    """Those of the facts that they report, each with the share of the examples that do."""
    complains: bool
    """The examples often say that something is not so, as those of a fault do."""
    undoes: bool
    """They often ask to be rid of something, as those of a cancellation do."""

    @classmethod
    def of(cls, examples: Sequence[str], language: str) -> Usage:
        wordings = frozenset(tuple(t.word for t in tokenize(text, language)) for text in examples)
        words = frozenset(stem(word, language) for word in set[str]().union(*wordings))
        examples = examples[:_MOST_READ]
        refused, negated, stated = set[str](), set[str](), Counter[str]()
        complaints = undoings = 0
        for text in examples:
            tokens = tokenize(text, language)
            denials = find_denials(text, tokens, language)
            for denial in denials:
                found = refused if denial.kind == "refuses" else negated
                found.add(head_of(denial, tokens, language))
            denied = {at for denial in denials for at in range(denial.first, denial.last)}
            facts = set(find_stated(text, tokens, language)) - denied
            stated.update({stem(tokens[at].word, language) for at in facts})
            kinds = {denial.kind == "refuses" for denial in denials}
            complaints += False in kinds
            undoings += True in kinds or undoes([token.word for token in tokens], language)
        often = max(_OFTEN * len(examples), 1)
        shares = {word: count / len(examples) for word, count in stated.items()}
        heads = frozenset(refused), frozenset(negated), shares
        return cls(wordings, words, *heads, complaints >= often, undoings >= often)


def head_of(denial: Denial, tokens: Sequence[Token], language: str) -> str:
    """The stem of the main word that is denied; empty if there is none."""
    return "" if denial.head is None else stem(tokens[denial.head].word, language)


def undoes(words: Sequence[str], language: str) -> bool:
    return any(stem(word, language) in _undoing(language) for word in words)


@cache
def _undoing(language: str) -> frozenset[str]:
    return frozenset(stem(word, language) for word in negation_cues(language).undoing)
