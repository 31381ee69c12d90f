"""The labels needed to reach an error, beside small-text's strategies on the same encoder."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import sayso
from benchmarks.comparison import (
    MEMORY,
    Contender,
    Curve,
    Measure,
    NotApplicable,
    PeerComparison,
    Step,
    duration,
    ours,
)
from benchmarks.comparisons.intents import in_scope
from benchmarks.job import SEED, Figures, Job, percent_right
from benchmarks.timing import timed
from sayso import Utterance

STEP = 100
STRATEGIES = {
    "BreakingTies": {},
    "LeastConfidence": {},
    "PredictionEntropy": {},
    "RandomSampling": {},
    "EmbeddingKMeans": {},
    "GreedyCoreset": {"batch_size": 2000},
    "LightweightCoreset": {},
    "ContrastiveActiveLearning": {"pbar": None},
}


def sentence_vectors(job: Job, rows: Sequence[Utterance]) -> Any:
    from sayso.features.encoder import default_encoder, load_encoder

    encoder = load_encoder(default_encoder(job.language))
    return encoder.embed_cached([row.text for row in rows], job.language)


def cache_vectors(job: Job) -> None:
    sentence_vectors(job, [*job.train, *job.test])


def warm_up(job: Job) -> None:
    """Compile the loops that choose rows and that learn from unlabelled ones."""
    from sayso.lab.experiments.callers import with_label

    cache_vectors(job)
    rows = [with_label(row) if n % 2 else row.observed() for n, row in enumerate(job.train)]
    sayso.select(rows[:300], 1, language=job.language)
    sayso.train(rows[:300], language=job.language).parse_many(rows[:300])


def pool_of(job: Job) -> list[Utterance]:
    return [row for row in job.train if row.labelled]


def sizes(job: Job) -> range:
    return range(STEP, min(job.options.budget, len(pool_of(job))) + 1, STEP)


def prepare(job: Job) -> str:
    pool, test = pool_of(job), in_scope(job.test)
    if not sizes(job):
        raise NotApplicable(f"fewer than {STEP} labels to spend")
    return (
        f"From a pool of {len(pool):,} rows whose labels are hidden, each contender asks for "
        f"{STEP} labels a round, until its error is {job.options.error:g}% or it has "
        f"{sizes(job)[-1]:,}. Error is that of the first-ranked intent on {len(test):,} test rows. "
        "A round is choosing, training and testing, with the pool's vectors already cached."
    )


def figures(job: Job, rounds: Iterator[list[str]]) -> Figures:
    """`rounds` gives the answers to the test rows after each round."""
    from sayso.lab.experiments.curves import Spread, reach

    truths = [row.intent for row in in_scope(job.test)]
    errors, runs = {}, []
    for size in sizes(job):
        run = timed(partial(next, rounds))
        errors[size] = 100 - percent_right(run.result, truths)
        runs.append(run)
        if errors[size] <= job.options.error:
            break
    needed = reach({size: Spread.of([error]) for size, error in errors.items()}, job.options.error)
    return {
        "curve": list(errors.items()),
        "labels": needed and round(needed),
        "round": statistics.median(run.seconds for run in runs),
        "rounds": sum(run.seconds for run in runs),
        "rounds_cpu": sum(run.cpu for run in runs),
    }


def run_sayso(job: Job) -> Figures:
    pool, test = pool_of(job), [row.observed() for row in in_scope(job.test)]
    rows, options = [row.observed() for row in pool], {"language": job.language, "seed": SEED}

    def rounds() -> Iterator[list[str]]:
        while True:
            for choice in sayso.select(rows, STEP, **options):
                rows[choice.place] = replace(rows[choice.place], intent=pool[choice.place].intent)
            parses = sayso.train(rows, **options).parse_many(test)
            yield [parse.ranking[0].intent for parse in parses]

    return figures(job, rounds())


def run_small_text(job: Job, strategy: str) -> Figures:
    from benchmarks.comparisons.labels_peer import best_cost, rounds

    pool = pool_of(job)
    vectors, test = sentence_vectors(job, pool), sentence_vectors(job, in_scope(job.test))
    intents = [row.intent or "" for row in pool]
    cost = best_cost(vectors, intents)
    answers = rounds(strategy, STRATEGIES[strategy], vectors, intents, test, cost, STEP)
    return {**figures(job, answers), "note": f"It chose C = {cost}."}


def contenders(job: Job) -> list[Contender]:
    setup = (
        "logistic regression on Sayso's vectors, with C chosen on held-out rows at no cost in "
        "labels. Its first batch is k-means on the vectors, which is kinder than a random start."
    )
    peers = (
        Contender(
            f"small-text {name}",
            "the same, with this strategy." if place else setup,
            [Step(cache_vectors), Step(run_small_text, name)],
            ["small-text"],
        )
        for place, name in enumerate(job.options.strategies)
    )
    contender = ours("`select`, then `train` on the whole pool.", Step(warm_up), Step(run_sayso))
    return [contender, *peers]


COMPARISON = PeerComparison(
    "labels",
    "Choosing what to label",
    "small-text",
    prepare,
    contenders,
    [
        Measure("labels", "Labels needed", "", "lower"),
        Measure("round", "One round, median", "s", "lower"),
        *duration("rounds", "All its rounds"),
        MEMORY,
    ],
    Curve("Labels", "Error (%)"),
)
