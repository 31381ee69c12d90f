"""Sayso's tagger beside CRFsuite, from raw text to spans."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from benchmarks.comparison import (
    MEMORY,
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
from benchmarks.job import SEED, Figures, Job
from benchmarks.timing import timed
from sayso import Slot, Utterance

if TYPE_CHECKING:
    from sayso.features.tokens import Token

Fill = Callable[[Sequence[Utterance], Sequence[str | None]], list[tuple[Slot, ...]]]

WORDS_ONLY = "Sayso, no encoder"
# The default learner, and the library's quickest.
LEARNERS = {
    "lbfgs": {"c1": 0.1, "c2": 0.1, "max_iterations": 100, "feature.possible_transitions": True},
    "ap": {"max_iterations": 20},
}


def prepare(job: Job) -> str:
    for rows in job.train, job.test:
        slots = [slot for row in rows for slot in row.slots or ()]
        if not slots or any(slot.start is None for slot in slots):
            raise NotApplicable("slots without spans" if slots else "no slots")
    train, test = annotated(job.train), annotated(job.test)
    job.keep("intents", predict_intents(train, test))
    return (
        f"{len(train):,} training rows and {len(test):,} test rows. Every tagger gets the same "
        "predicted intents, which are not timed, and Sayso's tokeniser, which is. F1 is on exact "
        "spans. CRFsuite's features are the words two either side, two bigrams, the prefix, the "
        "suffix, digits and the intent."
    )


def annotated(rows: Sequence[Utterance]) -> list[Utterance]:
    return [row for row in rows if row.slots is not None]


def predict_intents(train: Sequence[Utterance], test: Sequence[Utterance]) -> list[str | None]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    intents = [row.intent or "" for row in train]
    if len(set(intents)) == 1:
        return [intents[0] or None] * len(test)
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LinearSVC(random_state=SEED))
    model.fit([row.text for row in train], intents)
    return [intent or None for intent in model.predict([row.text for row in test]).tolist()]


def window_features(tokens: Sequence[Token], intent: object) -> list[list[str]]:
    padded = ["<s>", "<s>", *(token.word for token in tokens), "</s>", "</s>"]
    return [
        [
            *("bias", f"w={w}", f"w-2={a}", f"w-1={b}", f"w+1={c}", f"w+2={d}", f"i={intent}"),
            *(f"left={b} {w}", f"right={w} {c}", f"p={w[:3]}", f"s={w[-3:]}", f"d={w.isdigit()}"),
        ]
        for a, b, w, c, d in zip(*(padded[shift:] for shift in range(5)), strict=False)
    ]


def labels_of(tokens: Sequence[Token], slots: Sequence[Slot]) -> list[str]:
    labels = ["O"] * len(tokens)
    for slot in slots:
        inside = [n for n, t in enumerate(tokens) if t.end > slot.start and t.start < slot.end]
        for n in inside:
            labels[n] = f"{'B' if n == inside[0] else 'I'}-{slot.name}"
    return labels


def slots_of(tokens: Sequence[Token], labels: Sequence[str]) -> tuple[Slot, ...]:
    spans: list[list] = []
    for token, label, before in zip(tokens, labels, ["O", *labels], strict=False):
        if label[0] == "I" and label[2:] == before[2:]:
            spans[-1][2] = token.end
        elif label != "O":
            spans.append([label[2:], token.start, token.end])
    return tuple(Slot(name, None, start, end) for name, start, end in spans)


def span_f1(found: Sequence[Sequence[Slot]], rows: Sequence[Utterance]) -> float:
    predicted, true = (
        {(number, s.name, s.start, s.end) for number, slots in enumerate(side) for s in slots}
        for side in (found, [row.slots for row in rows])
    )
    return 200 * len(predicted & true) / (len(predicted) + len(true))


def measure(job: Job, fit: Callable[[Sequence[Utterance]], Fill]) -> Figures:
    train, test, intents = annotated(job.train), annotated(job.test), job.kept("intents")
    observed = [row.observed() for row in test]
    fit(train[:50])(observed[:50], intents[:50])
    training = timed(partial(fit, train), runs=3)
    tagging = timed(partial(training.result, observed, intents), runs=9)
    figures = training.figures("training") | tagging.rates("tagging", len(test))
    return {"f1": span_f1(tagging.result, test), **figures}


def run_sayso(job: Job, with_encoder: bool) -> Figures:
    from sayso.features.encoder import default_encoder, load_encoder
    from sayso.slots import SlotFiller
    from sayso.values import Dictionary

    encoder = load_encoder(default_encoder(job.language)) if with_encoder else None
    return measure(
        job, lambda rows: SlotFiller.fit(rows, Dictionary([], job.language), encoder=encoder).fill
    )


def run_crfsuite(job: Job, learner: str) -> Figures:
    import pycrfsuite

    from sayso.features.tokens import tokenize

    path, tagger = str(job.folder / learner), pycrfsuite.Tagger()

    def fill_one(row: Utterance, intent: str | None) -> tuple[Slot, ...]:
        tokens = tokenize(row.text, job.language)
        return slots_of(tokens, tagger.tag(window_features(tokens, intent)))

    def fit(rows: Sequence[Utterance]) -> Fill:
        trainer = pycrfsuite.Trainer(learner, LEARNERS[learner], verbose=False)
        for row in rows:
            tokens = tokenize(row.text, job.language)
            intent = row.intent or None
            trainer.append(window_features(tokens, intent), labels_of(tokens, row.slots))
        trainer.train(path)
        tagger.open(path)
        return lambda rows, intents: list(map(fill_one, rows, intents, strict=True))

    return measure(job, fit)


def crfsuite(name: str, learner: str) -> Contender:
    settings = ", ".join(f"{key}={value}" for key, value in LEARNERS[learner].items())
    return Contender(
        f"CRFsuite, {name}",
        f"the `{learner}` learner, with `{settings}`. It has one thread.",
        [Step(run_crfsuite, learner)],
        ["python-crfsuite"],
        against=[SAYSO, WORDS_ONLY],
    )


CONTENDERS = (
    ours("the default tagger, which reads the encoder's word states.", Step(run_sayso, True)),
    ours("`--encoder none`.", Step(run_sayso, False), name=WORDS_ONLY),
    crfsuite("L-BFGS", "lbfgs"),
    crfsuite("perceptron", "ap"),
)
F1 = Measure("f1", "Span F1", "%", "higher", plotted=True)

COMPARISON = PeerComparison(
    "slots",
    "Slots",
    "CRFsuite",
    prepare,
    lambda job: CONTENDERS,
    [F1, *TRAINING, *rate("tagging", "Tagging"), MEMORY._replace(plotted=True)],
)
