"""Made-up digits, dates and words in the place of masks, so that a model learns their shape.

A stand-in is drawn from the masked text alone, so it can tell nothing of what was said.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from random import Random

from sayso.features.numerals import spell, spell_digits
from sayso.lang import DEFAULT_LANGUAGE, language_of
from sayso.lang.masking import MaskingWords
from sayso.masking.births import speaks_of_birth
from sayso.masking.masks import DIGIT, LETTER, Span, has_mask, overlaps, versions_of
from sayso.masking.vocabulary import cues_in
from sayso.utterance import Slot, Utterance

_VARIANTS = 16
"""Rows with the same masked text had different secrets, so they take turns among this many."""
_LONGEST_WRITTEN = 16  # a longer mask with no space in it was said in words
_TRIES = 60
_NUMBER = re.compile(r"#(?:[ .,/:()-]{0,3}#)+")
_WORD = re.compile(f"{LETTER}+")
_VALUE = re.compile(rf"[#{LETTER}](?:[^\w#{LETTER}]{{0,3}}[#{LETTER}])+")
_WRITTEN_DATE = re.compile(r"(?:##?[^#]){2}(?:##){1,2}|####(?:[^#]##){2}|####")


def with_stand_ins(rows: Iterable[Utterance], language: str) -> list[Utterance]:
    """Rows with no mask come back as they are. Spans hold, since every length stays."""
    seen: Counter[str] = Counter()
    filled = []
    for row in rows:
        if any(map(has_mask, versions_of(row))):
            filled.append(_filled(row, language, seen[row.text] % _VARIANTS))
            seen[row.text] += 1
        else:
            filled.append(row)
    return filled


def _filled(row: Utterance, language: str, variant: int) -> Utterance:
    names = (row.state or "", *(slot.name for slot in (*(row.slots or ()), *row.feedback_slots)))
    birth = speaks_of_birth(row.text) or any(cues_in(name).birth for name in names)

    def fill(masked: str) -> str:
        # One seed for all versions of a turn, so that they agree wherever their masks do.
        random = Random(f"{variant} {row.text}")
        text = _NUMBER.sub(lambda found: _number(found[0], language, random, birth), masked)
        return _WORD.sub(lambda found: _word(len(found[0]), random), text)

    return replace(
        row.with_feedback_slots(partial(_unvalued, masked=row.text)),
        text=fill(row.text),
        transcript=row.transcript and fill(row.transcript),
        nbest=tuple(replace(entry, text=fill(entry.text)) for entry in row.nbest),
        slots=row.slots and tuple(_slots(row.slots, row.text)),
    )


def _slots(slots: Sequence[Slot], masked: str) -> Iterator[Slot]:
    """A masked value becomes its span alone, so that no model can give a stand-in as a value."""
    taken = [(slot.start or 0, slot.end or 0) for slot in slots]
    free: list[Span] = [m.span() for m in _VALUE.finditer(masked) if not overlaps(m.span(), taken)]
    for slot in slots:
        if slot.start is not None:
            yield _unvalued(slot, masked)
        elif free and has_mask(str(slot.value)):
            same = (span for span in free if masked[slice(*span)] == slot.value)
            free.remove(span := next(same, free[0]))
            yield replace(slot, value=None, start=span[0], end=span[1])
        else:
            yield slot


def _unvalued(slot: Slot, masked: str) -> Slot:
    hidden = slot.start is not None and has_mask(masked[slot.start : slot.end])
    return replace(slot, value=None) if hidden else slot


def _number(mask: str, language: str, random: Random, birth: bool) -> str:
    unbroken = not mask.strip(DIGIT)
    if birth and _WRITTEN_DATE.fullmatch(mask):
        return _written_date(mask, random)
    if birth and unbroken and len(mask) > len("DDMMYYYY"):
        return _fitting(partial(_spoken_date, language, random), len(mask))
    if unbroken and len(mask) > _LONGEST_WRITTEN and spell_digits("0", language):
        return _spoken_digits(len(mask), language, random)
    # No year, hour, day or month starts with these, so the stand-in would be masked in its turn.
    first = random.choice("456789")
    # Digits take turns, or one that chance repeated would be learnt as a sign of the intent.
    others = [digit for digit in "0123456789" if digit != first]
    digits = cycle([*random.sample(others, len(others)), first])
    return first + re.sub(DIGIT, lambda _: next(digits), mask[1:])


def _spoken_digits(size: int, language: str, random: Random) -> str:
    words = [spell_digits(digit, language) or digit for digit in "0123456789"]
    start, longest = "", max(map(len, words))
    while size - len(start) > 4 * (longest + 1):
        start += random.choice(words) + " "

    def ending() -> str:
        said = random.choice(words)
        while len(start + said) < size:
            said += " " + random.choice(words)
        return said

    return start + _fitting(ending, size - len(start))


def _fitting(draw: Callable[[], str], size: int) -> str:
    """The longest of some draws that fits, filled up with spaces."""
    best = ""
    for _ in range(_TRIES):
        if len(best) < len(drawn := draw()) <= size:
            best = drawn
        if len(best) == size:
            break
    return (best or draw()[:size]).ljust(size)


def _year(random: Random) -> int:
    return random.randrange(1940, 2006)


def _written_date(mask: str, random: Random) -> str:
    def part(found: re.Match[str]) -> str:
        size = len(found[0])
        return str(_year(random)) if size > 2 else f"{random.randint(1, 3 * size + 6):0{size}}"

    return re.sub("#+", part, mask)


def _spoken_date(language: str, random: Random) -> str:
    from babel.dates import get_month_names

    known = language_of(language).get(MaskingWords)
    table = language_of(language).get_or_default(MaskingWords)
    months = get_month_names(locale=language_of(language).code if known else DEFAULT_LANGUAGE)
    day = random.randint(4, 20)  # whose ordinals all end alike
    date = random.choice(table.date_formats).format(
        day=day, month=months[random.randint(1, 12)], year=_year(random)
    )
    return spell(date, language).text if random.random() < 0.5 else date


def _word(size: int, random: Random) -> str:
    letters = ["bcdfghjklmnprstvz", "aeiou"]
    random.shuffle(letters)
    return "".join(random.choice(letters[at % 2]) for at in range(size))
