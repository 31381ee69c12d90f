"""Rules beside hassil, on a call router's worth of generated templates."""

import itertools
import random
from typing import NamedTuple

from benchmarks.comparison import Contender, PeerComparison, Step
from benchmarks.comparisons.matchers import (
    CONTENDERS,
    MEASURES,
    Answer,
    SharedGrammar,
    keep_grammar,
    run,
)
from benchmarks.job import SEED, Job

INTENTS, PER_INTENT, TEXTS = 100, 10, 1000
CITIES = ["paris", "lyon", "marseille", "bordeaux", "toulouse", "nantes", "le mans", "strasbourg"]
OPENINGS = ["i want to", "i would like to", "please", "can you"]


class Template(NamedTuple):
    noun: str
    verbs: tuple[str, str]
    takes_city: bool

    def written(self) -> tuple[str, str]:
        verbs, city = "|".join(self.verbs), " in {city}" if self.takes_city else ""
        return f"[{'|'.join(OPENINGS)}] ({verbs}) [my|the] {self.noun}{city} [today]", self.noun

    def spoken(self, rng: random.Random) -> tuple[str, Answer]:
        city = rng.choice(CITIES) if self.takes_city else None
        words = [rng.choice(["", *OPENINGS]), rng.choice(self.verbs), rng.choice(["", "my", "the"])]
        words += [self.noun, f"in {city}" if city else "", rng.choice(["", "today"])]
        return " ".join(filter(None, words)), (self.noun, [("city", city)] if city else [])


def make_templates(rng: random.Random) -> list[Template]:
    """Each intent is named for its own noun, and verbs are shared. No word contains another."""
    syllables = [consonant + vowel for consonant in "bdfgkvz" for vowel in "aeiou"]
    words = rng.sample(list(map("".join, itertools.product(syllables, repeat=3))), 100 + INTENTS)
    verbs = list(zip(words[:50], words[50:100], strict=True))
    return [
        Template(noun, pair, rng.random() < 0.3)
        for noun in words[100:]
        for pair in rng.sample(verbs, PER_INTENT)
    ]


def prepare(job: Job) -> str:
    rng = random.Random(SEED)
    templates = make_templates(rng)
    cases = [
        template.spoken(rng) if number % 10 else (f"please {template.verbs[0]} it", (None, []))
        for number, template in enumerate(rng.choices(templates, k=TEXTS))
    ]
    keywords = {template.noun: template.noun for template in templates}
    written = [template.written() for template in templates]
    keep_grammar(job, SharedGrammar(written, {"city": CITIES}, keywords), cases)
    return (
        f"{len(templates):,} templates of {INTENTS} intents, with made-up verbs and nouns, "
        f"optional words and a list of cities. Of the {TEXTS:,} texts, nine in ten come from a "
        "template and the rest fit none. Both tools match on one thread."
    )


HINTED = Contender(
    "hassil, hinted",
    "the same, with each intent's noun under its optional `required_keywords`.",
    [Step(run, "hinted")],
    ["hassil"],
)

COMPARISON = PeerComparison(
    "rules",
    "Rules from generated templates",
    "hassil",
    prepare,
    lambda job: [*CONTENDERS, HINTED],
    MEASURES,
    needs_corpus=False,
)
