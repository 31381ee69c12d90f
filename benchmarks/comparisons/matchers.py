"""The same sentence templates, loaded into Sayso and into hassil."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from benchmarks.comparison import MEMORY, Contender, Measure, Step, ours, rate
from benchmarks.job import Figures, Job, percent_right
from benchmarks.timing import timed

Answer = tuple[str | None, list[tuple[str, str]]]
"""An intent, and slots' names with their values."""
Matcher = Callable[[str], Answer]


class SharedGrammar(NamedTuple):
    """Both tools read `[optional]`, `(this|that)` and `{list}` alike."""

    templates: Sequence[tuple[str, str]]
    """Each with its intent."""
    lists: Mapping[str, Sequence[str]]
    keywords: Mapping[str, str]
    """By intent, a word that all its templates have."""


def keep_grammar(job: Job, grammar: SharedGrammar, cases: Sequence[tuple[str, Answer]]) -> None:
    job.keep("grammar", grammar)
    job.keep("cases", cases)


def load_sayso(grammar: SharedGrammar, language: str) -> Matcher:
    from sayso.rules import Rules, RuleSource
    from sayso.values import Dictionary

    # A concept's values match exactly, as hassil's lists do. A `list` would take near misses too.
    lines = [
        f"concept {name} = {v} -> {v}" for name, values in grammar.lists.items() for v in values
    ]
    lines += [f"slot {name}" for name in grammar.lists]
    for number, (template, intent) in enumerate(grammar.templates):
        lines += [f"concept t{number} = {template}", f'if t{number} -> "{intent}"']
    source = RuleSource((("rules.txt", "\n".join(lines)),))
    rules = Rules(source, Dictionary(source.concepts, language))

    def answer(text: str) -> Answer:
        reading = rules.read(text)
        return reading.intent, [(slot.name, slot.value) for slot in reading.slots]

    return answer


def load_hassil(grammar: SharedGrammar, language: str, keywords: bool = False) -> Matcher:
    from hassil import Intents, recognize

    blocks: dict[str, dict] = {}
    for template, intent in grammar.templates:
        hint = {"required_keywords": [grammar.keywords[intent]]} if keywords else {}
        blocks.setdefault(intent, {"sentences": [], **hint})["sentences"].append(template)
    intents = Intents.from_dict(
        {
            "language": language,
            "intents": {name: {"data": [block]} for name, block in blocks.items()},
            "lists": {name: {"values": values} for name, values in grammar.lists.items()},
        }
    )

    def answer(text: str) -> Answer:
        result = recognize(text, intents)
        if result is None:
            return None, []
        return result.intent.name, [(slot.name, slot.value) for slot in result.entities_list]

    return answer


LOADERS = {
    "sayso": load_sayso,
    "hassil": load_hassil,
    "hinted": partial(load_hassil, keywords=True),
}


def run(job: Job, tool: str) -> Figures:
    grammar, (texts, truths) = (
        SharedGrammar(*job.kept("grammar")),
        zip(*job.kept("cases"), strict=True),
    )

    def load() -> Matcher:
        matcher = LOADERS[tool](grammar, job.language)
        matcher(texts[0])  # hassil reads its templates on first use
        return matcher

    loading = timed(load, runs=3)
    matching = timed(lambda: list(map(loading.result, texts)), runs=5)
    found, true = (
        [(intent, set(map(tuple, slots)) if intent else set()) for intent, slots in answers]
        for answers in (matching.result, truths)
    )
    wrong = [bool(parse[0]) and parse != truth for parse, truth in zip(found, true, strict=True)]
    return {
        "right": percent_right(found, true),
        "wrong": 100 * sum(wrong) / len(wrong),
        "loading": loading.seconds,
        **matching.rates("matching", len(texts)),
    }


CONTENDERS = (
    ours(
        "a concept and a rule for each template. It finds a template anywhere in the text.",
        Step(run, "sayso"),
    ),
    Contender(
        "hassil",
        "`recognize`, with a block of sentences per intent. A template must cover the whole text.",
        [Step(run, "hassil")],
        ["hassil"],
    ),
)
MEASURES = (
    Measure("right", "Intent and slots right", "%", "higher", plotted=True),
    Measure("wrong", "Matched, and wrong", "%", "lower"),
    *rate("matching", "Matching"),
    Measure("loading", "Loading, to the first answer", "s", "lower"),
    MEMORY,
)
