"""fastText, with the settings that its tutorial on classification arrives at."""

import json
import re
from pathlib import Path

import fasttext

from benchmarks.classifiers.steps import Parser
from benchmarks.job import Job
from sayso.threads import cores

SETTINGS = {"lr": 1.0, "epoch": 50, "wordNgrams": 2, "bucket": 200_000, "dim": 50}


def spaced(text: str) -> str:
    return " ".join(re.findall(r"\w+|[^\w\s]", text.lower()))


def fit(job: Job, texts: list[str], intents: list[str], model: Path) -> None:
    labels = {intent: f"__label__{place}" for place, intent in enumerate(dict.fromkeys(intents))}
    lines = (
        f"{labels[intent]} {spaced(text)}\n" for text, intent in zip(texts, intents, strict=True)
    )
    (model / "rows.txt").write_text("".join(lines), "utf-8")
    (model / "names.json").write_text(
        json.dumps({label: intent for intent, label in labels.items()})
    )
    rows = str(model / "rows.txt")
    fitted = fasttext.train_supervised(rows, thread=cores(), verbose=0, **SETTINGS)
    fitted.save_model(str(model / "model.bin"))


def load(job: Job, model: Path) -> Parser:
    loaded = fasttext.load_model(str(model / "model.bin"))
    names = json.loads((model / "names.json").read_bytes())
    return Parser(
        loaded.predict,
        lambda answer: [names[labels[0]] if labels else None for labels in answer[0]],
        prepare=spaced,
    )
