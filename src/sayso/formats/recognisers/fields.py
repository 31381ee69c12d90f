"""Reading the fields of an output. A `path` names a place for messages, and ends in a dot."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.recognisers.segments import Segment, mean

type Json = Mapping[str, Any]

# [unk], [BLANK_AUDIO], [Music], <unk>, and a segment that is only "(wind blowing)" or "♪".
_NO_WORDS = re.compile(r"\[[^\[\]]*\]|<unk>|^\s*\([^()]*\)\s*$|♪")


class OutputReader(NamedTuple):
    name: str
    matches: Callable[[Json], bool]
    read: Callable[[Json, str], list[Segment]]
    """Takes an output and its path. A message that carries no result has no segments."""
    text_keys: tuple[str, ...] = ()
    """Keys of the recogniser's that would otherwise be taken for a row's text or transcript."""


def has(value: object, *keys: str) -> bool:
    return isinstance(value, Mapping) and any(key in value for key in keys)


def lists(output: Json, key: str, *inner: str) -> bool:
    """Whether `key` is a list whose first object has one of the `inner` keys."""
    items = output.get(key)
    return isinstance(items, list) and bool(items) and has(items[0], *inner)


def each(output: Json, path: str, key: str) -> Iterator[tuple[Json, str]]:
    """The objects listed under `key`, with their paths."""
    for index, item in enumerate(checks.listed(output.get(key), path + key)):
        yield checks.mapping(item, f"{path}{key}[{index}]"), f"{path}{key}[{index}]."


def each_required(output: Json, path: str, key: str) -> Iterator[tuple[Json, str]]:
    """For the list that holds the words: were it missing, the output would read as silence."""
    if output.get(key) is None:
        raise DataError(f"`{path}{key}` is missing. The keys there: {keys_of(output) or 'none'}.")
    return each(output, path, key)


def words(value: object, key: str) -> str:
    """The words of a transcript, without the marks that stand for noise."""
    return " ".join(_NO_WORDS.sub(" ", checks.text(value, key)).split())


def probability(value: object, key: str) -> float | None:
    """Sums of 32-bit floats overshoot 1 a little."""
    if isinstance(value, float) and 1 < value < 1.01:
        return 1.0
    return checks.probability(value, key)


def confidence(output: Json, path: str, key: str = "confidence") -> float | None:
    """Of a whole hypothesis. Services write 0 where their model gives no figure."""
    return probability(output.get(key), path + key) or None


def word_confidence(output: Json, path: str, key: str, score: str) -> float | None:
    """The mean over the words listed under `key`. If all have 0, none was set."""
    scores = (
        probability(word.get(score), prefix + score) for word, prefix in each(output, path, key)
    )
    return mean(scores) or None


def keys_of(output: Json) -> str:
    return ", ".join(repr(str(key)[:40]) for key in list(output)[:12])


def check_no_error(output: Json) -> None:
    error = output.get("error") or output.get("err_msg")
    if isinstance(error, Mapping):
        # Google's status 0 is success.
        error = error.get("message") or error.get("code") != 0
    if error:
        raise failed(error)


def failed(message: object) -> DataError:
    said = message[:200] if isinstance(message, str) else "no message"
    return DataError(f"the recogniser reports a failure ({said!r}). Recognise it again.")
