"""Decides which of a text's numbers must go: all but the short and the plainly harmless."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from sayso.masking import ordinary
from sayso.masking.digits import DigitGroup, DigitRun, plain, read_runs
from sayso.masking.masks import Span, overlaps
from sayso.masking.vocabulary import NameCues, fold, pattern

SECRET_DIGITS = 4
PHONE_DIGITS = 7
_CUED_DIGITS, _ASKED_DIGITS = 3, 2
_DATE_DIGITS = 8
_WIDEST_GAP = 3  # words within one number
_CUE_BEFORE, _CUE_AFTER = 10, 5  # words between "PIN" and the number


class NumberContext(NamedTuple):
    """What is known of a text's numbers, apart from its words."""

    asked: NameCues = NameCues()
    public: frozenset[str] = frozenset()
    harmless: Sequence[Span] = ()
    """Labelled as a date, time, year or amount."""
    secret: Sequence[Span] = ()


class _Number(NamedTuple):
    run: DigitRun
    unsure: int
    """How many of its digits are in nothing that is a date, time or amount by its very form."""
    unexplained: int
    """How many of those the context does not explain either."""


class TextNumbers:
    """The numbers of one text. `hidden` holds the positions of those to mask."""

    def __init__(self, text: str, language: str, context: NumberContext) -> None:
        self.runs, self._rest = read_runs(text, language)
        self.hidden: set[int] = set()
        if not self.runs:
            return
        self._text = text
        self._numbers = _explained(text, self.runs, context)
        self.hidden = {at for at, run in enumerate(self.runs) if overlaps(run.span, context.secret)}
        for positions in self._joined():
            if self._is_secret(positions, context.asked.secret):
                self.hidden.update(positions)
        if self.hidden:  # the rest of a number may come after any words at all
            sizes = enumerate(number.unexplained for number in self._numbers)
            self.hidden.update(at for at, size in sizes if size >= _CUED_DIGITS)

    def clear(self) -> set[str]:
        return {run.digits for at, run in enumerate(self.runs) if at not in self.hidden}

    def keep_only(self, harmless: set[str]) -> None:
        for at, run in enumerate(self.runs):
            if run.digits not in harmless and self._numbers[at].unsure:
                self.hidden.add(at)

    def spans(self) -> list[Span]:
        """The few words between two hidden runs go too, since they may be misheard digits."""
        spans: list[Span] = []
        for at in sorted(self.hidden):
            gap, (start, end) = self.runs[at].before, self.runs[at].span
            near = len(gap) <= _WIDEST_GAP or _only_links(gap)
            if at - 1 in self.hidden and near and not _has_cue(gap):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def is_announced(self, at: int) -> bool:
        """Whether the words around a run call it a PIN, a code or the like."""
        return self._is_cued(range(at, at + 1)) or self._is_named(range(at, at + 1))

    def _joined(self) -> Iterator[range]:
        """The positions of the runs that make up each number."""
        numbers, first = self._numbers, 0
        for at in range(1, len(numbers) + 1):
            if at == len(numbers) or not _continues(numbers[at - 1], numbers[at], self._text):
                yield range(first, at)
                first = at

    def _is_secret(self, positions: range, asked: bool) -> bool:
        numbers = self._numbers[positions.start : positions.stop]
        digits = sum(len(number.run.digits) for number in numbers)
        if asked and digits >= _ASKED_DIGITS:
            return True
        if sum(number.unexplained for number in numbers) >= SECRET_DIGITS:
            return True
        if digits < _CUED_DIGITS:
            return False
        # A recogniser may write a PIN as a time, and an account number may look like an amount.
        unsure = any(number.unsure for number in numbers)
        held = digits >= SECRET_DIGITS and self._follows(positions, "<holders>(?: <copulas>)+")
        return (unsure and (held or self._is_cued(positions))) or self._is_named(positions, digits)

    def _after(self, positions: range) -> Sequence[str]:
        following = (
            self.runs[positions.stop].before if positions.stop < len(self.runs) else self._rest
        )
        return following[:_CUE_AFTER]

    def _is_cued(self, positions: range) -> bool:
        # Earlier numbers count as words, for "my 4 digit PIN was 1234 and is now 5678".
        earlier = self.runs[max(positions[0] - _CUE_BEFORE, 0) : positions[0] + 1]
        before = list(chain.from_iterable([*r.before[-_CUE_BEFORE:], r.digits] for r in earlier))
        return _has_cue(before[-_CUE_BEFORE - 1 :]) or _has_cue(self._after(positions))

    def _follows(self, positions: range, words: str) -> bool:
        before = " ".join(self.runs[positions[0]].before[-_CUE_BEFORE:])
        return pattern(rf"\b{words}$").search(before) is not None

    def _is_named(self, positions: range, digits: int = SECRET_DIGITS) -> bool:
        name = "(?:<secrets>|<labels>)" if digits >= SECRET_DIGITS else "<secrets>"
        after = " ".join(self._after(positions))
        return bool(
            self._follows(positions, f"{name}(?: <copulas>)*")
            or pattern(rf"(?:<copulas> )+(?:<possessives> )*{name}\b").match(after)
        )


def _explained(text: str, runs: Sequence[DigitRun], context: NumberContext) -> list[_Number]:
    groups = [group for run in runs for group in run.groups]
    if sum(len(group.digits) for group in groups) < _CUED_DIGITS:
        return [_Number(run, len(run.digits), len(run.digits)) for run in runs]
    line, spans = _in_digits(plain(text), groups)
    evident = _covered(spans, ordinary.evident(line))
    likely = (
        evident if all(evident) else _covered(spans, ordinary.likely(line, context.asked.kinds))
    )
    numbers, at = [], 0
    for run in runs:
        unsure = unexplained = 0
        known = run.digits in context.public or _is_round_in_words(text, run)
        known |= len(run.digits) <= _DATE_DIGITS and overlaps(run.span, context.harmless)
        for group in run.groups:
            if not evident[at]:
                unsure += len(group.digits)
                if not (known or likely[at] or group.digits in context.public):
                    unexplained += len(group.digits)
            at += 1
        numbers.append(_Number(run, unsure, unexplained))
    return numbers


def _is_round_in_words(text: str, run: DigitRun) -> bool:
    """Nobody dictates a code as "two thousand five hundred"."""
    return len(run.groups) == 1 and run.digits.endswith("00") and text[run.span[1] - 1].isalpha()


def _in_digits(text: str, groups: Sequence[DigitGroup]) -> tuple[str, list[Span]]:
    """The folded text with each group in digits, and where the groups are in it."""
    parts, spans, size, done = [], [], 0, 0
    for group in groups:
        gap = fold(text[done : group.start])
        parts += [gap, group.digits]
        spans.append((size + len(gap), size := size + len(gap) + len(group.digits)))
        done = group.end
    return "".join([*parts, fold(text[done:])]), spans


def _covered(spans: Sequence[Span], found: Iterable[Span]) -> list[bool]:
    covered = bytearray(spans[-1][1])
    for start, end in found:
        covered[start:end] = b"\1" * len(covered[start:end])
    return [all(covered[start:end]) for start, end in spans]


def _has_cue(words: Sequence[str]) -> bool:
    return pattern(r"\b<secrets>\b").search(" ".join(words)) is not None


def _only_links(words: Sequence[str]) -> bool:
    # Single letters link too, as in an IBAN.
    return not pattern(r"\b(?:<links>|[b-z])\b").sub("", " ".join(words)).strip()


def _continues(left: _Number, right: _Number, text: str) -> bool:
    gap, sizes = right.run.before, (left.unsure, right.unsure)
    if pattern("<hour_marks>").fullmatch(" ".join(gap)):
        return True
    if not all(sizes):
        return False
    if text[left.run.span[1] : right.run.span[0]].isalpha():  # one code, as in AB12CD34
        return True
    if _only_links(gap):
        opener = "".join(left.run.before[-1:])
        return not (pattern("<range_openers>").fullmatch(opener) and max(sizes) <= SECRET_DIGITS)
    dictated = sum(len(n.run.groups) >= 3 or n.unsure >= PHONE_DIGITS for n in (left, right))
    if len(gap) > 1:
        return dictated == 2 and len(gap) <= _WIDEST_GAP
    if pattern("<prepositions>").fullmatch(gap[0]):
        # "one one to one" is four digits, but "50 to 5551234" is two numbers.
        single = len(left.run.groups[-1].digits) == len(right.run.groups[0].digits) == 1
        return dictated == 2 or (single and len(left.run.groups) + len(right.run.groups) > 2)
    return dictated > 0 or min(sizes) >= _CUED_DIGITS
