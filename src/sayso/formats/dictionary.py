"""The concept dictionary as users write it: a YAML file, with long lists in tables beside it."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from difflib import get_close_matches
from os.path import isfile
from pathlib import Path
from typing import Any, Final, cast

from sayso.corpus import Concept
from sayso.errors import DataError, OptionError
from sayso.formats import checks
from sayso.formats.files import PathLike, place_of, read_text
from sayso.formats.valuelists import Entry, read_entries
from sayso.formats.yamltree import Scalar, documents

TYPES: Final = (
    *("number", "ordinal", "digits", "code", "amount"),
    *("year", "date", "time", "datetime", "period", "datetime_or_period", "duration"),
    *("name", "birth_date", "phone", "email", "yes_no"),
)
MAX_PHRASE: Final = 1_000
"""Characters in a value, a synonym or a pattern."""
MAX_REPEATS: Final = 100_000
"""What the counts of a pattern's nested repeats may multiply to. The engine unrolls them."""

_KEYS = ("values", "closed", "patterns", "type", "slots", "intents", "hours", "direction")
_DATED = ("datetime", "period", "datetime_or_period")
_TIMED = {"hours": ("time", *_DATED), "direction": ("date", *_DATED)}
_HOUR = re.compile("[0-9]{1,2}")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


def read_dictionary(path: PathLike) -> tuple[Concept, ...]:
    """The concepts of a file, in order. Values stay as written, be they `007`, `no` or `1.10`."""
    return _concepts(read_text(path), place_of(path), Path(path).parent)


def concepts_of_mapping(values: Mapping[str, Any]) -> tuple[Concept, ...]:
    """The concepts of a mapping like that in a dictionary file, read by the same rules."""
    try:
        # JSON is YAML.
        text = json.dumps(values, ensure_ascii=False, indent=1, default=_plain)
        return _concepts(text, "values", Path())
    except DataError as error:
        in_list = error.place and error.place.partition(":")[0] != "values"
        raise OptionError(f"values: {error if in_list else error.cause}") from None
    except (TypeError, ValueError) as error:
        raise OptionError(f"values: {error}. Give mappings, lists, texts and numbers.") from None


def _plain(item: object) -> object:
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, Set):  # in one order, so that the model is the same every time
        return sorted(item, key=str)
    return list(item) if isinstance(item, Iterable) else str(item)


def _concepts(text: str, file: str, folder: Path) -> tuple[Concept, ...]:
    trees = documents(text, file)
    if len(trees) != 1 or not isinstance(trees[0], dict) or not trees[0]:
        cause = "a dictionary is one YAML mapping of concepts, such as `colour: {values: [red]}`."
        raise DataError(cause, file)
    reader = _DictionaryReader(file, folder)
    return tuple(reader.concept(name, body) for name, body in trees[0].items())


def compile_pattern(source: str, place: str, ignore_case: bool = True) -> Any:
    """A user's pattern, made to match whole words anywhere in a text."""
    import regex

    shown = repr(source[:60])
    counts = [(bool(end), int(n[:9])) for end, n in re.findall(r"(\)?)\{([0-9]+)", source)]
    nested = math.prod(max(count, 1) for is_group, count in counts if is_group)
    if nested * max((n for is_group, n in counts if not is_group), default=1) > MAX_REPEATS:
        cause = f"the pattern {shown} repeats over {MAX_REPEATS:,} times. Use + or smaller counts."
        raise DataError(cause, place)
    # Anchors around a pattern mean the ends of the value, not of the utterance.
    inner = re.sub(r"^(\(\?i\))?\^|(?<!\\)\$$", "", source)
    try:
        regex.compile(source)
        return regex.compile(rf"(?<!\w)(?:{inner})(?!\w)", regex.IGNORECASE if ignore_case else 0)
    except (regex.error, RecursionError) as error:
        raise DataError(
            f"the pattern {shown} is not a regular expression: {error}. "
            "Put a backslash before a character that is meant literally.",
            place,
        ) from None


class _DictionaryReader:
    def __init__(self, file: str, folder: Path) -> None:
        self._file, self._folder = file, folder
        self._holders: dict[tuple[str, str | None], str] = {}

    def _at(self, scalar: Scalar) -> str:
        return f"{self._file}:{scalar.line}"

    def concept(self, name: Scalar, body: Any) -> Concept:
        if not isinstance(body, dict) or not name.strip():
            cause = f"the concept `{name}` needs keys, as in `{name}: {{values: [one, two]}}`."
            raise DataError(cause, self._at(name))
        keys = {self._choice(key, _KEYS, "key"): key for key in body}
        given = {known: (key, body[key]) for known, key in keys.items() if body[key] != ""}
        intents = self._intents(*given["intents"]) if "intents" in given else {}
        slots = self._scalars(*given["slots"]) if "slots" in given else []
        concept = Concept(
            str(name),
            _merged(self._entries(*given["values"], name)) if "values" in given else {},
            "closed" in given and _FLAGS[self._one_of(*given["closed"], tuple(_FLAGS))],
            tuple(self._patterns(*given["patterns"])) if "patterns" in given else (),
            self._one_of(*given["type"], TYPES) if "type" in given else None,
            tuple(self._slots(slots, intents, name)),
            {str(slot): names for slot, names in intents.items()},
            direction=self._one_of(*given["direction"], ("past", "future"))
            if "direction" in given
            else None,
        )
        for known, types in _TIMED.items():
            if known in given and concept.type not in types:
                cause = f"`{known}` needs one of the types {', '.join(types)}."
                raise DataError(cause, self._at(given[known][0]))
        if "hours" in given:
            key, node = given["hours"]
            with checks.at(self._at(key)):
                hours = tuple(
                    int(h) if _HOUR.fullmatch(h) else -1 for h in self._scalars(key, node)
                )
                concept = replace(concept, hours=cast("tuple[int, int]", hours))
        if not (concept.values or concept.patterns or concept.type):
            cause = f"the concept `{name}` is empty. Give it `values`, `patterns` or a `type`."
            raise DataError(cause, self._at(name))
        return concept

    def _choice(self, word: Scalar, choices: Sequence[str], kind: str) -> str:
        if word.lower() in choices:
            return word.lower()
        close = get_close_matches(word[:60].lower(), choices, 1, 0.7)
        advice = f"Did you mean `{close[0]}`?" if close else f"Use one of {', '.join(choices)}."
        raise DataError(f"unknown {kind} `{word[:60]}`. {advice}", self._at(word))

    def _one_of(self, key: Scalar, node: Any, choices: Sequence[str]) -> str:
        if not isinstance(node, Scalar):
            raise DataError(f"`{key}` takes just one of {', '.join(choices)}.", self._at(key))
        return self._choice(node, choices, "type" if choices is TYPES else f"`{key}` setting")

    def _scalars(self, key: Scalar, node: Any) -> list[Scalar]:
        """A list of words, or one alone."""
        items = node if isinstance(node, list) else [node] if node != "" else []
        if not all(isinstance(item, Scalar) for item in items):
            cause = f"`{key}` takes a list of texts. Put quotes around one with a colon or bracket."
            raise DataError(cause, self._at(key))
        return [item for item in items if item and (item.style or item not in ("~", "null"))]

    def _patterns(self, key: Scalar, node: Any) -> Iterator[str]:
        for pattern in self._scalars(key, node):
            _check_length(pattern, self._at(pattern))
            if "\b" in pattern:
                cause = r"in double quotes, \b is a backspace. Put the pattern in single quotes."
                raise DataError(cause, self._at(pattern))
            compile_pattern(pattern, self._at(pattern))
            yield str(pattern)

    def _intents(self, key: Scalar, node: Any) -> dict[Scalar, tuple[str, ...]]:
        if not isinstance(node, dict):
            cause = "`intents` gives each slot its intents, as in `{size: [order_coffee]}`."
            raise DataError(cause, self._at(key))
        return {slot: tuple(map(str, self._scalars(slot, names))) for slot, names in node.items()}

    def _slots(
        self, slots: Sequence[Scalar], intents: Mapping[Scalar, Sequence[str]], concept: str
    ) -> Iterator[str]:
        for slot in dict.fromkeys([*slots, *intents]):
            for intent in intents.get(slot, (None,)):
                if (holder := self._holders.setdefault((slot, intent), concept)) != concept:
                    cause = f"the slot `{slot}` is under both `{holder}` and `{concept}`. Keep one."
                    raise DataError(cause, self._at(slot))
            if slot in slots or slot != concept:
                yield str(slot)

    def _entries(self, key: Scalar, node: Any, concept: str) -> Iterator[Entry]:
        if isinstance(node, Scalar):
            if not isfile(self._folder / node):  # noqa: PTH113 (Path.is_file raises on long names)
                cause = f"there is no file `{node}` beside this one. To list values, use [a, b]."
                raise DataError(cause, self._at(node))
            yield from read_entries(self._folder / node, concept)
            return
        for item in node if isinstance(node, list) else [node]:
            if isinstance(item, list):
                cause = "`values` holds a list in a list. Write `value: [synonym, synonym]`."
                raise DataError(cause, self._at(key))
            for value, synonyms in item.items() if isinstance(item, dict) else [(item, "")]:
                yield Entry(value, self._scalars(value, synonyms), self._at(value))


def _check_length(text: str, place: str) -> None:
    if len(text) > MAX_PHRASE:
        cause = f"{text[:40]!r}... is over {MAX_PHRASE:,} characters long. Give one value a line."
        raise DataError(cause, place)


def _merged(entries: Iterable[Entry]) -> dict[str, tuple[str, ...]]:
    """A value may recur with more synonyms, but words may not stand for two values."""
    values: dict[str, dict[str, None]] = {}
    owners: dict[str, tuple[str, str]] = {}
    for written, synonyms, place in entries:
        if not (value := str(written).strip()):
            raise DataError("a value is blank. Write it before its synonyms.", place)
        known = values.setdefault(value, {})
        for words in filter(None, map(str.strip, (value, *synonyms))):
            _check_length(words, place)
            owner, first = owners.setdefault(" ".join(words.casefold().split()), (value, place))
            if owner.casefold() != value.casefold():
                cause = f"`{words}` stands for both `{owner}` ({first}) and `{value}`. Keep one."
                raise DataError(cause, place)
            if words != value:
                known[words] = None
    return {value: tuple(known) for value, known in values.items()}
