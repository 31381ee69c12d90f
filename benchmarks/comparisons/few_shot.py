"""Intents from ten rows each, beside Rasa's DIET and SetFit."""

from benchmarks.comparison import Contender, PeerComparison
from benchmarks.comparisons.intents import (
    DEFAULT,
    MEASURES,
    ON_VECTORS,
    in_scope,
    measuring,
    prepare_rows,
)
from benchmarks.job import SEED, Job
from sayso import Utterance

SHOTS = 10


def few_rows(job: Job) -> list[Utterance]:
    from sayso.lab.experiments.callers import start_and_stream

    return start_and_stream(in_scope(job.train), SHOTS, SEED)[0]


def without_rasa(job: Job) -> str | None:
    return None if job.options.rasa else "--rasa was not given"


def contenders(job: Job) -> list[Contender]:
    from sayso.features.encoder import default_encoder

    options, encoder = job.options, default_encoder(job.language)
    rasa = Contender(
        "Rasa DIET",
        f"the default pipeline, with {options.diet_epochs} epochs of DIET on sparse features and "
        "no pretrained model. It parses through `Agent.parse_message`, which has no bulk form.",
        measuring("diet"),
        ["rasa", "tensorflow"],
        python=options.rasa,
        absent=without_rasa(job),
    )
    setfit = Contender(
        "SetFit",
        f"`{encoder}`, which Sayso uses too, tuned for one epoch in batches of 16, with the "
        f"default logistic head. `num_iterations={options.setfit_iterations}`: training time grows "
        "with that number, and SetFit's paper uses 20. It parses in batches of 32.",
        measuring("set_fit", encoder, warm_up=True),
        ["setfit", "sentence-transformers", "torch"],
        python=options.setfit,
        absent=None if options.setfit else "--setfit was not given",
    )
    return [DEFAULT, rasa, setfit, ON_VECTORS]


COMPARISON = PeerComparison(
    "few-shot",
    f"Intents from {SHOTS} rows each",
    "Rasa and SetFit",
    lambda job: prepare_rows(job, few_rows(job)),
    contenders,
    MEASURES,
)
