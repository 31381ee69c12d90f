"""Slots marked inside a text: Rasa's and MASSIVE's brackets, and lists of pieces."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.jsontext import loads
from sayso.utterance import MAX_TEXT

type Piece = tuple[str, list[dict[str, Any]]]
"""Some words, and the slots that they fill."""

# No part may hold its own opening sign, which keeps the search linear on a text full of brackets.
RASA = re.compile(
    r"\[(?P<words>[^\[\]]+)\]"
    r"(?:\((?P<entity>[^:()]+)(?::(?P<value>[^)\[]+))?\)"
    r"|(?P<json>\{[^{}]+\}|\[\s*\{[^\[\]]+\]))"
)
_MASSIVE = re.compile(r"\[([^\[\]]+?) : ([^\[\]]*+)\]")


def join(pieces: Iterable[Piece]) -> dict[str, Any]:
    """The `text` and `slots` of a row. Spaces at the edge of a text or span are not part of it."""
    text, slots = "", []
    for words, filled in pieces:
        words = words if text else words.lstrip()
        start = len(text) + len(words) - len(words.lstrip())
        span = {"start": start, "end": start + len(words.strip())}
        slots += [slot | span for slot in filled if words.strip()]
        text += words
        if len(text) > MAX_TEXT:
            break  # The row is refused anyway.
    return {"text": text.rstrip(), "slots": slots}


def massive_pieces(marked: str) -> Iterator[Piece]:
    parts = _MASSIVE.split(marked)
    yield parts[0], []
    for name, words, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield words, [{"name": name}]
        yield after, []


def rasa_spans(marked: str) -> Iterator[tuple[str, list[Any]]]:
    """Each run of words with its entities: none for plain text, and maybe several."""
    done = 0
    for match in RASA.finditer(marked):
        yield marked[done : match.start()], []
        done = match.end()
        if match["json"] is None:
            yield match["words"], [{"entity": match["entity"], "value": match["value"]}]
            continue
        try:
            found = loads(match["json"])
        except DataError:
            raise DataError(
                f"the markup {match[0][:80]} is not valid JSON. "
                'Write it as [words]{"entity": "name"}, with straight double quotes.'
            ) from None
        yield match["words"], found if isinstance(found, list) else [found]
    yield marked[done:], []


def rasa_slot(entity: object) -> dict[str, Any]:
    """A role becomes part of the slot's name, as in `city.from`."""
    get = checks.mapping(entity, "an entity").get
    name, role = checks.name(get("entity"), "entity"), checks.optional_name(get("role"), "role")
    slot = {"name": f"{name}.{role}" if role else name, "value": get("value")}
    return slot | {key: get(key) for key in ("negated", "group") if get(key) is not None}


def any_markup(marked: str) -> dict[str, Any]:
    """The `text` and `slots` of a cell in either markup."""
    if not RASA.search(marked):
        return join(massive_pieces(marked))
    return join((words, list(map(rasa_slot, found))) for words, found in rasa_spans(marked))
