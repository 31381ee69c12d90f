"""Intents from all the training rows, beside fastText and scikit-learn."""

from collections.abc import Sequence

from benchmarks.classifiers import steps
from benchmarks.comparison import (
    ACCURACY,
    SAYSO,
    TRAINING,
    Contender,
    Measure,
    NotApplicable,
    PeerComparison,
    Step,
    ours,
    rate,
)
from benchmarks.job import Job
from sayso import Utterance

WORDS_ONLY = "Sayso, no encoder"
MEASURES = (
    ACCURACY,
    *TRAINING,
    Measure("single", "One parse, median", "ms", "lower", plotted=True),
    Measure("single_mean", "One parse, mean", "ms", "lower"),
    *rate("bulk", "Bulk parse"),
    Measure("loading", "Importing and loading", "s", None),
    Measure("cold", "Cold start", "s", "lower", plotted=True),
    Measure("training_memory", "Peak memory, training", "MB", "lower"),
    Measure("parsing_memory", "Peak memory, parsing", "MB", "lower", plotted=True),
)


def in_scope(rows: Sequence[Utterance]) -> list[Utterance]:
    """The rows that have words and an intent."""
    usable = [row for row in rows if row.intent and row.text.strip()]
    if len({row.intent for row in usable}) < 2:
        raise NotApplicable("fewer than two intents")
    return usable


def keep_rows(job: Job, train: Sequence[Utterance]) -> str:
    """Leave the texts and intents where any Python can read them, and describe them."""
    test = in_scope(job.test)
    for name, rows in ("train", train), ("test", test):
        job.keep(name, [[row.text for row in rows], [row.intent for row in rows]])
    return (
        f"{len(train):,} training rows of {len({row.intent for row in train}):,} intents, and "
        f"{len(test):,} test rows. Every contender sees the text alone. Rows to reject are left "
        "out, and accuracy is that of the first-ranked intent."
    )


def prepare_rows(job: Job, train: Sequence[Utterance]) -> str:
    return (
        f"{keep_rows(job, train)} Training time includes imports and saving the model. Single "
        f"parses are of up to {steps.SINGLE_PARSES:,} distinct test texts, and bulk parses of all "
        "of them, with no text cached. A cold start is a new process, up to its first answer."
    )


def measuring(name: str, *variant: str, warm_up: bool = False) -> list[Step]:
    """The steps for a module of `benchmarks.classifiers`."""
    work = [steps.warm_up] * warm_up + [steps.train, steps.parse]
    cold = Step(steps.start_cold, name, variant, name == "sayso_model")
    return [*(Step(step, name, variant) for step in work), cold]


DEFAULT = ours(
    "default settings, with an empty cache of vectors. Its training includes calibration and the "
    "reject. It runs the encoder only on the texts whose words leave it unsure, so its mean "
    "can be far from its median. Its cold start is a whole `sayso parse`.",
    *measuring("sayso_model", warm_up=True),
)
ON_VECTORS = Contender(
    "scikit-learn, encoder",
    "`LogisticRegression(C=30)` on the vectors of Sayso's own 8-bit encoder.",
    measuring("scikit_learn", "vectors", warm_up=True),
    ["scikit-learn"],
)
CONTENDERS = (
    DEFAULT,
    ours("`--encoder none`.", *measuring("sayso_model", "none", warm_up=True), name=WORDS_ONLY),
    Contender(
        "fastText",
        "its tutorial's `lr=1, wordNgrams=2, bucket=200000, dim=50`, for 50 epochs. It parses on "
        "one thread, and is handed texts that are already tokenised, which is not timed.",
        measuring("fast_text"),
        ["fasttext-community"],
        against=[SAYSO, WORDS_ONLY],
    ),
    Contender(
        "scikit-learn, TF-IDF",
        "`LinearSVC` on TF-IDF of word 1- and 2-grams and of character 2- to 4-grams.",
        measuring("scikit_learn", "words"),
        ["scikit-learn"],
        against=[SAYSO, WORDS_ONLY],
    ),
    ON_VECTORS,
    Contender(
        "scikit-learn, both",
        "`LinearSVC` on that TF-IDF and those vectors together.",
        measuring("scikit_learn", "both", warm_up=True),
        ["scikit-learn"],
    ),
)

COMPARISON = PeerComparison(
    "intents",
    "Intents from all rows",
    "fastText and scikit-learn",
    lambda job: prepare_rows(job, in_scope(job.train)),
    lambda job: CONTENDERS,
    MEASURES,
)
