"""Changing which of a parsed turn's requests comes first."""

from collections.abc import Sequence

from sayso.model.parses import Extras, Parses
from sayso.parse import Parse, Request


def requests_of(parse: Parse, start: int, end: int) -> list[Request]:
    """All of them, in order. `start` and `end` are those of the words that were parsed."""
    if parse.intent is None:
        return list(parse.also)
    if parse.start is not None and parse.end is not None:
        start, end = parse.start, parse.end
    first = Request(parse.intent, parse.confidence, parse.decision, start, end, parse.slots)
    return [first, *parse.also]


def set_requests(parses: Parses, row: int, requests: Sequence[Request], length: int) -> None:
    """Changes the row in place. Its decision follows when `parses` is next copied."""
    first, *also = requests
    parses.predictions.put_first(row, parses.names.index(first.intent), first.confidence)
    parses.trusted[row] = all(request.decision == "accept" for request in requests)
    if parses.slots:
        parses.slots[row] = first.slots
    start, end = (
        (None, None) if (first.start, first.end) == (0, length) else (first.start, first.end)
    )
    extras = parses.extras.get(row, Extras())
    declined = tuple(name for name in extras.declined if all(name != r.intent for r in requests))
    parses.extras[row] = extras._replace(also=tuple(also), declined=declined, start=start, end=end)
