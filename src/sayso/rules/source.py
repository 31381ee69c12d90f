"""Rule files as plain data, with what they declare for the concept dictionary."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.formats.files import read_text
from sayso.rules.syntax import parse
from sayso.rules.tree import Program
from sayso.settings import RuleFiles

MAX_BYTES = 10_000_000
_SUFFIXES = (".txt", ".rules")


@dataclass(frozen=True)
class RuleSource:
    files: tuple[tuple[str, str], ...]
    """The name of each file, without its folder, and its text."""

    @cached_property
    def program(self) -> Program:
        return parse(self.files)

    @property
    def language(self) -> str | None:
        return self.program.language

    @cached_property
    def concepts(self) -> tuple[Concept, ...]:
        """The value lists, to be put in the dictionary that `Rules` is given."""
        lists: dict[str, dict[str, tuple[str, ...]]] = {}
        for declared in self.program.lists:
            values = lists.setdefault(declared.name, {})
            for value, synonyms in declared.values:
                values[value] = (*values.get(value, ()), *synonyms)
        slots: dict[str, set[str]] = {name: set() for name in lists}
        for case in self.program.all_cases():
            slots.get(case.concept.name, set()).add(case.slot)
        return tuple(
            Concept(name, values, slots=tuple(sorted(slots[name] - {name})))
            for name, values in lists.items()
        )


def rule_source(rules: str | os.PathLike[str] | RuleFiles | None) -> RuleSource | None:
    """The `rules` option of a function, read if it is a path."""
    if rules is None or isinstance(rules, RuleSource):
        return rules
    return RuleSource(rules.files) if isinstance(rules, RuleFiles) else read_rules(rules)


def read_rules(path: str | os.PathLike[str]) -> RuleSource:
    """Read a rule file, or the `.txt` and `.rules` files of a folder in name order."""
    path = Path(path)
    paths = [path]
    if path.is_dir():
        paths = sorted(
            file
            for file in path.glob("[!.]*")
            if file.suffix.lower() in _SUFFIXES and file.is_file()
        )
        if not paths:
            raise DataError("no rule files in this folder. Name them *.txt or *.rules.", str(path))
    if sum(file.stat().st_size for file in paths if file.is_file()) > MAX_BYTES:
        cause = f"rules are limited to {MAX_BYTES // 10**6} MB. Move long lists to a dictionary."
        raise DataError(cause, str(path))
    source = RuleSource(tuple((file.name, read_text(file)) for file in paths))
    if source.program == Program(source.language):
        raise DataError(
            "there are no rules here. Start with a line like: concept pay = pay.", str(path)
        )
    return source
