"""Compiled rules: words to concepts, concepts to an intent and slots."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, cached_property
from itertools import islice
from typing import Any

from sayso.errors import DataError
from sayso.features.tokens import Token, tokenize
from sayso.rules.conditions import fits, implied, tests
from sayso.rules.denials import mark_denied
from sayso.rules.findings import MAX_ERRORS, refusal
from sayso.rules.frames import Frames
from sayso.rules.interpreter import Interpreter
from sayso.rules.labels import outcomes
from sayso.rules.logic import ways
from sayso.rules.matcher import Hit, Matcher, choose
from sayso.rules.names import Names
from sayso.rules.patterns import productions
from sayso.rules.reading import Mention, Reading
from sayso.rules.source import RuleSource
from sayso.rules.tree import STATE, All, Fact, Name, Rule, leaves
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary, Match, may_deny
from sayso.values.spoken import find_in
from sayso.values.words import Words

HYPOTHESES = 5
"""How far down the N-best list to look."""


class Rules:
    def __init__(self, source: RuleSource, dictionary: Dictionary, *, draft: bool = False) -> None:
        """`dictionary` gives the language, and must hold `source.concepts`.

        A `draft` may use undefined names, so that `check` can report them with all the rest.
        """
        self.source = source
        self._dictionary = dictionary
        self.language = dictionary.language
        program = source.program
        self._matcher = Matcher(productions(program.definitions, dictionary.language))
        self.names = Names(program, dictionary.concepts)
        self.errors = list(islice(self.names.errors(), MAX_ERRORS))
        if self.errors and not draft:
            raise refusal(self.errors)
        self._frames = Frames(program)
        self.interpreter = Interpreter(program.rules, program.preferences)
        states = {
            test.fact.value or ""
            for node in program.expressions()
            for test in tests(node)
            if test.fact.name == STATE
        }
        self.wildcard_states = sorted(state for state in states if "*" in state)

    @property
    def rules(self) -> list[Rule]:
        """The interpretation rules, in the order of writing."""
        return sorted(self.interpreter.rules, key=lambda rule: rule.index)

    def keeping(self, indices: Iterable[int]) -> Rules:
        """These rules with only some of the interpretation rules, each under its old index."""
        wanted = set(indices)
        kept = copy.copy(self)
        vars(kept).pop("intents", None)
        rules = [rule for rule in self.interpreter.rules if rule.index in wanted]
        kept.interpreter = Interpreter(rules, self.source.program.preferences)
        return kept

    def remembering(self) -> Rules:
        """These rules with a memory of every text, for work that reads its rows several times."""
        same = copy.copy(self)
        vars(same)["read"] = cache(self.read)
        return same

    @cached_property
    def intents(self) -> tuple[str, ...]:
        """Every intent that the rules can give, but for labels with endless forms."""
        return tuple(sorted({intent for rule in self.rules for intent in self.labels(rule) or ()}))

    def labels(self, rule: Rule) -> list[str] | None:
        """The labels that `rule` can give; `None` if they are too many to list."""
        if rule.label is None:
            return []
        if isinstance(rule.label, str):
            return [rule.label]
        values = {}
        for name in (leaf.name for leaf in leaves(rule.label) if isinstance(leaf, Name)):
            if (known := self.names.values(name)) is not None:
                bare = [] if self.names.always_has_value(name) else [name]
                values[name] = [*known.values(), *bare]
        found = outcomes(rule.label, values)
        if found is None:
            return None
        return [text for text, needs in found if text and ways(All((needs, rule.condition))) != []]

    def read(self, text: str, state: str | None = None, time: datetime | None = None) -> Reading:
        tokens = tokenize(text, self.language)
        words = [token.word for token in tokens]
        chart = self._matcher.chart(words, self._values(text, tokens, time))
        hits = choose(chart, self.names.ranks)
        if may_deny(words, self.language):
            mark_denied(text, tokens, self.language, hits, self.names.polar)
        facts = self._facts(hits, state)
        frame, filled = self._frames.fill(facts, chart)
        if filled and any(hit.negated for _, hit in filled):
            # Only the slots tell what "from Paris to Lyon, no, from Lille" takes back.
            mark_denied(text, tokens, self.language, hits, self.names.polar, filled)
            facts = self._facts(hits, state)
        rule, intent, context = self.interpreter.choose(facts)
        concepts = [
            Mention(
                hit.name, hit.value, tokens[hit.first].start, tokens[hit.last - 1].end, hit.negated
            )
            for hit in hits
        ]
        slots = tuple([_slot(name, hit, text, tokens) for name, hit in filled]) if filled else ()
        return Reading(text, tuple(concepts), rule, intent, slots, frame, context)

    def read_row(self, row: Utterance) -> Reading:
        """Read the row's text or, if no rule fires there, the next hypotheses of the recogniser."""
        try:
            return self._read_hypotheses(row)
        except DataError as error:
            raise DataError(error.cause, row.place) from None

    def _read_hypotheses(self, row: Utterance) -> Reading:
        reading = self.read(row.text, row.state, row.time)
        if reading.rule is None:
            for hypothesis in row.nbest[:HYPOTHESES]:
                if hypothesis.text == row.text:
                    continue
                other = self.read(hypothesis.text, row.state, row.time)
                if other.rule is not None:
                    # A second guess is never certain, and its offsets are not the row's.
                    slots = tuple(replace(slot, start=None, end=None) for slot in other.slots)
                    return other._replace(rule=replace(other.rule, certain=False), slots=slots)
        return reading

    def _values(self, text: str, tokens: Sequence[Token], time: datetime | None) -> list[Hit]:
        hits = []
        if self.names.lists:
            listed = self._dictionary.find(text, tokens, time)
            hits += [_hit(match) for match in listed if match.concept in self.names.lists]
        if self.names.types:
            words = Words(text, tokens, self.language, time)
            hits += [_hit(match) for type in self.names.types for match in find_in(type, words)]
        return hits

    def _facts(self, hits: Sequence[Hit], state: str | None) -> dict[Fact, list[Hit]]:
        facts: dict[Fact, list[Hit]] = {}
        for hit in hits:
            value = None if hit.value is None else str(hit.value).casefold()
            for fact in implied(hit.name, value, hit.negated):
                facts.setdefault(fact, []).append(hit)
        if state is not None:
            state = state.casefold()
            for name in (state, *(wide for wide in self.wildcard_states if fits(state, wide))):
                facts[Fact(STATE, name)] = []
        return facts

    def state(self) -> dict[str, Any]:
        kept = [rule.index for rule in self.rules]
        return {"files": [list(file) for file in self.source.files], "kept": kept}

    @classmethod
    def restore(cls, state: Mapping[str, Any], dictionary: Dictionary) -> Rules:
        rules = cls(RuleSource(tuple((name, text) for name, text in state["files"])), dictionary)
        return rules if len(state["kept"]) == len(rules.rules) else rules.keeping(state["kept"])


def _hit(match: Match) -> Hit:
    every_word = (1 << (match.last - match.first)) - 1
    return Hit(match.concept, match.first, match.last, every_word, match.value)


def _slot(name: str, hit: Hit, text: str, tokens: Sequence[Token]) -> Slot:
    start, end = tokens[hit.core.first].start, tokens[hit.core.last - 1].end
    value = text[start:end] if hit.value is None else hit.value
    return Slot(name, value, start, end, hit.negated, why=f"the rules' concept {hit.name}")
