"""Labels needed to reach an error: Sayso against small-text's strategies on the same encoder.

    python benchmarks/labels.py CORPUS [--language en] [--error 10] [--budget 3000] [--runs 3]

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz. Each side labels --step rows a round and
stops once its mean error over the runs is reached. Error is that of the first-ranked intent, on
the test rows that have one. small-text gets Sayso's sentence vectors and a logistic regression,
whose C is chosen on held-out training rows at no cost in labels. Its first batch is k-means on
the vectors, which is kinder than the random start that it has without labels.
"""

import argparse
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import small_text
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances_argmin

import sayso
from sayso.experiments.curves import Spread, reach
from sayso.features.encoder import default_encoder, load_encoder
from sayso.progress import quietly

STRATEGIES = {
    "RandomSampling": small_text.RandomSampling,
    "BreakingTies": small_text.BreakingTies,
    "LeastConfidence": small_text.LeastConfidence,
    "PredictionEntropy": small_text.PredictionEntropy,
    "EmbeddingKMeans": small_text.EmbeddingKMeans,
    "GreedyCoreset": partial(small_text.GreedyCoreset, batch_size=2000),
    "LightweightCoreset": small_text.LightweightCoreset,
    "ContrastiveActiveLearning": partial(small_text.ContrastiveActiveLearning, pbar=None),
}
TIMED_ROWS, TIMED_LABELS, TIMED_COUNT = 10_000, 1000, 100


class OnVectors(small_text.SklearnClassifier):
    """The rows are vectors already, which is what the embedding strategies ask a classifier for."""

    def embed(self, dataset: Any, return_proba: bool = False, **_: Any) -> Any:
        return (dataset.x, self.predict_proba(dataset)) if return_proba else dataset.x


class Peer:
    def __init__(self, train: Sequence[Any], test: Sequence[Any], language: str) -> None:
        encoder = load_encoder(default_encoder(language))
        self.x, self.test_x = (
            encoder.embed_cached([row.text for row in rows], language) for rows in (train, test)
        )
        self.y, self.test_y = (np.array([r.intent or "" for r in rows]) for rows in (train, test))
        order = np.random.default_rng(0).permutation(len(train))
        taught, held = np.split(order, [min(1500, len(order) // 2)])

        def accuracy(cost: float) -> float:
            model = LogisticRegression(C=cost, max_iter=500).fit(self.x[taught], self.y[taught])
            return model.score(self.x[held], self.y[held])

        self.cost = max((1, 10, 100, 1000, 10_000), key=accuracy)

    def errors(self, strategy: Callable[[], Any], step: int, seed: int) -> Iterator[float]:
        np.random.seed(seed)  # small-text draws from NumPy's global state
        centres = KMeans(step, n_init=1, random_state=seed).fit(self.x).cluster_centers_
        labelled = np.unique(pairwise_distances_argmin(centres, self.x))
        # The pool's labels are blanked, so no strategy can see them.
        pool = small_text.SklearnDataset(self.x, np.zeros(len(self.x), int))
        while True:
            names, classes = np.unique(self.y[labelled], return_inverse=True)
            model = OnVectors(LogisticRegression(C=self.cost, max_iter=500), len(names))
            model.fit(small_text.SklearnDataset(self.x[labelled], classes))
            chances = model.model.predict_proba(self.test_x) * (names != "")
            yield 100 * np.mean(names[chances.argmax(axis=1)] != self.test_y)
            waiting = np.setdiff1d(np.arange(len(self.x)), labelled)
            chosen = strategy().query(model, pool, waiting, labelled, classes, n=step)
            labelled = np.union1d(labelled, chosen)


def our_errors(
    train: Sequence[Any], test: Sequence[Any], language: str, step: int, seed: int
) -> Iterator[float]:
    rows = [row.observed() for row in train]
    while True:
        for choice in sayso.select(rows, step, language=language, seed=seed):
            rows[choice.place] = replace(rows[choice.place], intent=train[choice.place].intent)
        parses = sayso.train(rows, language=language, seed=seed).parse_many(test)
        pairs = zip(parses, test, strict=True)
        yield 100 * np.mean([parse.ranking[0].intent != row.intent for parse, row in pairs])


def labels_needed(name: str, runs: Sequence[Iterator[float]], options: Any) -> float | None:
    curve = {}
    for size in range(options.step, options.budget + 1, options.step):
        curve[size] = Spread.of([next(run) for run in runs])
        if curve[size].mean <= options.error:
            break
    needed = reach(curve, options.error)
    shown = f"{needed:,.0f}" if needed else f"over {size:,}"
    print(f"{name:38}{shown:>12}{curve[size].mean:10.1f}% at {size:,}", flush=True)
    return needed


def compare(train: Sequence[Any], test: Sequence[Any], options: Any) -> None:
    seeds, peer = range(options.runs), Peer(train, test, options.language)
    print(f"Labels for {options.error:g}% error, mean of {options.runs} runs; C = {peer.cost}")
    runs = [our_errors(train, test, options.language, options.step, seed) for seed in seeds]
    ours = labels_needed("sayso", runs, options)
    theirs = []
    for name in options.strategies:
        runs = [peer.errors(STRATEGIES[name], options.step, seed) for seed in seeds]
        theirs.append(labels_needed(f"small-text {name}", runs, options))
    best = min(filter(None, theirs), default=None)
    if ours and best:
        print(f"Sayso needs {ours / best:.0%} of the labels of small-text's best strategy.")
    elif ours and theirs:
        print(f"Sayso needs under {ours / options.budget:.0%} of small-text's labels.")


def seconds(work: Callable[[], Any]) -> tuple[float, float]:
    """The best of two, by the clock and in CPU time, so that vectors and loops are cached."""
    times = []
    for _ in range(2):
        started, used = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - started, time.process_time() - used))
    return min(times)


def time_choice(train: Sequence[Any], language: str) -> None:
    rows = [replace(row.observed(), intent=row.intent) for row in train[:TIMED_ROWS]]
    known = min(TIMED_LABELS, len(rows) // 2)
    pool = rows[:known] + [row.observed() for row in rows[known:]]
    fit = seconds(partial(sayso.train, rows, language=language))
    choice = seconds(partial(sayso.select, pool, TIMED_COUNT, language=language))
    print(f"\n{'':52}{'seconds':>9}{'CPU':>9}")
    for name, (wall, cpu) in {
        f"choosing {TIMED_COUNT} of {len(rows):,} rows, {known:,} labelled": choice,
        f"two plain fits on {len(rows):,} labelled rows": (2 * fit[0], 2 * fit[1]),
    }.items():
        print(f"{name:52}{wall:9.2f}{cpu:9.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--error", type=float, default=10, help="the error to reach, in percent")
    parser.add_argument("--step", type=int, default=100, help="labels a round")
    parser.add_argument("--budget", type=int, default=3000, help="the most labels")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--rows", type=int, help="use a sample of this many training rows")
    parser.add_argument("--strategies", nargs="*", choices=STRATEGIES, default=list(STRATEGIES))
    options = parser.parse_args()
    every = sayso.read(options.corpus / "train.jsonl.gz")
    train = [every[at] for at in np.random.default_rng(0).permutation(len(every))[: options.rows]]
    test = [row for row in sayso.read(options.corpus / "test.jsonl.gz") if row.intent]
    options.budget = min(options.budget, len(train))
    if not 0 < options.step <= options.budget or options.runs < 1:
        parser.error("--step must be from 1 to the budget, and --runs at least 1")
    with quietly(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Default distance|The number of unique|Passing target")
        compare(train, test, options)
        time_choice(train, options.language)


if __name__ == "__main__":
    main()
