"""Parses rule files into a program, statement by statement, so that one error hides no other."""

import re
from collections.abc import Callable, Iterable

from sayso.lang import base_language
from sayso.rules import expressions
from sayso.rules.expressions import CONDITION_ADVICE, PATTERN_ADVICE, RESERVED
from sayso.rules.findings import MAX_ERRORS, Finding, RuleError, error, refusal
from sayso.rules.labels import render
from sayso.rules.lexer import END, LINE, QUOTED, WORD, Statement, statements
from sayso.rules.tree import (
    ALWAYS,
    IGNORED,
    CaseMarker,
    Definition,
    Frame,
    Name,
    Preference,
    Program,
    Rule,
    SlotCase,
    ValueList,
    leaves,
)
from sayso.utterance import Value

_MARKER_WORDS = ("not", "somewhere", "after", "before")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,14}")


def parse(files: Iterable[tuple[str, str]]) -> Program:
    """`files` holds names and texts. Raises `RuleError` with every syntax error."""
    program = Program()
    errors: list[Finding] = []
    for file, text in files:
        for statement in statements(file, text):
            try:
                _statement(statement, program)
            except RuleError as raised:
                errors += raised.findings
            if len(errors) >= MAX_ERRORS:
                raise refusal(errors)
    if errors:
        raise refusal(errors)
    return program


def _statement(statement: Statement, program: Program) -> None:
    if statement.keyword not in _PARSERS:
        advice = f"Start with one of: {', '.join(_PARSERS)}. Indent a line to go on with the last."
        raise statement.unexpected("a keyword", advice, tuple(_PARSERS))
    read, advice = _PARSERS[statement.keyword]
    read(statement, program)
    if statement.next.kind != END:
        if statement.keyword in _PARSERS:
            advice = "Start each statement on a line of its own, at the left margin."
        raise statement.unexpected("the end of the line", advice)


def _language(statement: Statement, program: Program) -> None:
    statement.take()
    statement.skip("=")
    place = statement.place
    written = statement.need(WORD, "a language", "Write it like: language en.")
    code, *region = re.split("[-_]", written.lower())
    if not re.fullmatch("[a-z]{2,3}", code):
        raise error("syntax", place, f"{written} is not a language code. Write en or fr, say.")
    if program.language and base_language(program.language) != code:
        message = f"the rules are already in {program.language}. Keep one language to a set."
        raise error("syntax", place, message)
    program.language = f"{code}-{region[-1].upper()}" if region else program.language or code


def _heading(statement: Statement) -> str:
    """Take `keyword name =`, and give the name."""
    advice = f"Write it like: {statement.take().text} name = some words | other words."
    if statement.keyword in RESERVED:
        raise statement.unexpected("a name", "That word has a meaning in rules; choose another.")
    name = statement.need(WORD, "a name", advice)
    statement.need("=", "=", f"A name is one word. {advice}")
    return name


def _definition(statement: Statement, program: Program) -> None:
    kind = statement.keyword
    name = IGNORED if statement.skip_keyword("ignore") else _heading(statement)
    statement.skip("=")
    statement.by_line = True
    while True:
        statement.skip("|")
        place = statement.place
        pattern = expressions.pattern(statement)
        value = _value(statement) if statement.skip("->") else None
        program.definitions.append(Definition(kind, name, pattern, value, place))
        if not statement.skip(LINE):
            break
    if statement.next.kind == "=":
        advice = "If this line starts a statement, move it to the left margin."
        raise statement.unexpected("a word", advice)


def _words(statement: Statement, wanted: str) -> str:
    advice = "Write it like: list city = Paris | Le Mans | New York: NYC, big apple."
    words = [statement.name(wanted, advice)]
    while statement.next.kind in (WORD, QUOTED):
        words.append(statement.take().text)
    return " ".join(words)


def _value(statement: Statement) -> Value:
    bare = statement.next.kind == WORD
    text = _words(statement, "a value")
    if statement.next.kind == "|":
        advice = "A value ends its line: put the next alternative on an indented line below."
        raise statement.unexpected("the end of the line", advice)
    return int(text) if bare and _WHOLE_NUMBER.fullmatch(text) else text


def _list(statement: Statement, program: Program) -> None:
    place = statement.place
    name = _heading(statement)
    statement.by_line = True
    statement.skip("|")
    values = []
    more = True
    while more:
        value = _words(statement, "a value")
        synonyms: list[str] = []
        while statement.skip("," if synonyms else ":"):
            statement.skip(LINE)
            synonyms.append(_words(statement, "another way to say it"))
        values.append((value, synonyms))
        more = any([statement.skip("|"), statement.skip(LINE), statement.skip("|")])
    program.lists.append(ValueList(name, values, place))


def _rule(statement: Statement, program: Program) -> None:
    place = statement.place
    certain = statement.skip_keyword("certain")
    if not statement.skip_keyword("if"):
        raise statement.unexpected("if", "Write it like: certain if agent -> operator.")
    condition = expressions.condition(statement)
    if not certain and statement.skip_keyword("prefer"):
        program.preferences.append(Preference(condition, _preferred(statement), place))
        return
    if not statement.skip("->"):
        advice = f"{CONDITION_ADVICE} End with -> and a label."
        if statement.next.kind == "(":
            advice = 'A state with brackets goes in quotes: state "request(food)".'
        raise statement.unexpected("->", advice, ("and", "or", "then", "prefer"))
    label = None if statement.skip_keyword("reject") else expressions.label(statement)
    index = len(program.rules)
    program.rules.append(
        Rule(index, place.file, place.line, statement.text, certain, condition, label)
    )


def _preferred(statement: Statement) -> tuple[str, ...]:
    place = statement.place
    labels = expressions.labels(statement)
    if not all(isinstance(leaf, str) for label in labels for leaf in leaves(label)):
        raise error("syntax", place, "prefer takes plain labels. Write * for a part that varies.")
    return tuple(render(label, {}) for label in labels)


def _frame(statement: Statement, program: Program) -> None:
    place = statement.place
    statement.take()
    name = statement.need(WORD, "a name", "Write it like: frame journey if ticket.")
    condition = expressions.condition(statement) if statement.skip_keyword("if") else ALWAYS
    statement.skip(":")
    cases: list[SlotCase] = []
    while not cases or statement.keyword == "slot":
        if statement.keyword != "slot":
            raise statement.unexpected("slot", "Indent the frame's slot lines below it.")
        cases.append(_case(statement, program))
    program.frames.append(Frame(name, condition, cases, place))


def _slot(statement: Statement, program: Program) -> None:
    program.cases.append(_case(statement, program))


def _case(statement: Statement, program: Program) -> SlotCase:
    statement.take()
    place = statement.place
    slot = concept = statement.name("a name", _SLOT_ADVICE)
    if statement.skip("="):
        place = statement.place
        concept = statement.name("a concept, without braces", _SLOT_ADVICE)
    markers = []
    while statement.keyword in _MARKER_WORDS:
        markers.append(_marker(statement, program))
    condition = expressions.condition(statement) if statement.skip_keyword("if") else ALWAYS
    return SlotCase(slot, Name(concept, place), tuple(markers), condition)


def _marker(statement: Statement, program: Program) -> CaseMarker:
    forbids = statement.skip_keyword("not")
    distant = statement.skip_keyword("somewhere")
    precedes = statement.skip_keyword("after")
    if not precedes and not statement.skip_keyword("before"):
        raise statement.unexpected("after or before", _SLOT_ADVICE, ("after", "before"))
    # The space keeps this name apart from any that an author can define.
    name, place = f"marker {len(program.definitions)}", statement.place
    pattern = expressions.pattern_part(statement)
    program.definitions.append(Definition("marker", name, pattern, None, place))
    return CaseMarker(name, precedes, distant, forbids)


_SLOT_ADVICE = "Write it like: slot origin = city after (from | out of)."
_RULE_ADVICE = 'A label with spaces or signs goes in quotes: "pay bill".'
_LIST_ADVICE = "Put | between values, : before synonyms, and quotes around text with signs in it."
_PARSERS: dict[str, tuple[Callable[[Statement, Program], None], str]] = {
    "concept": (_definition, PATTERN_ADVICE),
    "phrase": (_definition, PATTERN_ADVICE),
    "ignore": (_definition, PATTERN_ADVICE),
    "list": (_list, _LIST_ADVICE),
    "if": (_rule, _RULE_ADVICE),
    "certain": (_rule, _RULE_ADVICE),
    "frame": (_frame, _SLOT_ADVICE),
    "slot": (_slot, _SLOT_ADVICE),
    "language": (_language, "Give one language code."),
}
