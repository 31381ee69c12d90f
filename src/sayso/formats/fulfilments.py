"""What it takes to serve each intent: the keys of `intents.yml` that a conversation reads."""

import difflib
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Final
from urllib.parse import urlsplit

from sayso.corpus import Fulfilment
from sayso.errors import DataError

KEYS: Final = ("about", "collect", "read_back", "say", "post", "transfer")
PLACEHOLDER: Final = re.compile(r"\{([^{}]*)\}")
LONGEST_SPEECH: Final = 1000
MOST_SLOTS: Final = 20
_SLOT_NAME = re.compile(r"[\w.:-]{1,100}")
_NOT_SLOTS = ("request", "yes_no")  # what a conversation expects when it is not a slot


def to_fulfilment(intent: str, entry: Mapping[Any, Any], file: str) -> Fulfilment | None:
    """`entry` comes from `yamltree`. None if it says nothing of serving the intent."""
    places = {str(key): f"{file}:{key.line}" for key in entry if key in KEYS}
    if not places:
        return None
    collect = _questions(entry.get("collect", {}), file, places.get("collect"))
    words = {
        key: _speech(entry[key], key, place, () if key == "about" else collect)
        for key, place in places.items()
        if key in ("about", "read_back", "say")
    }
    if "read_back" in words and not collect:
        raise DataError(f"`{intent}` has no `collect` to read back.", places["read_back"])
    if "post" in places:
        words["post"] = _url(entry["post"], places["post"])
    if "transfer" in places:
        words["transfer"] = _speech(entry["transfer"], "transfer", places["transfer"], ())
    return Fulfilment(collect=collect, place=places.get("transfer"), **words)


def to_entry(fulfilment: Fulfilment) -> dict[str, Any]:
    """The inverse of `to_fulfilment`."""
    return {key: value for key in KEYS if (value := getattr(fulfilment, key))}


def _questions(given: Any, file: str, place: str | None) -> dict[str, str]:
    if not isinstance(given, dict):
        cause = "under `collect`, write a line for each slot, as `date: Which day would suit you?`."
        raise DataError(cause, place)
    if len(given) > MOST_SLOTS:
        raise DataError(f"`collect` has {len(given)} slots, and the limit is {MOST_SLOTS}.", place)
    questions: dict[str, str] = {}
    for name, question in given.items():
        place = f"{file}:{name.line}"
        if name in _NOT_SLOTS or not _SLOT_NAME.fullmatch(name):
            raise DataError(
                f"a slot to collect cannot be named `{name}`. Use letters, digits and underscores, "
                f"and neither {' nor '.join(_NOT_SLOTS)}.",
                place,
            )
        questions[str(name)] = _speech(question, name, place, questions)
    return questions


def _speech(given: Any, key: str, place: str, slots: Collection[str]) -> str:
    """It may name the `slots`, which are known by the time that it is said."""
    if not isinstance(given, str):
        cause = f"`{key}` must be text. Put it in quotes if it has a colon or starts with a brace."
        raise DataError(cause, place)
    text = " ".join(given.split())
    if text in ("", "~", "null") or len(text) > LONGEST_SPEECH or not text.isprintable():
        raise DataError(f"give `{key}` 1 to {LONGEST_SPEECH:,} characters of plain text.", place)
    for name in PLACEHOLDER.findall(text):
        if name not in slots:
            close = difflib.get_close_matches(name, slots, 1)
            hint = f" Did you mean {{{close[0]}}}?" if close else ""
            raise DataError(
                f"`{key}` names {{{name}}}, which is not collected by then.{hint}", place
            )
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise DataError(f"`{key}` has a brace with no partner.", place)
    return text


def _url(given: Any, place: str) -> str:
    if isinstance(given, str) and given.isprintable() and not re.search(r"[\s{}]", given):
        with suppress(ValueError):
            parts = urlsplit(given)
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                return str(given)
    cause = "give `post` a URL, as https://example.com/book. The slots go in the post's body."
    raise DataError(cause, place)
