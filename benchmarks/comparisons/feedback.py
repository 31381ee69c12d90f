"""Learning from simulated callers' yes and no, beside Vowpal Wabbit's contextual bandit."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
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
from benchmarks.comparisons.labels import sentence_vectors, warm_up
from benchmarks.job import SEED, Figures, Job
from benchmarks.timing import timed
from sayso import Utterance

Rows = Sequence[Utterance]
Vectors = list[dict[str, str]]
Propose = Callable[[Rows], list[str]]

ROUNDS = 10
SHOTS = 2
HELD_OUT = 1000
RATES = (0.005, 0.02, 0.1, 0.5)
CHOICES = (
    ("rate", RATES),
    ("loss", ("squared", "logistic")),
    ("centred", (False, True)),
    ("update", ("--adaptive --invariant --normalized", "--adaptive --invariant")),
    ("exploration", ("--epsilon 0", "--epsilon 0.05", "--squarecb --gamma_scale 1000")),
    ("replays", (0, 10, 30)),
    ("rate", RATES),
)


@dataclass(frozen=True)
class BanditSettings:
    loss: str = "squared"
    rate: float = 0.1
    centred: bool = True
    exploration: str = "--epsilon 0"
    update: str = "--adaptive --invariant --normalized"
    replays: int = 10
    """Logged answers learnt again after each round, per turn of that round."""


class Bandit:
    def __init__(self, intents: list[str], vectors: Vectors, settings: BanditSettings) -> None:
        from vowpalwabbit import Workspace

        self.intents, self.settings = intents, settings
        self.random = random.Random(SEED)
        self.features = vectors[settings.centred]
        self.log: list[list[str]] = []
        self.workspace = Workspace(
            f"--cb_explore_adf --cb_type mtr -q sa --ignore_linear s -b 24 {settings.exploration} "
            f"--loss_function {settings.loss} -l {settings.rate} {settings.update} "
            f"--random_seed {SEED} --quiet"
        )
        self.actions = [self.workspace.example(f"|a i{action}") for action in range(len(intents))]

    def chances(self, row: Utterance) -> list[float]:
        shared = self.workspace.example(self.features[row.text])
        return self.workspace.predict([shared, *self.actions])

    def proposals(self, rows: Rows) -> list[str]:
        return [max(zip(self.chances(row), self.intents, strict=True))[1] for row in rows]

    def learn(self, row: Utterance, action: int, chance: float, right: bool) -> None:
        # The logistic loss takes costs of -1 and 1; the squared one gets the usual -1 and 0.
        cost = -1 if right else int(self.settings.loss == "logistic")
        # This estimator regresses on the action taken, so the others need not be listed.
        self.log.append([self.features[row.text], f"0:{cost}:{chance} |a i{action}"])
        self.workspace.learn(list(self.log[-1]))

    def start(self, rows: Rows) -> None:
        """A label tells the cost of every action, so the bandit is told them all."""
        pairs = [(row, action) for row in rows for action in range(len(self.intents))]
        for row, action in self.random.sample(pairs, len(pairs)):
            self.learn(row, action, 1, self.intents[action] == row.intent)

    def serve(self, rows: Rows, callers: Any) -> None:
        for row in rows:
            chances = self.chances(row)
            action = self.random.choices(range(len(chances)), chances)[0]
            for answer in callers.ask(row, self.intents[action]).feedback:
                self.learn(row, action, min(chances[action], 1), answer.answer == "yes")
        for logged in self.random.choices(self.log, k=self.settings.replays * len(rows)):
            self.workspace.learn(list(logged))


def split(job: Job) -> tuple[Rows, Rows, Rows]:
    """The labelled start, the callers' turns, and the rows held out for the bandit's settings."""
    from sayso.lab.experiments.callers import start_and_stream

    start, rest = start_and_stream(job.train, SHOTS, SEED)
    cut = min(HELD_OUT, len(rest) // 10)
    return start, rest[cut:][: job.options.turns], [row for row in rest[:cut] if row.intent]


def prepare(job: Job) -> str:
    test = in_scope(job.test)
    _, stream, held_out = split(job)
    if len(stream) < ROUNDS or not held_out:
        raise NotApplicable(f"too few turns beyond {SHOTS} rows per intent")
    return (
        f"Both start from {SHOTS} labels per intent and the same encoder. Simulated callers then "
        f"say yes or no to their proposals on {len(stream):,} training rows, in the same order. "
        f"Error is that of the first-ranked intent on {len(test):,} test rows. Times cover the "
        "learning and a test after each round, with the training rows' vectors already cached."
    )


def figures(job: Job, stream: Rows, rounds: Iterator[Propose]) -> Figures:
    """`rounds` gives the learner at the start, and after each round."""
    from sayso.lab.experiments.callers import percent_wrong

    test = in_scope(job.test)
    run = timed(lambda: [percent_wrong(propose(test), test) for propose in rounds])
    errors = run.result
    curve = [(done * len(stream) / ROUNDS, error) for done, error in enumerate(errors)]
    return {"curve": curve, "before": errors[0], "after": errors[-1], **run.figures("learning")}


def bandit_rounds(
    settings: BanditSettings, start: Rows, stream: Rows, vectors: Vectors
) -> Iterator[Propose]:
    from sayso.lab.experiments.callers import SimulatedCallers

    bandit = Bandit(sorted({row.intent for row in start}), vectors, settings)
    callers = SimulatedCallers(seed=SEED)
    bandit.start(start)
    yield bandit.proposals
    for first in range(ROUNDS):
        bandit.serve(stream[first::ROUNDS], callers)
        yield bandit.proposals


def written_vectors(job: Job, train: Rows, others: Rows) -> Vectors:
    """Each text's vector in the bandit's format: as it is, and less the training rows' mean."""
    rows = [*train, *others]
    vectors = sentence_vectors(job, rows)
    form = "shared |s " + " ".join(f"{place + 1}:%.4f" for place in range(vectors.shape[1]))
    return [
        {row.text: form % tuple(vector.tolist()) for row, vector in zip(rows, matrix, strict=True)}
        for matrix in (vectors, vectors - vectors[: len(train)].mean(axis=0))
    ]


def tune_bandit(job: Job) -> None:
    """One setting at a time, each kept at its best value."""
    from sayso.lab.experiments.callers import percent_wrong

    start, stream, held_out = split(job)
    vectors = written_vectors(job, [*start, *stream], held_out)
    best, errors = BanditSettings(), {}
    for name, values in CHOICES:
        for settings in (replace(best, **{name: value}) for value in values):
            if settings not in errors:
                *_, propose = bandit_rounds(settings, start, stream, vectors)
                errors[settings] = percent_wrong(propose(held_out), held_out)
                print(f"held out {errors[settings]:5.1f}  {settings}", flush=True)
        best = min(errors, key=errors.get)
    job.keep("settings", vars(best))


def run_bandit(job: Job) -> Figures:
    start, stream, _ = split(job)
    vectors = written_vectors(job, [*start, *stream], in_scope(job.test))
    chosen = job.kept("settings")
    rounds = bandit_rounds(BanditSettings(**chosen), start, stream, vectors)
    note = f"It chose `{', '.join(f'{name}={value}' for name, value in chosen.items())}`."
    return {**figures(job, stream, rounds), "note": note}


def run_sayso(job: Job) -> Figures:
    from sayso.lab.experiments.callers import SimulatedCallers

    start, stream, _ = split(job)
    rows, callers = list(start), SimulatedCallers(seed=SEED)

    def retrain() -> Propose:
        model = sayso.train(rows, language=job.language, seed=SEED)
        return lambda asked: [
            parse.ranking[0].intent for parse in model.parse_many(row.observed() for row in asked)
        ]

    def rounds() -> Iterator[Propose]:
        yield (propose := retrain())
        for first in range(ROUNDS):
            batch = stream[first::ROUNDS]
            rows.extend(map(callers.ask, batch, propose(batch), strict=True))
            yield (propose := retrain())

    return figures(job, stream, rounds())


CONTENDERS = (
    ours(
        f"default settings, retrained after each of {ROUNDS} rounds.",
        Step(warm_up),
        Step(run_sayso),
    ),
    Contender(
        "Vowpal Wabbit",
        "`--cb_explore_adf --cb_type mtr`, with the vectors crossed with the intents. It learns "
        "after every turn, may explore, and may replay its log after each round. Its settings are "
        "searched on held-out labelled rows, which is not timed.",
        [Step(tune_bandit), Step(run_bandit)],
        ["vowpalwabbit"],
    ),
)

COMPARISON = PeerComparison(
    "feedback",
    "Learning from yes and no",
    "Vowpal Wabbit",
    prepare,
    lambda job: CONTENDERS,
    [
        Measure("before", "Error at the start", "%", "lower"),
        Measure("after", "Error at the end", "%", "lower"),
        *duration("learning", "Learning"),
        MEMORY,
    ],
    Curve("Turns answered", "Error (%)"),
)
