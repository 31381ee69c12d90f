"""Sayso, through its public functions and its command. The variant is its encoder."""

import sys
from pathlib import Path

import sayso
from benchmarks.classifiers.steps import FIRST_TEXT, Parser
from benchmarks.job import SEED, Job

FILE = "model.sayso"


def warm_up(job: Job, encoder: str | None = None) -> None:
    """Fetch the encoder and compile the loops, then leave the cache of vectors empty."""
    from sayso.features.vector_cache import cache_file

    texts, intents = (column[:1000] for column in job.kept("train"))
    fit(job, texts, intents, job.folder, encoder)
    parser = load(job, job.folder)
    parser.many(job.kept("test")[0][:200])
    parser.single(FIRST_TEXT)
    cache_file().unlink(missing_ok=True)


def fit(
    job: Job, texts: list[str], intents: list[str], model: Path, encoder: str | None = None
) -> None:
    rows = list(map(sayso.Utterance, texts, intents, strict=True))
    sayso.train(rows, language=job.language, seed=SEED, encoder=encoder).save(model / FILE)


def load(job: Job, model: Path, encoder: str | None = None) -> Parser:
    loaded = sayso.load(model / FILE)

    def many(texts: list[str]) -> tuple:
        parses = loaded.parse_many(texts)
        return parses, parses.intents, parses.confidences

    return Parser(
        many,
        lambda answer: [parse.ranking[0].intent for parse in answer[0]],
        one=loaded.parse,
        forget=loaded.clear_cache,
    )


def command(model: Path, text: str) -> list[str]:
    return [sys.executable, "-m", "sayso", "parse", str(model / FILE), text]
