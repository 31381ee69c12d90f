"""Sayso's CRF without an encoder against CRFsuite, from raw text to spans, on one thread.

    python benchmarks/slots.py CORPUS [--language en] [--runs 3]

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz, whose slots have offsets. Needs the
`bench` extra. Both taggers get the same tokens and the same predicted intents, which are not
timed. Times are CPU seconds, the best of the runs, with Sayso's loops already compiled.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from sayso.features.tokens import Token, tokenize
from sayso.formats import read
from sayso.slots import SlotFiller
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary

Result = TypeVar("Result")
Fill = Callable[[Sequence[Utterance], Sequence[str | None]], list[tuple[Slot, ...]]]

# The default learner, and the library's quickest.
LEARNERS = {
    "lbfgs": {"c1": 0.1, "c2": 0.1, "max_iterations": 100, "feature.possible_transitions": True},
    "ap": {"max_iterations": 20},
}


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


def train_crfsuite(learner: str, folder: str, rows: Sequence[Utterance], language: str) -> Fill:
    trainer = pycrfsuite.Trainer(learner, LEARNERS[learner], verbose=False)
    for row in rows:
        tokens = tokenize(row.text, language)
        trainer.append(window_features(tokens, row.intent), labels_of(tokens, row.slots or ()))
    trainer.train(f"{folder}/{learner}")
    tagger = pycrfsuite.Tagger()
    tagger.open(f"{folder}/{learner}")

    def fill_one(row: Utterance, intent: str | None) -> tuple[Slot, ...]:
        tokens = tokenize(row.text, language)
        return slots_of(tokens, tagger.tag(window_features(tokens, intent)))

    return lambda rows, intents: list(map(fill_one, rows, intents))


def train_sayso(rows: Sequence[Utterance], language: str) -> Fill:
    return SlotFiller.fit(rows, Dictionary([], language), encoder=None).fill


def span_f1(found: Sequence[Sequence[Slot]], rows: Sequence[Utterance]) -> float:
    predicted, true = (
        {(number, s.name, s.start, s.end) for number, slots in enumerate(side) for s in slots}
        for side in (found, [row.slots or () for row in rows])
    )
    return 200 * len(predicted & true) / (len(predicted) + len(true))


def timed(work: Callable[[], Result], runs: int) -> tuple[Result, float]:
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def predict_intents(train: Sequence[Utterance], test: Sequence[Utterance]) -> list[str | None]:
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LinearSVC(random_state=0))
    model.fit([row.text for row in train], [row.intent or "" for row in train])
    return [intent or None for intent in model.predict([row.text for row in test]).tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    train, test = (read(options.corpus / f"{part}.jsonl.gz").rows for part in ("train", "test"))
    observed, intents = [row.observed() for row in test], predict_intents(train, test)
    train_sayso(train[:50], options.language)(observed[:1], intents[:1])
    figures = {}
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        trainers = {f"CRFsuite {name}": partial(train_crfsuite, name, folder) for name in LEARNERS}
        for name, trainer in {"Sayso": train_sayso, **trainers}.items():
            fill, training = timed(partial(trainer, train, options.language), options.runs)
            found, tagging = timed(partial(fill, observed, intents), 3 * options.runs)
            figures[name] = span_f1(found, test), training, tagging
    _, own_training, own_tagging = figures["Sayso"]
    print(f"{'':16}{'span F1':>8}{'train s':>9}{'rows/s':>9}{'train ratio':>13}{'tag ratio':>11}")
    for name, (f1, training, tagging) in figures.items():
        print(
            f"{name:16}{f1:8.2f}{training:9.2f}{len(test) / tagging:9,.0f}"
            f"{training / own_training:13.1f}{tagging / own_tagging:11.1f}"
        )


if __name__ == "__main__":
    main()
