"""Runs an experiment by name, and writes its rows, plots and report."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Final

from sayso.errors import OptionError
from sayso.formats.cells import write_csv
from sayso.formats.files import PathLike
from sayso.formats.outputs import PLOT, REPORT, RESULTS, OutputKind, check_output, output
from sayso.formats.writing import source_files
from sayso.lab.experiments.active_learning import ActiveLearning
from sayso.lab.experiments.curves import Row
from sayso.lab.experiments.experiment import Experiment, Job
from sayso.lab.experiments.feedback import LearningFromFeedback
from sayso.lab.experiments.language_model import LanguageModelAdaptation
from sayso.lab.experiments.learning_curve import LearningCurve
from sayso.lab.experiments.line import SimulatedLine
from sayso.lab.experiments.markers import MarkerOrders
from sayso.lab.experiments.perceptrons import Perceptrons
from sayso.lab.experiments.read_backs import LearningFromReadBacks
from sayso.lab.experiments.recency import Recency
from sayso.lab.experiments.rule_writing import RuleWriting
from sayso.lab.experiments.semi_supervised import SemiSupervised
from sayso.lab.experiments.study import Study
from sayso.lab.experiments.workers import finished
from sayso.model import pipeline_of
from sayso.options import check_name
from sayso.progress import quietly, track
from sayso.settings import SETTINGS
from sayso.training.evidence import Data

EXPERIMENTS: Final[dict[str, type[Experiment]]] = {
    "learning-curve": LearningCurve,
    "markers": MarkerOrders,
    "semi-supervised": SemiSupervised,
    "active-learning": ActiveLearning,
    "recency": Recency,
    "rule-writing": RuleWriting,
    "feedback": LearningFromFeedback,
    "read-backs": LearningFromReadBacks,
    "line": SimulatedLine,
    "perceptrons": Perceptrons,
    "language-model": LanguageModelAdaptation,
}
MAX_RUNS: Final = 1000
_TRIAL_ROWS = 20
_DECIMALS = 4

log = logging.getLogger("sayso")


@dataclass(frozen=True, repr=False)
class Results:
    """`rows` are those of results.csv, and `plots` and `report` the other files written."""

    rows: tuple[Row, ...]
    findings: tuple[str, ...]
    plots: tuple[Path, ...]
    report: Path

    def __str__(self) -> str:
        return "\n".join(self.findings)

    def __repr__(self) -> str:
        return f"<Results of {len(self.rows):,} rows in {self.report.parent}>"


def run(
    name: str,
    data: Data,
    *,
    out: PathLike,
    test: Data | None = None,
    runs: int | None = None,
    **given: Any,
) -> Results:
    """Run an experiment into the folder `out`. `given` holds its settings and train's options.

    Without `test`, a fifth of the labelled rows is held out, by dialogue or by wording.
    """
    from sayso.lab.experiments.report import write_report

    check_name("experiment", name, EXPERIMENTS)
    experiment, options = _configure(EXPERIMENTS[name], given)
    runs = experiment.runs if runs is None else runs
    if not (isinstance(runs, int) and 1 <= runs <= MAX_RUNS):
        raise OptionError(f"{runs!r} runs cannot be used. Give a number from 1 to {MAX_RUNS:,}.")
    if isinstance(experiment, LanguageModelAdaptation):
        data = experiment.written(data, options.get("language"))
        test = None if test is None else experiment.written(test, options.get("language"))
    study = Study.of(data, test, runs, options)
    jobs = list(experiment.jobs(study))
    table, report = Path(out, "results.csv"), Path(out, "report.html")
    stale = {report: REPORT} | {Path(out, f"{c.name}.png"): PLOT for c in experiment.charts()}
    inputs = source_files((*study.corpus, *study.test))
    for path, kind in ({table: RESULTS} | stale).items():
        check_output(path, kind, inputs)
    with quietly():
        # Fetches the encoder once for all workers, and shows a bad file before any is replaced.
        model = study.train_intents(study.sample(_TRIAL_ROWS, 0), 0)
    encoder = found.name if (found := pipeline_of(model).encoder) else "none"
    log.info("Language: %s. Encoder: %s.", study.language, encoder)
    _make_folder(table.parent)
    rows = _collect(jobs, f"Running {name}", table, stale)
    findings = tuple(experiment.findings(rows))
    plots = write_report(report, experiment, study, encoder, rows, findings)
    return Results(tuple(rows), findings, plots, report)


def _configure(
    kind: type[Experiment], given: Mapping[str, Any]
) -> tuple[Experiment, dict[str, Any]]:
    declared = {field.name: field.metadata for field in fields(kind)}
    shared = [name for name in SETTINGS if name not in kind.ignores]
    for name in given:
        if name in kind.ignores:
            raise OptionError(f"the option {name} does not apply to this experiment. Leave it out.")
        check_name("option", name, [*declared, *shared])
    settings = {
        name: _read(name, given[name], declared[name]) for name in declared.keys() & given.keys()
    }
    return kind(**settings), {n: v for n, v in given.items() if n not in declared}


def _read(name: str, value: Any, setting: Mapping[str, Any]) -> Any:
    try:
        return setting["parse"](value) if isinstance(value, str) else value
    except ValueError:
        raise OptionError(
            f"--{name.replace('_', '-')} {value} cannot be used. "
            f"Write it like {setting['example']}."
        ) from None


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OptionError(
            f"the folder {folder} cannot be made ({error.strerror}). Give another --out."
        ) from None


def _collect(
    jobs: Sequence[Job], step: str, table: Path, stale: Mapping[Path, OutputKind]
) -> list[Row]:
    """Saves after every job, and always in the jobs' order, however the workers share them."""
    done: dict[int, list[Row]] = {}
    rows: list[Row] = []
    try:
        for number, job_rows in track(finished(jobs), step, len(jobs)):
            done[number] = [*map(_rounded, job_rows)]
            rows = [row for number in sorted(done) for row in done[number]]
            columns = list({column: 0 for row in rows for column in row})
            with output(table, RESULTS):
                write_csv(table, columns, (map(row.get, columns) for row in rows))
            if len(done) == 1:
                # An earlier run's plots must not pass for those of these rows.
                for path, kind in stale.items():
                    check_output(path, kind)
                    path.unlink(missing_ok=True)
    finally:
        if 0 < len(done) < len(jobs):
            log.warning(
                "Stopped after %d of %d jobs. %s has their rows.", len(done), len(jobs), table
            )
    return rows


def _rounded(row: Row) -> Row:
    return {
        column: round(float(value), _DECIMALS) if isinstance(value, float) else value
        for column, value in row.items()
    }
