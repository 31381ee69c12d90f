"""Stages two and three: the first rule that fits, unless the context prefers another."""

from collections.abc import Iterator, Sequence

from sayso.rules.conditions import ConditionIndex, Facts, fits, holds
from sayso.rules.findings import Place
from sayso.rules.labels import presence, render
from sayso.rules.tree import ALWAYS, All, Node, Preference, Rule


def requirement(rule: Rule) -> Node:
    """What makes `rule` fire: its condition, and that something is left of its label."""
    needed = presence(rule.label)
    return rule.condition if needed is ALWAYS else All((rule.condition, needed))


class Interpreter:
    def __init__(self, rules: Sequence[Rule], preferences: Sequence[Preference]) -> None:
        self.rules = sorted(rules, key=lambda rule: (not rule.certain, rule.index))
        """In the order in which they are tried."""
        self.requirements = [requirement(rule) for rule in self.rules]
        self.index = ConditionIndex(self.requirements)
        self._preferences = preferences
        self._contexts = ConditionIndex([preference.condition for preference in preferences])

    def matches(self, facts: Facts) -> Iterator[tuple[Rule, str | None]]:
        for position in self.index.candidates(facts):
            if holds(self.requirements[position], facts):
                rule = self.rules[position]
                yield rule, None if rule.label is None else render(rule.label, facts)

    def choose(self, facts: Facts) -> tuple[Rule | None, str | None, Place | None]:
        """The rule that fires, its label, and the context rule that changed the choice."""
        matches = self.matches(facts)
        first, label = next(matches, (None, None))
        if first is None or first.certain or not self._preferences:
            return first, label, None
        readings: list[tuple[Rule, str | None]] = [(first, label)]
        for position in self._contexts.candidates(facts):
            preference = self._preferences[position]
            if not holds(preference.condition, facts):
                continue
            readings += matches
            for wanted in preference.labels:
                for rule, intent in readings:
                    if intent is not None and fits(intent, wanted):
                        return rule, intent, None if rule is first else preference.place
        return first, label, None
