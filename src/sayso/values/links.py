"""Where two values may stand side by side: in a range, a choice or a correction."""

from collections.abc import Iterator
from typing import NamedTuple

from sayso.values.cues import cues_of
from sayso.values.numbers import ordinals, starts_number
from sayso.values.readings import ValueReading
from sayso.values.words import Relation, Words, of_text

_LONGEST_CORRECTION = 7
_MOST_FILLERS = 2


class Link(NamedTuple):
    """The words from `start` to `end`, of which a dash or a comma has none."""

    start: int
    end: int
    relation: Relation
    needs_lead: bool = False
    """It is a link only after a word such as "between"."""
    is_loose: bool = False
    """It joins things of any kind, so that it makes no value of a bare number."""


def links_at(words: Words, at: int) -> Iterator[Link]:
    """The links that start here, the surest first."""
    table = words.grammar.links
    relation = Relation.CHOICE if at > _first_change(words) else Relation.RANGE
    if words.gap(at).strip() in ("-", "–"):
        yield Link(at, at, Relation.RANGE)
    if end := table.ranges.after(words, at):
        yield Link(at, end, relation, needs_lead=True)
        yield Link(at, end, relation)
    if end := table.led_ranges.after(words, at):
        yield Link(at, end, relation, needs_lead=True)
    if end := table.choices.after(words, at):
        yield Link(at, end, Relation.CHOICE)
    cues = cues_of(words.language)
    if cues and not cues.triggers.isdisjoint(words.words[at : at + 2]):
        for end in range(at + 1, min(at + _LONGEST_CORRECTION, len(words) - 1) + 1):
            if cues.corrects.search(" ".join(["", *words.words[at:end], ""])):
                yield Link(at, end, Relation.CORRECTION)
    if (end := table.lists.after(words, at)) or "," in words.gap(at):
        yield Link(at, end or at, Relation.CHOICE, is_loose=True)


@of_text
def links_in(words: Words) -> list[Link]:
    return [link for at in range(1, len(words)) for link in links_at(words, at)]


@of_text
def _first_change(words: Words) -> int:
    changes = words.grammar.links.changes
    return next((at for at, word in enumerate(words.words) if word in changes), len(words))


def past_fillers(words: Words, at: int) -> list[int]:
    """This position, and those after the small words that follow it."""
    positions = [at]
    while len(positions) <= _MOST_FILLERS and (at := words.grammar.links.fillers.after(words, at)):
        positions.append(at)
    return positions


def opens_range(words: Words, at: int) -> bool:
    """Whether a word such as "from" leads the value that starts here."""
    table = words.grammar.links
    return any(
        table.range_leads.ends(words, end) and not table.count_leads.ends(words, end)
        for end in range(max(at - _MOST_FILLERS, 0), at + 1)
        if at in past_fillers(words, end)
    )


def is_led(words: Words, first: ValueReading) -> bool:
    """The lead may be inside the value: "Friday from nine"."""
    return any(opens_range(words, at) for at in range(first.start, first.end))


def _looks_like_day(words: Words, value: ValueReading) -> bool:
    """Even alone, as "the fourth" does."""
    table = words.grammar.dates
    has_article = table.the.after(words, value.start) or words[value.start - 1] in table.day_marks
    return bool(has_article or ordinals(words, value.start))


def may_lead(words: Words, link: Link, bare: ValueReading, second: ValueReading) -> bool:
    """Whether the link makes a value of the words before it, which are none on their own."""
    if link.needs_lead or _looks_like_day(words, bare):
        return True
    if link.is_loose or not _are_parallel(words, link, bare, second):
        return False
    # "For two to three hours" is a range, and "for two to the fifth of June" is none.
    counts = words.grammar.links.count_leads.ends(words, bare.start)
    return not (counts and _looks_like_day(words, second))


def may_follow(words: Words, link: Link, first: ValueReading, bare: ValueReading) -> bool:
    """The same, for the words after it."""
    if link.needs_lead or _looks_like_day(words, bare):
        return True
    is_alike = not starts_number(words, bare.start) or any(
        starts_number(words, at) for at in range(first.start, first.end)
    )
    # "Send fifty dollars to 4471" has one sum.
    is_to = link.end > link.start and words.grammar.links.ranges.after(words, link.start)
    return is_alike and not (link.is_loose or is_to) and _are_parallel(words, link, first, bare)


def _are_parallel(words: Words, link: Link, first: ValueReading, second: ValueReading) -> bool:
    """In "at seven, no, for two", the second does not take the place of the first."""
    is_filler = words.grammar.links.fillers.ends(words, second.start)
    repeats = words[second.start - 1] in words.words[max(first.start - 2, 0) : first.end]
    return link.relation is Relation.RANGE or not is_filler or repeats
