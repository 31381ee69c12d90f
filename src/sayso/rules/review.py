"""Reviews rules for their author: idle lines and, given rows, how each rule does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sayso.features.tokens import tokenize
from sayso.progress import track
from sayso.rules.conditions import fits, tests
from sayso.rules.engine import Rules
from sayso.rules.findings import Finding, suggestion
from sayso.rules.logic import Conjunction, settled, ways, with_states
from sayso.rules.tree import STATE, Rule
from sayso.utterance import Utterance

UNCOVERED = 20


class RuleTally(NamedTuple):
    """Rows on which a rule fired, how many of those have a label, and how many it got right."""

    fired: int = 0
    labelled: int = 0
    right: int = 0

    @property
    def precision(self) -> float | None:
        return self.right / self.labelled if self.labelled else None


class RuleReport(NamedTuple):
    findings: tuple[Finding, ...]
    rows: int = 0
    total: RuleTally = RuleTally()
    by_rule: tuple[tuple[Rule, RuleTally], ...] = ()
    uncovered: tuple[tuple[str, int], ...] = ()
    """The commonest texts on which no rule fired, leaving out those labelled reject."""


def check(rules: Rules, rows: Sequence[Utterance] = ()) -> RuleReport:
    """Syntax errors never get this far: they are raised as `RuleError`, which lists them."""
    rows = () if rules.errors else rows
    findings = [*rules.errors, *_unused(rules), *_hidden(rules), *_idle_preferences(rules)]
    findings += [*_unknown_labels(rules, rows), *_unknown_states(rules, rows)]
    correct_by_rule: defaultdict[int, list[bool | None]] = defaultdict(list)
    missed: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for row in track(rows, "Applying the rules", len(rows)) if rows else ():
        reading = rules.read_row(row)
        if reading.rule is not None:
            correct = reading.intent == row.intent if row.labelled else None
            correct_by_rule[reading.rule.index].append(correct)
        elif row.intent is not None:
            words = tuple(token.word for token in tokenize(row.text, rules.language))
            missed[words].append(row.text)
    commonest = sorted(missed.values(), key=len, reverse=True)[:UNCOVERED]
    return RuleReport(
        tuple(sorted(findings, key=lambda finding: finding.place)),
        len(rows),
        _tally([correct for rule_results in correct_by_rule.values() for correct in rule_results]),
        tuple((rule, _tally(correct_by_rule[rule.index])) for rule in rules.rules) if rows else (),
        tuple((Counter(texts).most_common(1)[0][0], len(texts)) for texts in commonest),
    )


def _tally(results: list[bool | None]) -> RuleTally:
    return RuleTally(len(results), len(results) - results.count(None), results.count(True))


def _unused(rules: Rules) -> Iterator[Finding]:
    program = rules.source.program
    named = [(entry.name, entry.kind, entry.place) for entry in program.definitions]
    named += [(values.name, "list", values.place) for values in program.lists]
    seen = set(rules.names.used)
    for name, kind, place in named:
        if kind in ("concept", "phrase", "list") and name not in seen:
            seen.add(name)
            message = f"nothing uses the {kind} {name}. Use it, or remove it."
            yield Finding("warning", "unused", place, message)
    open_frame = None
    for frame in program.frames:
        if open_frame:
            message = f"the frame {open_frame.name} is always chosen first. Move this one above it."
            yield Finding("warning", "hidden", frame.place, message)
        elif settled(frame.condition, Conjunction()):
            open_frame = frame


def _hidden(rules: Rules) -> Iterator[Finding]:
    interpreter = rules.interpreter
    preferred = {label for entry in rules.source.program.preferences for label in entry.labels}
    for position, rule in enumerate(interpreter.rules):
        cases = ways(interpreter.requirements[position])
        if cases == []:
            message = "this condition contradicts itself, so the rule never fires."
            yield Finding("warning", "impossible", rule.place, message)
        elif cases and (hiders := _hiders(rules, position, cases)):
            if not all(hider.certain for hider in hiders) and _can_give(rules, rule, preferred):
                continue
            places = ", ".join(f"{hider.file}:{hider.line}" for hider in hiders)
            advice = "Move this rule up, or remove it."
            if any(hider.certain for hider in hiders) and not rule.certain:
                advice = "Certain rules go first: narrow the certain rule, or remove this one."
            message = f"this rule never fires, because {places} always wins. {advice}"
            yield Finding("warning", "hidden", rule.place, message)


def _hiders(rules: Rules, position: int, cases: list[Conjunction]) -> list[Rule]:
    """Earlier rules that between them take every one of `cases`, if there are such."""
    interpreter = rules.interpreter
    found = set()
    for case in cases:
        way = with_states(case, rules.wildcard_states)
        earlier = (other for other in interpreter.index.candidates(way.true) if other < position)
        hider = next((at for at in earlier if settled(interpreter.requirements[at], way)), None)
        if hider is None:
            return []
        found.add(hider)
    return [interpreter.rules[at] for at in sorted(found)]


def _can_give(rules: Rules, rule: Rule, wildcards: Iterable[str]) -> bool:
    labels = rules.labels(rule)
    return any(labels is None or any(fits(text, wide) for text in labels) for wide in wildcards)


def _idle_preferences(rules: Rules) -> Iterator[Finding]:
    for preference in rules.source.program.preferences:
        for label in preference.labels:
            if not any(_can_give(rules, rule, [label]) for rule in rules.rules):
                advice = suggestion(label, rules.intents, "Add a rule for it.")
                message = f"no rule gives {label}. {advice}"
                yield Finding("warning", "label", preference.place, message)


def _unknown_labels(rules: Rules, rows: Sequence[Utterance]) -> Iterator[Finding]:
    known = {row.intent for row in rows if isinstance(row.intent, str)}
    for rule in rules.rules if known else ():
        if (labels := rules.labels(rule)) and known.isdisjoint(labels):
            advice = suggestion(labels[0], known, "Check its spelling against the data.")
            message = f"no row is labelled {labels[0]}. {advice}"
            yield Finding("warning", "label", rule.place, message)


def _unknown_states(rules: Rules, rows: Sequence[Utterance]) -> Iterator[Finding]:
    known = {row.state.casefold() for row in rows if row.state is not None}
    for node in rules.source.program.expressions() if known else ():
        for test in tests(node):
            state = test.fact.value or ""
            if test.fact.name == STATE and not any(fits(seen, state) for seen in known):
                advice = suggestion(state, known, "Check its spelling against the data.")
                message = f"no row has the state {state}. {advice}"
                yield Finding("warning", "state", test.place, message)
