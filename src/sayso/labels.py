"""A label may join several intents, as `pay_bill+top_up` does. Their order means nothing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso.parse import Parse


def intents_in(label: object) -> tuple[str, ...]:
    """A reject or an unknown label has none. `c++` and `Plan(tv+phone)` are one intent each."""
    if not isinstance(label, str):
        return ()
    if "+" not in label:
        return (label,)
    pieces, depth, start = [], 0, 0
    for at, character in enumerate(label):
        depth += (character == "(") - (character == ")")
        if character == "+" and depth <= 0:
            pieces.append(label[start:at].strip())
            start = at + 1
    pieces.append(label[start:].strip())
    return tuple(dict.fromkeys(pieces)) if all(pieces) else (label,)


def is_joined(label: object) -> bool:
    return len(intents_in(label)) > 1


def joined(intents: Iterable[str | None]) -> str | None:
    """One label for them all, or None if there is none."""
    return "+".join(dict.fromkeys(filter(None, intents))) or None


def label_of(parse: Parse) -> str | None:
    """The label that a turn would have, if all the requests in its parse were right."""
    if not parse.also:
        return parse.intent
    return joined([parse.intent, *(request.intent for request in parse.also)])


def same_label(one: object, other: object) -> bool:
    return one == other or set(intents_in(one)) == set(intents_in(other)) != set()
