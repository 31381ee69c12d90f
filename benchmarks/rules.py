"""Rules beside hassil on the same templates, and the cost of rules as they grow.

    pip install -e '.[bench]'
    python benchmarks/rules.py

Times are CPU time on one thread, the best of several runs.
"""

import argparse
import itertools
import json
import random
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import NamedTuple, TypeVar

from hassil import Intents, recognize

from sayso.rules import Rules, RuleSource
from sayso.values import Dictionary

Result = TypeVar("Result")
Answer = tuple[str | None, str | None]

CITIES = ["paris", "lyon", "marseille", "bordeaux", "toulouse", "nantes", "le mans", "strasbourg"]
OPENINGS = ["i want to", "i would like to", "please", "can you"]


class Template(NamedTuple):
    intent: str
    verbs: tuple[str, ...]
    noun: str
    takes_city: bool

    def written(self, opening: str) -> str:
        """Both tools share this syntax, but for the reference to a named rule."""
        city = " in {city}" if self.takes_city else ""
        return f"[{opening}] ({'|'.join(self.verbs)}) [my|the] {self.noun}{city} [today]"

    def spoken(self, rng: random.Random) -> tuple[str, Answer]:
        city = rng.choice(CITIES) if self.takes_city else None
        words = [rng.choice(["", *OPENINGS]), rng.choice(self.verbs), rng.choice(["", "my", "the"])]
        words += [self.noun, f"in {city}" if city else "", rng.choice(["", "today"])]
        return " ".join(filter(None, words)), (self.intent, city)


def vocabulary(size: int, rng: random.Random) -> list[str]:
    """Made-up words, of which none contains another."""
    syllables = [consonant + vowel for consonant in "bdfgkvz" for vowel in "aeiou"]
    return rng.sample(["".join(word) for word in itertools.product(syllables, repeat=3)], size)


def make_templates(count: int, per_intent: int, rng: random.Random) -> list[Template]:
    """Each intent has its own noun, and verbs are shared, as in a call router."""
    words = vocabulary(100 + count // per_intent, rng)
    verbs = list(zip(words[:50], words[50:100], strict=True))
    return [
        Template(f"about_{noun}", pair, noun, rng.random() < 0.3)
        for noun in words[100:]
        for pair in rng.sample(verbs, per_intent)
    ]


def compile_rules(lines: list[str]) -> Rules:
    source = RuleSource((("rules.txt", "\n".join(lines)),))
    return Rules(source, Dictionary(source.concepts, "en"))


def load_sayso(templates: list[Template], near_misses: bool = False) -> Callable[[str], Answer]:
    """hassil's lists match exactly, as a concept's values do. Ours also take near misses."""
    lines = [f"concept city = {city} -> {city}" for city in CITIES]
    if near_misses:
        lines = [f"list city = {' | '.join(CITIES)}"]
    lines.append(f"phrase opening = {' | '.join(OPENINGS)}")
    for number, template in enumerate(templates):
        lines.append(f"concept t{number} = {template.written('{opening}')}")
        lines.append(f"if t{number} -> {template.intent}")
    rules = compile_rules([*lines, "slot city"])

    def answer(text: str) -> Answer:
        reading = rules.read(text)
        return reading.intent, next((str(slot.value) for slot in reading.slots), None)

    return answer


def load_hassil(templates: list[Template], keywords: bool) -> Callable[[str], Answer]:
    """With `keywords`, each intent also gets hassil's optional `required_keywords` hint."""
    blocks: dict[str, dict] = {}
    for template in templates:
        hint = {"required_keywords": [template.noun]} if keywords else {}
        block = blocks.setdefault(template.intent, {"sentences": [], **hint})
        block["sentences"].append(template.written("<opening>"))
    intents = Intents.from_dict(
        {
            "language": "en",
            "intents": {name: {"data": [block]} for name, block in blocks.items()},
            "lists": {"city": {"values": CITIES}},
            "expansion_rules": {"opening": f"({'|'.join(OPENINGS)})"},
        }
    )

    def answer(text: str) -> Answer:
        result = recognize(text, intents)
        if result is None:
            return None, None
        return result.intent.name, next((slot.value for slot in result.entities_list), None)

    return answer


def timed(work: Callable[[], Result], runs: int) -> tuple[Result, float]:
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def each(answer: Callable[[str], Result], texts: list[str]) -> list[Result]:
    return list(map(answer, texts))


def beside_hassil(count: int, per_intent: int, runs: int, rng: random.Random) -> None:
    templates = make_templates(count, per_intent, rng)
    cases = [rng.choice(templates).spoken(rng) for _ in range(900)]
    cases += [(f"please {rng.choice(templates).verbs[0]} it", (None, None)) for _ in range(100)]
    texts, expected = (list(column) for column in zip(*cases, strict=True))
    tools = {
        "sayso": load_sayso(templates),
        "sayso, near misses": load_sayso(templates, near_misses=True),
        f"hassil {version('hassil')}": load_hassil(templates, keywords=False),
        f"hassil {version('hassil')}, required_keywords": load_hassil(templates, keywords=True),
    }
    for tool, answer in tools.items():
        answers, seconds = timed(partial(each, answer, texts), runs)
        if answers != expected:
            raise SystemExit(f"{tool} does not give the expected intents and slots.")
        rate = round(len(texts) / seconds)
        size = {"templates": count, "intents": count // per_intent}
        print(json.dumps({"tool": tool, **size, "parses_per_second": rate}))


def at_scale(concepts: int, rules: int, runs: int, rng: random.Random) -> None:
    words = vocabulary(3 * concepts, rng)
    lines = [
        f"concept c{number} = {a} [my | the] {b} | {c}"
        for number, (a, b, c) in enumerate(zip(words[::3], words[1::3], words[2::3], strict=True))
    ]
    chosen = [rng.sample(range(concepts), 4) for _ in range(rules)]
    lines += [f"if c{a} and (c{b} or c{c}) and not c{d} -> P{a}(A{b})" for a, b, c, d in chosen]
    texts = [
        f"i want to {words[3 * a]} my {words[3 * a + 1]} and {words[3 * b + 2]} please"
        for a, b, *_ in rng.choices(chosen, k=2000)
    ]
    compiled, load = timed(partial(compile_rules, lines), runs)
    readings, seconds = timed(partial(each, compiled.read, texts), runs)
    if not all(reading.rule for reading in readings):
        raise SystemExit("An utterance made from a rule fired none.")
    figures = {"load_seconds": round(load, 3), "parses_per_second": round(len(texts) / seconds)}
    print(json.dumps({"tool": "sayso", "concepts": concepts, "rules": rules, **figures}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--templates", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    # hassil's time depends on the number of intents as well as on that of templates.
    for per_intent in (1, 10):
        beside_hassil(options.templates, per_intent, options.runs, random.Random(0))
    for concepts, rules in ((120, 290), (1200, 2900), (12000, 29000)):
        at_scale(concepts, rules, options.runs, random.Random(0))


if __name__ == "__main__":
    main()
