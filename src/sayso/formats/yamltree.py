"""YAML as dicts, lists and strings that know their line.

Scalars stay strings, so `yes` and `007` are names, as they are in YAML 1.2 and in Rasa's labels.
The tree is built from libyaml's events, which is fast and lets the limits act before any harm.
"""

from collections.abc import Iterator
from typing import Any, Final

import yaml

from sayso.errors import DataError
from sayso.formats.checks import MAX_DEPTH

MAX_REPEATED: Final = 1_000_000
"""Characters and items that aliases may repeat in one file."""


class Scalar(str):
    line: int
    style: str | None
    """`|` or `>` for a block, a quote, or nothing."""


def documents(text: str, file: str) -> list[Any]:
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    builder = _Builder(events, file)
    try:
        return [builder.node(e, 0) for e in events if isinstance(e, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = f"not valid YAML: {error.problem}. Check the indentation, and use no tabs in it."
        raise DataError(cause, file + line) from None
    except yaml.YAMLError as error:
        raise DataError(f"not valid YAML: {' '.join(str(error).split())}.", file) from None


class _Builder:
    def __init__(self, events: Iterator[Any], file: str) -> None:
        self._events, self._file = events, file
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = self._repeated = 0

    def _fault(self, cause: str, event: Any) -> DataError:
        return DataError(cause, f"{self._file}:{event.start_mark.line + 1}")

    def node(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self._fault(f"the YAML is nested more than {MAX_DEPTH} levels deep.", event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        before = self._size
        self._size += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = Scalar(event.value)
            value.line, value.style = self._line(event), event.style
            self._size += len(value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.node(child, depth + 1) for child in self._children()]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before
        return value

    @staticmethod
    def _line(event: Any) -> int:
        """A block's text starts on the line below its sign."""
        return event.start_mark.line + 1 + (event.style in ("|", ">"))

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for event in self._children():
            key = self.node(event, depth)
            if not isinstance(key, str):
                raise self._fault("a key must be a plain name.", event)
            if key in found:
                raise self._fault(f"`{key}` is given twice. Is a dash missing before it?", event)
            found[key] = self.node(next(self._events), depth)
        if isinstance(found.get("<<"), dict):
            return found.pop("<<") | found
        return found

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._fault(f"the alias *{event.anchor} has no anchor above it.", event)
        value, size = self._anchors[event.anchor]
        self._size += size
        self._repeated += size
        if self._repeated > MAX_REPEATED:
            cause = f"aliases repeat over {MAX_REPEATED:,} characters, which is the limit."
            raise self._fault(cause, event)
        return value
