"""Values that lean on the one beside them: the "7" of "7 to 8pm", the "4th" of "June 3rd, no, 4th".

Each is read again, as marked words, by a reader that can see its neighbour.
"""

from collections.abc import Callable, Iterable

from sayso.values.links import Link, is_led, links_in, may_follow, may_lead, past_fillers
from sayso.values.readings import Reader, ValueReading, leaning_on, longest
from sayso.values.words import Words

_LONGEST_VALUE = 9
_LONGEST_SERIES = 30
"""Words across which a month or a unit is still lent."""


def completed(reader: Reader, words: Words, readings: Iterable[ValueReading]) -> list[ValueReading]:
    """The readings in order, with the bare values that are linked to them."""
    series = _Series(reader, words, readings)
    links = links_in(words) if series.owners else []
    for settle, order in (series.settle_first, -1), (series.settle_second, 1):
        settled = set()
        for link in sorted(links, key=lambda link: link.start * order):
            if link.start not in settled and settle(link):
                settled.add(link.start)
    return [reading for at, reading in sorted(series.owners.items()) if at == reading.start]


class _Series:
    def __init__(self, reader: Reader, words: Words, readings: Iterable[ValueReading]) -> None:
        self._reader, self._words = reader, words
        self.owners: dict[int, ValueReading] = {}
        """The reading that covers each position."""
        self._sources: dict[int, ValueReading] = {}
        """By the start of a value, one that spans it and all that it leans on."""
        for reading in readings:
            self._put(reading, reading)

    def settle_first(self, link: Link) -> bool:
        found, second = self._sides(link)
        if not second or second.value is None:
            return False
        source = self._sources[second.start]
        words = leaning_on(self._words, source, link.relation, -1)
        if found:
            first = longest(self._reader, words, found.start, link.start.__eq__)
        else:
            starts = range(max(link.start - _LONGEST_VALUE, 0), link.start)
            first = self._read(words, starts, link.start.__eq__)
        if not first or (link.needs_lead and not is_led(self._words, first)):
            return False
        if not (found or may_lead(self._words, link, first, second)):
            return False
        self._put(first, source if first != found else first)
        return True

    def settle_second(self, link: Link) -> bool:
        first, found = self._sides(link)
        if not first or first.value is None or (link.needs_lead and not is_led(self._words, first)):
            return False
        source = self._sources[first.start]
        words = leaning_on(self._words, source, link.relation, 1)
        if found:
            second = self._read(words, [found.start], found.end.__eq__)
        else:
            second = self._read(words, past_fillers(words, link.end), words.closes)
        if not second or not (found or may_follow(self._words, link, first, second)):
            return False
        self._put(second, source)
        return True

    def _sides(self, link: Link) -> tuple[ValueReading | None, ValueReading | None]:
        """The values before and after the link; neither, if it is a part of one."""
        first = self.owners.get(link.start - 1)
        second = next(filter(None, map(self.owners.get, past_fillers(self._words, link.end))), None)
        return (None, None) if first and first.end > link.start else (first, second)

    def _put(self, reading: ValueReading, source: ValueReading) -> None:
        self.owners |= dict.fromkeys(range(reading.start, reading.end), reading)
        start = max(min(reading.start, source.start), reading.start - _LONGEST_SERIES)
        end = min(max(reading.end, source.end), reading.end + _LONGEST_SERIES)
        self._sources[reading.start] = reading._replace(start=start, end=end)

    def _read(
        self, words: Words, starts: Iterable[int], may_end: Callable[[int], bool]
    ) -> ValueReading | None:
        """The first reading that has a value and cuts no other."""
        for at in filter(words.is_edge, starts):
            reading = longest(self._reader, words, at, lambda n: words.is_edge(n) and may_end(n))
            if reading and reading.value is not None:
                before, after = (self.owners.get(n, reading) for n in (at, reading.end - 1))
                if before.start >= at and after.end <= reading.end:
                    return reading
        return None
