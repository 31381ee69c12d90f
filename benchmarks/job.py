"""What a contender's process is told. Importing this needs only the standard library."""

import json
import random
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sayso import Utterance

SEED = 0

Figures = dict[str, Any]


@dataclass(frozen=True)
class PeerOptions:
    """The command's options, with their defaults."""

    rasa: str | None = None
    setfit: str | None = None
    icsiboost: str | None = None
    sample: int | None = None
    diet_epochs: int = 100
    setfit_iterations: int = 5
    error: float = 10.0
    budget: int = 2000
    strategies: list[str] = field(
        default_factory=lambda: ["BreakingTies", "LeastConfidence", "RandomSampling"]
    )
    turns: int = 2000
    seconds: int = 10


@dataclass(frozen=True)
class Job:
    """One comparison on one corpus. `work` holds a folder for each comparison's files."""

    comparison: str
    corpus: Path
    work: Path
    language: str
    options: PeerOptions

    @property
    def folder(self) -> Path:
        return self.work / self.comparison

    @cached_property
    def train(self) -> list[Utterance]:
        return shuffled_rows(self.corpus, "train")[: self.options.sample]

    @cached_property
    def test(self) -> list[Utterance]:
        return shuffled_rows(self.corpus, "test")[: self.options.sample]

    def keep(self, name: str, value: object) -> None:
        """Leave plain data for the contenders' processes."""
        (self.folder / f"{name}.json").write_text(json.dumps(value), "utf-8")

    def kept(self, name: str) -> Any:
        return json.loads((self.folder / f"{name}.json").read_bytes())

    def dumps(self) -> str:
        return json.dumps(asdict(self), default=str)

    @classmethod
    def loads(cls, text: str) -> Job:
        fields = json.loads(text)
        paths = {name: Path(fields[name]) for name in ("corpus", "work")}
        return cls(**{**fields, **paths, "options": PeerOptions(**fields["options"])})


def split_file(corpus: Path, split: str) -> Path | None:
    """`train.jsonl.gz`, `train.csv` or any other file that is named for the split."""
    return min(corpus.glob(f"{split}.*"), default=None)


def shuffled_rows(corpus: Path, split: str) -> list[Utterance]:
    import sayso

    rows = list(sayso.read(split_file(corpus, split)))
    random.Random(SEED).shuffle(rows)
    return rows


def percent_right(answers: list[Any], truths: list[Any]) -> float:
    pairs = zip(answers, truths, strict=True)
    return 100 * sum(answer == truth for answer, truth in pairs) / len(truths)
