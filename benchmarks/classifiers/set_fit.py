"""SetFit, as in its quickstart. Runs under SetFit's own Python. The variant is its encoder."""

from pathlib import Path

from setfit import SetFitModel

from benchmarks.classifiers.steps import Parser
from benchmarks.job import SEED, Job


def warm_up(job: Job, encoder: str) -> None:
    SetFitModel.from_pretrained(encoder).model_body.save(str(job.folder / "setfit-encoder"))


def fit(job: Job, texts: list[str], intents: list[str], model: Path, encoder: str) -> None:
    from datasets import Dataset
    from setfit import Trainer, TrainingArguments

    names = sorted(set(intents))
    rows = Dataset.from_dict({"text": texts, "label": [names.index(intent) for intent in intents]})
    # From the disk, so that no request to the model hub is timed.
    fitted = SetFitModel.from_pretrained(
        str(job.folder / "setfit-encoder"), labels=names, device="cpu"
    )
    arguments = TrainingArguments(
        output_dir=str(model / "checkpoints"),
        num_iterations=job.options.setfit_iterations,
        seed=SEED,
        save_strategy="no",
        report_to="none",
    )
    Trainer(model=fitted, args=arguments, train_dataset=rows).train()
    fitted.save_pretrained(model)


def load(job: Job, model: Path, encoder: str) -> Parser:
    loaded = SetFitModel.from_pretrained(str(model), device="cpu")
    return Parser(
        lambda texts: loaded.predict_proba(texts, as_numpy=True, show_progress_bar=False),
        lambda chances: [loaded.labels[place] for place in chances.argmax(axis=1)],
    )
