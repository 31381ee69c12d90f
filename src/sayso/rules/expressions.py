"""Parses the three small languages inside statements: patterns, conditions and labels."""

from collections.abc import Callable

from sayso.rules.findings import error
from sayso.rules.lexer import LINE, QUOTED, WORD, Statement
from sayso.rules.tree import (
    STATE,
    All,
    Either,
    Fact,
    Gap,
    Maybe,
    Name,
    Node,
    Not,
    Predicate,
    Sum,
    Test,
    Then,
    When,
)

RESERVED = frozenset(
    {"and", "or", "not", "then", "if", "state", "affirmed", "denied", "prefer", "reject"}
)
PATTERN_ADVICE = "Put | between alternatives, [ ] around optional words and { } around a name."
CONDITION_ADVICE = "Join concepts with and, or, then."
_LABEL_ADVICE = 'Write a label like pay_bill or Cancel(order), or in quotes: "pay bill".'
_POLARITIES = {"affirmed": False, "denied": True}
_PATTERN_STARTS = (WORD, QUOTED, "(", "[", "{", "...")


def _group(kind: Callable[[tuple[Node, ...]], Node], parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else kind(tuple(parts))


def pattern(statement: Statement) -> Node:
    choices = [_sequence(statement)]
    while statement.skip("|") and statement.next.kind != LINE:
        choices.append(_sequence(statement))
    return _group(Either, choices)


def _sequence(statement: Statement) -> Node:
    parts = [pattern_part(statement)]
    while statement.next.kind in _PATTERN_STARTS:
        parts.append(pattern_part(statement))
    return _group(All, parts)


def pattern_part(statement: Statement) -> Node:
    kind = statement.next.kind
    if kind in ("(", "["):
        with statement.brackets(PATTERN_ADVICE):
            inner = pattern(statement)
        return inner if kind == "(" else Maybe(inner)
    if kind == "{":
        return _reference(statement)
    if statement.skip("..."):
        return Gap()
    return statement.name("a word", PATTERN_ADVICE)


def _reference(statement: Statement) -> Name:
    advice = "Braces hold one name, as in {city}."
    with statement.brackets(advice):
        place = statement.place
        return Name(statement.name("a name", advice), place)


def condition(statement: Statement) -> Node:
    choices: list[Node] = []
    while not choices or statement.skip_keyword("or"):
        parts = [_negation(statement)]
        while statement.skip_keyword("and"):
            parts.append(_negation(statement))
        choices.append(_group(All, parts))
    return _group(Either, choices)


def _negation(statement: Statement) -> Node:
    negated = statement.skip_keyword("not")
    place = statement.place
    steps = [_test(statement)]
    while statement.skip_keyword("then"):
        steps.append(_test(statement))
    if len(steps) > 1 and not all(map(_has_position, steps)):
        message = "then only orders concepts. Write it like: a then (b or c) and not d."
        raise error("syntax", place, message)
    return Not(_group(Then, steps)) if negated else _group(Then, steps)


def _has_position(node: Node) -> bool:
    if isinstance(node, Either):
        return all(map(_has_position, node.parts))
    return isinstance(node, Test) and node.fact.name != STATE


def _test(statement: Statement) -> Node:
    if statement.next.kind == "(":
        with statement.brackets(CONDITION_ADVICE):
            return condition(statement)
    if statement.skip_keyword("state"):
        statement.skip("=")
        place = statement.place
        state = statement.name("a dialogue state", "Write it like: state ask_city.")
        return Test(Fact(STATE, state.casefold()), place)
    negated = _POLARITIES.get(statement.keyword)
    if negated is not None:
        statement.take()
    place = statement.place
    advice = "A condition names concepts, without braces: if pay and not cancel."
    if statement.keyword in RESERVED:
        raise statement.unexpected("a concept", advice)
    name, value = statement.name("a concept", advice), None
    if statement.skip("="):
        value = statement.name("a value", 'Write it like: city = "Le Mans".').casefold()
    return Test(Fact(name, value, negated), place)


def label(statement: Statement) -> Node:
    parts = [_label_part(statement)]
    while statement.skip("+"):
        parts.append(_label_part(statement))
    return _group(Sum, parts)


def labels(statement: Statement) -> tuple[Node, ...]:
    parts = [label(statement)]
    while statement.skip(","):
        parts.append(label(statement))
    return tuple(parts)


def _label_part(statement: Statement) -> Node:
    if statement.next.kind == "{":
        return _reference(statement)
    if statement.next.kind == "[":
        return _optional_label(statement)
    text = statement.name("a label", _LABEL_ADVICE)
    if statement.next.kind != "(":
        return text
    with statement.brackets("Put commas between arguments."):
        return Predicate(text, labels(statement))


def _optional_label(statement: Statement) -> When:
    advice = "Write [concept], or [text if condition]."
    with statement.brackets(advice):
        place = statement.place
        part = label(statement)
        if statement.skip_keyword("if"):
            return When(part, condition(statement))
        if not isinstance(part, str):
            raise statement.unexpected("if", advice)
        return When(part, Test(Fact(part), place))
