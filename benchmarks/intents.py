"""Sayso's speed on intents, side by side with fastText and with scikit-learn on the same encoder.

    python benchmarks/intents.py CORPUS [--language en] [--sample N]

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz. Needs the `bench` extra. Every vector
cache starts empty and every timed text is distinct; imports, compiled loops and the encoder's
conversion are paid for beforehand, on both sides. Accuracy is on the test rows that have an intent,
before any reject. SAYSO_THREADS=1 keeps Sayso to one core, like fastText's `predict`.
"""

import argparse
import os
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import sayso
from sayso.features.encoder import default_encoder, load_encoder
from sayso.features.encoder_files import converted_folder
from sayso.features.vector_cache import cache_file
from sayso.threads import cores

Rows = Sequence[sayso.Utterance]
Predict = Callable[[list[str]], Sequence[Any]]

REPEATS = 9
SINGLE_PARSES = 2000


class Task(NamedTuple):
    train: Rows
    test: Rows
    language: str
    folder: Path

    def accuracy(self, predict: Predict) -> str:
        answers = predict([row.text for row in self.test])
        right = sum(answer == row.intent for answer, row in zip(answers, self.test, strict=True))
        return f"accuracy {100 * right / len(self.test):.2f}"


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float, float]:
    """The result, the seconds that passed, and the CPU seconds of all threads."""
    started, used = time.perf_counter(), time.process_time()
    result = work(*arguments)
    return result, time.perf_counter() - started, time.process_time() - used


def first_intents(model: sayso.Model) -> Predict:
    return lambda texts: [parse.ranking[0].intent for parse in model.parse_many(texts)]


def fit_sayso(rows: Rows, language: str) -> sayso.Model:
    return sayso.train(rows, language=language)


def fit_svm(rows: Rows, language: str) -> Predict:
    from scipy.sparse import hstack
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_union
    from sklearn.svm import LinearSVC

    encoder = load_encoder(default_encoder(language))
    words = make_union(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True),
    )

    def joined(counts: Any, texts: list[str]) -> Any:
        return hstack([counts, encoder.embed(texts, language)], format="csr")

    texts = [row.text for row in rows]
    svm = LinearSVC().fit(joined(words.fit_transform(texts), texts), [str(r.intent) for r in rows])
    return lambda texts: svm.predict(joined(words.transform(texts), texts))


def time_training(task: Task, fit: Callable[[Rows, str], Any]) -> tuple[float, float, float, str]:
    """Runs in a process of its own, so that the peak of memory is this training's."""
    fit([row for row in task.train[:300] if row.intent], task.language)
    load_encoder(default_encoder(task.language)).forget()
    cache_file().unlink(missing_ok=True)
    fitted, seconds, cpu = timed(fit, task.train, task.language)
    unit = 1 if sys.platform == "darwin" else 1024
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    if isinstance(fitted, sayso.Model):
        fitted.save(task.folder / "default.sayso")
        fitted = first_intents(fitted)
    return seconds, cpu, megabytes, task.accuracy(fitted)


def compare_training(task: Task) -> None:
    print(f"Training on {len(task.train):,} rows")
    times = []
    for name, fit in ("sayso", fit_sayso), ("encoder, TF-IDF, LinearSVC", fit_svm):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, cpu, peak, accuracy = process.submit(time_training, task, fit).result()
        print(f"  {name:30}{seconds:10.2f} s, {cpu:.2f} s of CPU, peak {peak:,.0f} MB, {accuracy}")
        times.append((seconds, cpu))
    print_ratio(*times)


def compare_single(task: Task) -> None:
    from sklearn.linear_model import LogisticRegression

    model = sayso.load(task.folder / "default.sayso")
    encoder = load_encoder(default_encoder(task.language))
    vectors = encoder.embed_cached([row.text for row in task.train], task.language)
    peer = LogisticRegression(C=30, max_iter=1000).fit(vectors, [str(r.intent) for r in task.train])

    def predict(texts: list[str]) -> Sequence[str]:
        return peer.classes_[peer.predict_proba(encoder.embed(texts, task.language)).argmax(axis=1)]

    texts = list(dict.fromkeys(row.text for row in task.test))[:SINGLE_PARSES]
    print(f"One parse, over {len(texts):,} texts")
    times = []
    for name, one, many in (
        ("sayso", model.parse, first_intents(model)),
        ("encoder, logistic regression", lambda text: predict([text]), predict),
    ):
        one("to warm up")
        encoder.forget()
        _, seconds, cpu = zip(*(timed(one, text) for text in texts), strict=True)
        median, mean = statistics.median(seconds), statistics.mean(seconds)
        print(f"  {name:30}{1e3 * median:10.3f} ms at the median, ", end="")
        print(f"{1e3 * mean:.3f} on average, {task.accuracy(many)}")
        times.append((median, statistics.median(cpu)))
    print_ratio(*times)


def compare_bulk(task: Task) -> None:
    import fasttext

    def spaced(text: str) -> str:
        return " ".join(re.findall(r"\w+|[^\w\s]", text.lower()))

    intents = list(dict.fromkeys(row.intent for row in task.train))
    lines = (f"__label__{intents.index(row.intent)} {spaced(row.text)}\n" for row in task.train)
    (task.folder / "rows.txt").write_text("".join(lines), "utf-8")
    peer = fasttext.train_supervised(
        str(task.folder / "rows.txt"), epoch=50, lr=1.0, wordNgrams=2, thread=1, verbose=0
    )

    def predict(texts: list[str]) -> Sequence[str | None]:
        labels, _ = peer.predict([spaced(text) for text in texts])
        return [intents[int(own[0].removeprefix("__label__"))] for own in labels]

    model = sayso.train(task.train, language=task.language, encoder="none")

    def parse_all(texts: list[str]) -> object:
        parses = model.parse_many(texts)
        return parses.intents, parses.confidences

    # Test texts only, since a model reads the words that it knows more quickly. fastText is handed
    # its texts ready tokenised, while Sayso's time includes that work.
    texts = list(dict.fromkeys(row.text for row in task.test))
    prepared = [spaced(text) for text in texts]
    runs = [
        (timed(parse_all, texts)[1:], timed(peer.predict, prepared)[1:]) for _ in range(REPEATS)
    ]
    times = [
        tuple(map(statistics.median, zip(*own, strict=True))) for own in zip(*runs, strict=True)
    ]
    print(f"Many parses without the encoder, over {len(texts):,} texts")
    sides = ("sayso", first_intents(model)), ("fastText", predict)
    for (name, many), (seconds, _) in zip(sides, times, strict=True):
        print(f"  {name:30}{len(texts) / seconds:10,.0f} rows a second, {task.accuracy(many)}")
    print_ratio(*times)


def print_ratio(ours: Sequence[float], theirs: Sequence[float]) -> None:
    wall, cpu = (their / our for our, their in zip(ours, theirs, strict=True))
    print(f"  Sayso is {wall:.2f} times as fast, and {cpu:.2f} in CPU time\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--sample", type=int, help="use only this many rows of each file")
    arguments = parser.parse_args()

    def rows(name: str) -> list[sayso.Utterance]:
        every = list(sayso.read(arguments.corpus / name))
        random.Random(0).shuffle(every)
        return [sayso.Utterance(row.text, row.intent) for row in every[: arguments.sample]]

    test = [row for row in rows("test.jsonl.gz") if row.intent]
    print(f"Threads: {cores()}\n")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SAYSO_CACHE"] = folder
        task = Task(rows("train.jsonl.gz"), test, arguments.language, Path(folder))
        # Converted apart, and training first: a new process inherits its parent's peak of memory.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(converted_folder, default_encoder(task.language)).result()
        compare_training(task)
        compare_single(task)
        compare_bulk(task)


if __name__ == "__main__":
    main()
