"""What intents are for: rows with a description and no text, and the file `intents.yml`.

While files are read, a description is an `Utterance`, which gives it an intent and a place. Its
`extra` says whether the intent has priority, and how it is served.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

from sayso.corpus import Corpus, Fulfilment
from sayso.errors import DataError
from sayso.formats import checks, fulfilments
from sayso.formats.files import PathLike, place_of, read_text
from sayso.formats.rows import HEARD_KEYS
from sayso.utterance import Utterance

DESCRIPTION: Final = "description"
PRIORITY: Final = "priority"
_FULFILMENT = "fulfilment"
_KEYS = (DESCRIPTION, PRIORITY, *fulfilments.KEYS)
_FILE_NAME = re.compile(r"(^|[/\\])intents\.ya?ml$", re.IGNORECASE)


def is_description(row: object) -> bool:
    if not isinstance(row, Mapping) or not (DESCRIPTION in row or PRIORITY in row):
        return False
    return not any(row.get(key) for key in ("text", "transcript", *HEARD_KEYS))


def description_rows(descriptions: Mapping[str, str]) -> list[dict[str, Any]]:
    return [{"intent": intent, DESCRIPTION: words} for intent, words in descriptions.items()]


def to_description(intent: object, words: object, place: str) -> Utterance:
    with checks.at(place):
        text = checks.text("" if words is None else words, DESCRIPTION)
        return Utterance(" ".join(text.split()), checks.name(intent, "intent"), place=place)


def with_priority(descriptions: Iterable[Utterance]) -> tuple[str, ...]:
    """The intents that have it."""
    return tuple(dict.fromkeys(str(row.intent) for row in descriptions if PRIORITY in row.extra))


def beside_examples(rows: Sequence[Utterance]) -> tuple[Sequence[Utterance], list[Utterance]]:
    """The rows without their description column, and what it says, if it is about intents.

    It is about single rows if it varies within an intent or stands beside a row with no label.
    """
    found: dict[object, Utterance] = {}
    for row in rows:
        if not (words := row.extra.get(DESCRIPTION)) or row.intent is None:
            continue
        if not (row.intent and isinstance(words, str)):
            return rows, []
        description = to_description(row.intent, words, row.place or "")
        if found.setdefault(row.intent, description).text != description.text:
            return rows, []
    bare = [
        replace(row, extra={key: row.extra[key] for key in row.extra if key != DESCRIPTION})
        if row.intent in found and DESCRIPTION in row.extra
        else row
        for row in rows
    ]
    return bare, list(found.values())


def by_intent(descriptions: Sequence[Utterance]) -> dict[str, str]:
    """An intent may be named again, but not described in other words."""
    found: dict[str, Utterance] = {}
    for new in descriptions:
        old = found.setdefault(str(new.intent), new)
        if not old.text:
            found[str(new.intent)] = new
        elif new.text not in ("", old.text):
            raise DataError(
                f"`{new.intent}` has another description at {old.place}. Keep one. "
                f"If these are what callers said, give --text-column {DESCRIPTION}.",
                new.place,
            )
    return {intent: description.text for intent, description in found.items()}


def is_intents_file(path: PathLike) -> bool:
    return _FILE_NAME.search(str(path)) is not None


def read_intents(path: PathLike) -> dict[str, str]:
    """Each intent's description in an `intents.yml`."""
    return by_intent(_entries(path))


def read_priority(path: PathLike) -> tuple[str, ...]:
    """The intents that have priority in an `intents.yml`."""
    return with_priority(_entries(path))


def read_fulfilments(path: PathLike) -> dict[str, Fulfilment]:
    """How an `intents.yml` has its intents served."""
    return fulfilments_of(_entries(path))


def fulfilments_of(descriptions: Iterable[Utterance]) -> dict[str, Fulfilment]:
    served = (row for row in descriptions if _FULFILMENT in row.extra)
    return {str(row.intent): row.extra[_FULFILMENT] for row in served}


def _entries(path: PathLike) -> list[Utterance]:
    from sayso.formats.yamltree import documents

    place = place_of(path)
    return list(from_documents(documents(read_text(path), place), place))


def from_documents(documents: Sequence[Any], file: str) -> Iterator[Utterance]:
    for document in filter(None, documents):
        if not isinstance(document, dict):
            raise DataError("write each intent's name with a colon after it, as `pay_bill:`.", file)
        for name, entry in document.items():
            if _is_null(entry):
                entry = {}
            if not isinstance(entry, dict):
                cause = f"write `{DESCRIPTION}:` and the words on an indented line under `{name}:`."
                raise DataError(cause, f"{file}:{name.line}")
            if key := next((key for key in entry if key not in _KEYS), None):
                known = ", ".join(f"`{known}`" for known in _KEYS)
                cause = f"`{name}` has the key `{key}`, but an intent takes only {known}."
                raise DataError(cause, f"{file}:{key.line}")
            words, place = entry.get(DESCRIPTION, ""), f"{file}:{name.line}"
            priority = str(entry.get(PRIORITY, "false")).lower()
            if priority not in ("true", "false"):
                raise DataError(f"the `{PRIORITY}` of `{name}` must be true or false.", place)
            row = to_description(name, "" if _is_null(words) else words, place)
            extra = {
                PRIORITY: priority == "true",
                _FULFILMENT: fulfilments.to_fulfilment(name, entry, file),
            }
            yield replace(row, extra={key: value for key, value in extra.items() if value})


def _is_null(node: object) -> bool:
    return node in ("", "~", "null")


def intents_text(corpus: Corpus, names: Mapping[str, str] | None = None) -> str:
    """An `intents.yml`. With `names`, only for those intents, and under the names given."""
    import yaml

    entries = {
        name: {DESCRIPTION: corpus.descriptions[intent]}
        | ({PRIORITY: True} if intent in corpus.priority else {})
        | fulfilments.to_entry(corpus.fulfilments.get(intent, Fulfilment()))
        for intent, name in (names or {intent: intent for intent in corpus.descriptions}).items()
    }
    return yaml.safe_dump(entries, allow_unicode=True, sort_keys=False, width=100)
