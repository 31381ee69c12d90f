"""Results as JSON, one file per comparison, so that a page can gather several runs."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks.job import Figures
from sayso.formats.files import replacing


@dataclass
class Result:
    """One contender's outcome. After a failure, `figures` holds those of its earlier steps."""

    name: str
    setup: str
    against: list[str]
    run: str
    """When the command started."""
    machine: str
    figures: Figures = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    not_run: str | None = None
    failure: str | None = None
    other_load: float = 0.0
    """The cores that other programs kept busy meanwhile."""


@dataclass
class Section:
    """One comparison on one corpus."""

    comparison: str
    corpus: str
    method: str = ""
    results: list[Result] = field(default_factory=list)
    not_run: str | None = None

    def path(self, folder: Path) -> Path:
        return folder / f"{self.comparison}.{self.corpus}.json"

    def save(self, folder: Path) -> None:
        with replacing(self.path(folder)) as temporary:
            temporary.write_text(json.dumps(asdict(self), indent=1), "utf-8")

    def earlier(self, folder: Path) -> dict[str, Result]:
        """What was measured before in the same way, by contender."""
        if not self.path(folder).exists():
            return {}
        before = _read(self.path(folder))
        measured = {result.name: result for result in before.results if result.figures}
        return measured if before.method == self.method else {}


def read_sections(folder: Path) -> list[Section]:
    return [_read(path) for path in sorted(folder.glob("*.*.json"))]


def _read(path: Path) -> Section:
    fields = json.loads(path.read_bytes())
    return Section(**{**fields, "results": [Result(**result) for result in fields["results"]]})
