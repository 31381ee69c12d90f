"""What each name in the rules stands for, and the names that stand for nothing."""

from collections.abc import Iterator, Sequence

from sayso.corpus import Concept
from sayso.formats.dictionary import TYPES
from sayso.rules.findings import Finding, Place, suggestion
from sayso.rules.tree import (
    IGNORED,
    STATE,
    All,
    Definition,
    Either,
    Name,
    Node,
    Program,
    Test,
    leaves,
)


class Names:
    def __init__(self, program: Program, dictionary: Sequence[Concept]) -> None:
        self._definitions: dict[str, list[Definition]] = {}
        for definition in program.definitions:
            self._definitions.setdefault(definition.name, []).append(definition)
        self._listed = {concept.name: concept for concept in dictionary}
        self._values: dict[str, dict[str, str] | None] = {}
        self._sure: dict[str, bool] = {}
        self._in_patterns = [
            leaf
            for definition in program.definitions
            for leaf in leaves(definition.pattern)
            if isinstance(leaf, Name)
        ]
        self._in_rules = [
            leaf
            for node in program.expressions()
            for leaf in leaves(node)
            if isinstance(leaf, Name) or (isinstance(leaf, Test) and leaf.fact.name != STATE)
        ]
        declared = [values.name for values in program.lists]
        asked = [_name(leaf) for leaf in self._in_rules]
        self.used = {*asked, *(leaf.name for leaf in self._in_patterns)}
        self.polar = {
            _name(leaf)
            for leaf in self._in_rules
            if isinstance(leaf, Name) or leaf.fact.negated is not None
        }
        """The names whose polarity a rule, label or slot depends on."""
        self.lists = self._listed.keys() & {*self.used, *declared, *self._definitions}
        self.types = sorted(self.used - self._listed.keys() - self._definitions.keys())
        """The spoken-value types in use. The author's own names go before them."""
        written = [entry.name for entry in program.definitions if entry.kind == "concept"]
        self.ranks = {
            name: rank
            for rank, name in enumerate(dict.fromkeys([*written, *declared, *asked, IGNORED]))
        }
        """The names that show in the concept sequence."""

    def errors(self) -> Iterator[Finding]:
        """Call this once the patterns are known not to recurse."""
        for name, definitions in self._definitions.items():
            for other in (entry for entry in definitions if entry.kind != definitions[0].kind):
                message = f"{name} is already a {definitions[0].kind}. Choose another name."
                yield Finding("error", "name", other.place, message)
        known = {*self._definitions, *self._listed, *TYPES}
        for leaf in (*self._in_patterns, *self._in_rules):
            if (name := _name(leaf)) not in known:
                advice = suggestion(name, known, f"Define it: concept {name} = some words.")
                message = f"no concept, phrase or list is named {name}. {advice}"
                yield Finding("error", "undefined", leaf.place, message)
        for leaf in self._in_rules:
            name = _name(leaf)
            if name in self._definitions and self._definitions[name][0].kind == "phrase":
                message = f"{name} is a phrase, which only patterns can use. Make it a concept."
                yield Finding("error", "name", leaf.place, message)
            elif isinstance(leaf, Test) and leaf.fact.value is not None and name in known:
                yield from self._value_errors(name, leaf.fact.value, leaf.place)

    def _value_errors(self, name: str, value: str, place: Place) -> Iterator[Finding]:
        values = self.values(name)
        if values is not None and value not in values:
            advice = suggestion(
                value, values.values(), "Add it to a list, or after -> in a concept."
            )
            yield Finding("error", "undefined", place, f"{name} has no value {value}. {advice}")

    def values(self, name: str) -> dict[str, str] | None:
        """The values that `name` can have, by their folded form; `None` if they have no end."""
        if name not in self._values:
            self._values[name] = self._gather(name)
        return self._values[name]

    def _gather(self, name: str) -> dict[str, str] | None:
        listed = self._listed.get(name, Concept(name))
        if name in self.types or listed.type or listed.patterns:
            return None
        values = {value.casefold(): value for value in listed.values}
        for definition in self._definitions.get(name, ()):
            if definition.value is not None:
                values[str(definition.value).casefold()] = str(definition.value)
                continue
            for leaf in leaves(definition.pattern):
                inner = self.values(leaf.name) if isinstance(leaf, Name) else {}
                if inner is None:
                    return None
                values |= inner
        return values

    def always_has_value(self, name: str) -> bool:
        def sure(node: Node) -> bool:
            if isinstance(node, (All, Either)):
                return (any if isinstance(node, All) else all)(map(sure, node.parts))
            return isinstance(node, Name) and self.always_has_value(node.name)

        if name not in self._sure:
            definitions = self._definitions.get(name, ())
            self._sure[name] = all(
                entry.value is not None or sure(entry.pattern) for entry in definitions
            )
        return self._sure[name]


def _name(leaf: Name | Test) -> str:
    return leaf.name if isinstance(leaf, Name) else leaf.fact.name
