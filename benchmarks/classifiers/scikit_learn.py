"""scikit-learn on TF-IDF ("words"), on Sayso's sentence vectors ("vectors"), or on "both"."""

from functools import cache
from pathlib import Path
from typing import Any

import joblib
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

from benchmarks.classifiers.steps import Parser
from benchmarks.job import SEED, Job


@cache
def _encoder(language: str) -> Any:
    from sayso.features.encoder import default_encoder, load_encoder

    return load_encoder(default_encoder(language))


def _embed(texts: list[str], language: str) -> Any:
    return _encoder(language).embed(texts, language)


def warm_up(job: Job, features: str) -> None:
    _embed(["fetch and convert the encoder"], job.language)


def fit(job: Job, texts: list[str], intents: list[str], model: Path, features: str) -> None:
    vectors = FunctionTransformer(_embed, kw_args={"language": job.language})
    words = (
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True),
    )
    steps = {
        "words": (make_union(*words), LinearSVC(random_state=SEED)),
        "vectors": (vectors, LogisticRegression(alpha=1 / 30, max_iter=1000)),
        "both": (make_union(*words, vectors), LinearSVC(random_state=SEED)),
    }
    joblib.dump(make_pipeline(*steps[features]).fit(texts, intents), model / "pipeline.joblib")


def load(job: Job, model: Path, features: str) -> Parser:
    parser = Parser(joblib.load(model / "pipeline.joblib").predict)
    return parser if features == "words" else parser._replace(forget=_encoder(job.language).forget)
