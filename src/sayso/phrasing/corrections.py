"""A caller who takes a request back: "cancel, no wait, move my appointment"."""

from collections.abc import Callable, Iterator
from functools import cache
from re import Pattern
from typing import NamedTuple

from sayso.phrasing.parts import Part, Standing, completed, phrasing_cues
from sayso.values.negation import compile_cues, find_cues

_MOST_READ = 4
_OWN_WORDS = 3
"""With so many words of substance, what follows a correction stands alone, understood or not."""
_SURE = 0.7


class Repair(NamedTuple):
    """A run of cues, `words[first:last]`."""

    first: int
    last: int
    kinds: list[str]

    @property
    def clear(self) -> bool:
        return self.kinds != ["hesitates"]


def after_corrections(turn: Part, without_values: Callable[[Part], Part]) -> Standing:
    """What follows the last correction of a request. That of a value is left to the slots.

    `without_values` blanks the words of a part that give a value.
    """
    repairs = list(find_repairs(turn))
    standing, opening = Standing(turn, sure=len(repairs) <= _MOST_READ), 0
    repairs = repairs[-_MOST_READ:]
    for index, repair in enumerate(repairs):
        before = turn[opening : repair.first].trimmed()
        closing = repairs[index + 1].first if index + 1 < len(repairs) else len(turn)
        after = turn[repair.last : closing].trimmed()
        if not before.substance:
            continue
        replaces, sure = _replaces(before, repair, after, without_values(after))
        if not replaces:
            standing = standing._replace(sure=standing.sure and sure)
            continue
        opening = repair.last
        rest = completed(turn[opening:].trimmed(), before)
        standing = Standing(rest, (*standing.declined, *filter(None, [before.guess.intent])), sure)
    return standing


def _replaces(before: Part, repair: Repair, after: Part, bare: Part) -> tuple[bool, bool]:
    """Whether `after` replaces the request, and whether that is sure. It is `bare` of values."""
    if not bare.substance:
        if len(bare) < len(after):
            return False, True
        # "Sorry" often ends a turn, but "no wait" does not.
        withdrawn = "retracts" in repair.kinds or (len(repair.kinds) > 1 and not after.substance)
        return withdrawn, withdrawn or not repair.clear
    old, new = before.guess, after.guess
    if not repair.clear:
        changed = bool(old.likely and new.likely and new.intent != old.intent and bare.guess.likely)
        return changed and new.chance >= _SURE, not changed
    if bare.substance >= _OWN_WORDS or (bare.guess.likely and new.likely):
        return new.intent != old.intent or len(bare) == len(after), True
    if len(bare) < len(after):
        return False, completed(after, before).guess.intent in (old.intent, None)
    return bool(completed(after, before).guess.intent), False


def corrects_value(part: Part, without_values: Callable[[Part], Part]) -> bool:
    """Whether the part says no more than "no, the 4th" does."""
    repair = next(find_repairs(part), None)
    if repair is None or repair.first:
        return False
    return not without_values(part[repair.last :].trimmed()).substance


def find_repairs(turn: Part) -> Iterator[Repair]:
    run = None
    for kind, first, last in find_cues(_pattern(turn.language), turn.words):
        if kind == "harmless":
            continue
        if run and not turn.padding(run.last, first):
            yield run
            run = None
        run = Repair(run.first, last, [*run.kinds, kind]) if run else Repair(first, last, [kind])
    if run:
        yield run


@cache
def _pattern(language: str) -> Pattern[str]:
    kinds = "retracts", "harmless", "repairs", "hesitates"
    return compile_cues(**{kind: getattr(phrasing_cues(language), kind) for kind in kinds})
