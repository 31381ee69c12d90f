"""Finds e-mail addresses, written or spoken."""

import re
from collections.abc import Iterator, Sequence

from sayso.features.tokens import Token, tokenize
from sayso.lang import DEFAULT_LANGUAGE
from sayso.masking.digits import has_number
from sayso.masking.masks import Span
from sayso.masking.vocabulary import fold, pattern
from sayso.values import find_spoken

_WRITTEN = re.compile(r"(?<![\w.+%'-])[\w.+%'-]++@[\w-]++(?:\.[\w-]++)*")
_MARK = "<dots>|<address_marks>"
_LONGEST = 40  # words on either side, as when an address is spelled out
_LOOSE_WORDS = 3  # that no dot joins, as in "mary ann smith at"


def find_addresses(text: str, language: str) -> list[Span]:
    """The parts to mask. A spoken "at" or "dot" is not among them."""
    spans = [found.span() for found in _WRITTEN.finditer(text)] if "@" in text else []
    if pattern(r"@|\.[a-z]{2}|\b(?:<dots>|<providers>)\b").search(fold(text)):
        signs = (Token("@", *sign.span()) for sign in re.finditer("@", text))
        tokens = sorted({*tokenize(text, None), *signs}, key=lambda token: token.start)
        for at in _at_signs(text, tokens):
            if (last := _domain_end(text, tokens, at)) and (first := _start(text, tokens, at)) < at:
                parts = (*tokens[first:at], *tokens[at + 1 : last + 1])
                spans += [(t.start, t.end) for t in parts if not pattern(_MARK).fullmatch(t.word)]
        # What could be given as a value must go too, however far its words reach.
        tokens = tokenize(text, language)
        for match in find_spoken("email", text, tokens, language):
            spans += parts_in(text, (tokens[match.first].start, tokens[match.last - 1].end))
    return spans


def parts_in(text: str, address: Span) -> list[Span]:
    """The words of an address, less its signs, which keep its shape for training."""
    start, end = address
    written, sign = "@" in text[start:end], pattern(f"{_MARK}|<at_signs>")
    tokens = tokenize(text[start:end], None)
    return [
        (start + t.start, start + t.end) for t in tokens if written or not sign.fullmatch(t.word)
    ]


def _at_signs(text: str, tokens: Sequence[Token]) -> Iterator[int]:
    """Those of written addresses are passed over: nothing is unsure about their ends."""
    for at, token in enumerate(tokens):
        written = " " not in text[max(token.start - 1, 0) : token.end + 1]
        if pattern("<at_signs>").fullmatch(token.word) or (token.word == "@" and not written):
            yield at


def _joins(text: str, tokens: Sequence[Token], at: int) -> bool:
    """Whether a sign, written or said, ties this word to the one before."""
    left, right = tokens[at - 1], tokens[at]
    marked = any(pattern(_MARK).fullmatch(token.word) for token in (left, right))
    return marked or text[left.end : right.start] in (".", "_", "-", "+")


def _is_spelled(token: Token) -> bool:
    return len(token.word) == 1 or token.word.isdigit()


def _domain_end(text: str, tokens: Sequence[Token], sign: int) -> int | None:
    last, loose = None, 0
    for at in range(sign + 1, min(sign + _LONGEST, len(tokens))):
        word, before = tokens[at].word, tokens[at - 1]
        if not _joins(text, tokens, at):
            loose += not _is_spelled(tokens[at])
            if last or loose > _LOOSE_WORDS or pattern("<at_signs>").fullmatch(word):
                break
        dotted = (
            pattern("<dots>").fullmatch(before.word) or text[before.end : tokens[at].start] == "."
        )
        # After a "point" there may as well be decimals, or the rest of a sentence.
        sure = pattern("(?!<decimal_points>)<dots>").fullmatch(before.word)
        ends = sure or (dotted and pattern("<domains>|[a-z]{2}").fullmatch(word))
        spelled = dotted and pattern("<domains>|[a-z]{2}").fullmatch(_letters(tokens[at : at + 4]))
        if spelled and at > sign + 1:
            return at + len(spelled[0]) - 1
        if (ends and at > sign + 1) or pattern("<providers>").fullmatch(word):
            last = at
    return last


def _letters(tokens: Sequence[Token]) -> str:
    """The first few, as far as they are single letters: "c o m"."""
    sizes = [len(token.word) == 1 for token in tokens]
    return "".join(token.word for token in tokens[: [*sizes, False].index(False)])


def _start(text: str, tokens: Sequence[Token], sign: int) -> int:
    first, loose = sign, 0
    while first > max(sign - _LONGEST, 0):
        token = tokens[first - 1]
        if first == sign or not _joins(text, tokens, first):
            elided = text[token.start - 1 : token.start] in ("'", "’")
            spelled = _is_spelled(token) and _is_spelled(tokens[first]) and not elided
            leads = pattern("<before_address>").fullmatch(token.word)
            # A lone letter may be a word or the end of a name that is spelled out.
            lone = first == sign and len(token.word) == 1 and not elided
            loose += not (_is_spelled(token) or has_number(token.word, DEFAULT_LANGUAGE))
            if (leads and not (spelled or lone)) or loose > _LOOSE_WORDS:
                break
        first -= 1
    return first
