"""Rules beside hassil on real turns, with templates made from the commonest training sentences."""

import re
from collections import Counter, defaultdict

from benchmarks.comparison import NotApplicable, PeerComparison
from benchmarks.comparisons.matchers import (
    CONTENDERS,
    MEASURES,
    Answer,
    SharedGrammar,
    keep_grammar,
)
from benchmarks.job import Job
from sayso import Utterance

MOST_TEMPLATES = 1000
MOST_TEXTS = 2000


def plain(text: str) -> str:
    """Words alone, so that nothing in them is syntax to either tool."""
    return " ".join(re.findall(r"[^\W_]+", text.lower().replace("'", "")))


def values_of(row: Utterance) -> list[tuple[str, str]]:
    """Slots get a prefix, which keeps their names apart from either tool's own."""
    return [
        (f"slot_{plain(slot.name).replace(' ', '_')}", plain(slot.value))
        for slot in row.slots or ()
        if isinstance(slot.value, str) and plain(slot.value) and not slot.as_said
    ]


def template_of(row: Utterance) -> str | None:
    """The sentence with each slot's value replaced by its list, if all of them were said."""
    template = plain(row.transcript or row.text)
    for name, value in values_of(row):
        template, found = re.subn(rf"\b{value}\b", f"{{{name}}}", template, count=1)
        if not found:
            return None
    return template or None


def answer_of(row: Utterance) -> Answer:
    return row.intent.replace('"', "") if row.intent else None, values_of(row)


def grammar_of(rows: list[Utterance]) -> SharedGrammar:
    intents: defaultdict[str, Counter[str]] = defaultdict(Counter)
    lists: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        intent, values = answer_of(row)
        if intent and (template := template_of(row)):
            intents[template][intent] += 1
            for name, value in values:
                lists[name].add(value)
    commonest = sorted(intents, key=lambda template: -intents[template].total())[:MOST_TEMPLATES]
    # Longest first, since the first of Sayso's rules that fits is taken.
    commonest.sort(key=lambda template: -len(template.split()))
    templates = [(template, intents[template].most_common(1)[0][0]) for template in commonest]
    return SharedGrammar(templates, {name: sorted(values) for name, values in lists.items()}, {})


def prepare(job: Job) -> str:
    grammar = grammar_of(job.train)
    if not grammar.lists:
        raise NotApplicable("no slot values to make rules from")
    test = [row for row in job.test if row.labelled][:MOST_TEXTS]
    keep_grammar(job, grammar, [(plain(row.text), answer_of(row)) for row in test])
    return (
        f"The {len(grammar.templates):,} commonest training sentences become templates, with "
        f"their slots' values replaced by {len(grammar.lists)} lists. Both tools then read the "
        f"text of {len(test):,} test turns, on one thread. No match counts as a reject."
    )


COMPARISON = PeerComparison(
    "templates", "Rules from a corpus", "hassil", prepare, lambda job: CONTENDERS, MEASURES
)
