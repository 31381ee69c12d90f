"""What adapting the recogniser's language model to the line's traffic gains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.lab.experiments import budgets
from sayso.lab.experiments.callers import SimulatedCallers, start_and_stream
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting
from sayso.lab.experiments.study import Study
from sayso.model import Model
from sayso.speech.files import check_language
from sayso.speech.recogniser import hear_rows
from sayso.speech.sphinx import Sphinx
from sayso.training import evaluate
from sayso.training.adaptation import check_held_out, pair_for
from sayso.training.evidence import Data, as_corpus, unheard_corpus
from sayso.utterance import Utterance

STOCK, FIRST, ALL, CONFIRMED, BATCHES = "stock", "first", "all", "confirmed", "every batch"
UNDERSTANDING = "retrained"
_MOST_BATCHES = 100


def _path(text: str) -> str:
    return str(Path(text).absolute())


@dataclass(frozen=True)
class LanguageModelAdaptation(Experiment):
    """Word and interpretation errors on audio rows, as the recogniser learns from its callers."""

    title = "Adapting the language model"
    runs = 1
    ignores = (*Experiment.ignores, *budgets.INTENTS_ONLY)

    shots: int = setting(
        5, int, "5", "Examples per intent to start from, if no row is without audio."
    )
    batches: int = setting(3, int, "3", "How many times 'every batch' adapts.")
    recogniser: str | None = setting(None, _path, "FOLDER", "A Sphinx model.")
    dictionary: str | None = setting(None, _path, "FILE", "More pronunciations.")

    def __post_init__(self) -> None:
        if not (isinstance(self.shots, int) and self.shots > 0):
            raise OptionError("--shots takes a whole number above 0.")
        if not (isinstance(self.batches, int) and 2 <= self.batches <= _MOST_BATCHES):
            raise OptionError(f"--batches takes a whole number from 2 to {_MOST_BATCHES}.")

    def stock(self) -> Sphinx:
        return Sphinx(self.recogniser, None, self.dictionary)

    def written(self, data: Data, language: str | None) -> Corpus:
        """Rows are sorted and held out by their words, for which a transcript saves listening."""
        corpus = unheard_corpus(data, language)
        rows = tuple(replace(row, text=row.transcript or row.text) for row in corpus)
        return as_corpus(replace(corpus, rows=rows), language, self.custom())

    def custom(self) -> Sphinx | None:
        return self.stock() if self.recogniser or self.dictionary else None

    def jobs(self, study: Study) -> Iterator[Job]:
        check_language(self.recogniser, study.language)
        study = replace(study, test=tuple(check_held_out(study.test, study.corpus)))
        if len(_Line(self, study, study.seeds[0]).rows[1]) < self.batches:
            raise DataError(
                "too few labelled rows with audio are left for the callers to say. Give more "
                "recordings, or the first examples as rows without audio."
            )
        for job in _stock, _once, _every_batch:
            yield from (partial(job, _Line(self, study, seed)) for seed in study.seeds)

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="method", x_label="Adaptation")
        return [
            chart("ier", "Interpretation error", y="ier", y_label="IER (%)"),
            chart("wer", "Word error", y="wer", y_label="WER (%)"),
            chart(
                "ier-first-understanding",
                "Interpretation error, with the first understanding",
                y="ier_first_understanding",
                y_label="IER (%)",
            ),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        def means(column: str) -> dict[str, float]:
            return {
                name: curve[name].mean for name, curve in curves(rows, "method", column).items()
            }

        ier, wer, alone = means("ier"), means("wer"), means("ier_first_understanding")
        low, high = means("ier_low"), means("ier_high")
        for method in STOCK, FIRST, UNDERSTANDING, CONFIRMED, ALL, BATCHES:
            words = f", WER {wer[method]:.1f}%" if wer else ""
            interval = f"({low[method]:.1f} to {high[method]:.1f})"
            yield f"{method.capitalize()}: IER {ier[method]:.1f}% {interval}{words}."
        if stock := ier[STOCK]:
            yield (
                "Against the stock recogniser, the pair adapted from confirmed turns changes "
                f"interpretation errors by {ier[CONFIRMED] / stock - 1:+.0%}, and its language "
                f"model alone by {alone[CONFIRMED] / stock - 1:+.0%}."
            )


@dataclass(frozen=True)
class _Line:
    """One run: the first examples, the callers, and the test."""

    setup: LanguageModelAdaptation
    study: Study
    seed: int

    @property
    def rows(self) -> tuple[list[Utterance], list[Utterance]]:
        """The examples, as text, and the recordings that come in after them."""
        labelled = [row for row in self.study.corpus if row.labelled]
        written = [row for row in labelled if row.audio is None]
        spoken = [row for row in labelled if row.audio is not None]
        start, stream = start_and_stream(spoken, 0 if written else self.setup.shots, self.seed)
        return [Utterance(row.text, row.intent, state=row.state) for row in written + start], stream

    @cached_property
    def first(self) -> Model:
        return self.train([])

    def train(self, turns: Sequence[Utterance]) -> Model:
        return self.study.train_intents([*self.rows[0], *turns], self.seed)

    def hear(self, rows: Sequence[Utterance], learnt: Sequence[Utterance]) -> list[Utterance]:
        """With a language model of the examples and of the trusted turns among `learnt`."""
        with TemporaryDirectory() as folder:
            file = Path(folder, "line.arpa")
            pair = pair_for(self.first, [*self.rows[0], *learnt], file, self.setup.custom())
            return hear_rows(rows, pair.recogniser)

    def answered(self, heard: Sequence[Utterance], model: Model) -> list[Utterance]:
        """The turns as they are logged, once each caller has said yes or no to the best guess."""
        callers = SimulatedCallers(seed=self.seed)
        return [
            callers.ask(row, parse.ranking[0].intent) if parse.ranking else row.observed()
            for row, parse in zip(heard, model.parse_many(heard), strict=True)
        ]

    def row(self, method: str, heard: Sequence[Utterance], model: Model) -> Row:
        result = evaluate(model, heard)
        ier, alone = result.ier, evaluate(self.first, heard).ier
        assert ier and alone  # Some test row has an intent.
        return {
            "method": method,
            "seed": self.seed,
            **({"wer": result.wer.value} if result.wer else {}),
            "ier": ier.value,
            "ier_low": ier.low,
            "ier_high": ier.high,
            "ier_first_understanding": alone.value,
        }


def _stock(line: _Line) -> Iterator[Row]:
    yield line.row(STOCK, hear_rows(line.study.test, line.setup.stock()), line.first)


def _once(line: _Line) -> Iterator[Row]:
    test = line.study.test
    turns = line.answered(line.hear(line.rows[1], []), line.first)
    retrained, heard = line.train(turns), line.hear(test, [])
    yield line.row(FIRST, heard, line.first)
    yield line.row(UNDERSTANDING, heard, retrained)
    yield line.row(CONFIRMED, line.hear(test, turns), retrained)
    yield line.row(ALL, line.hear(test, [Utterance(turn.text) for turn in turns]), retrained)


def _every_batch(line: _Line) -> Iterator[Row]:
    stream, count, model = line.rows[1], line.setup.batches, line.first
    turns: list[Utterance] = []
    for number in range(count):
        batch = stream[len(stream) * number // count : len(stream) * (number + 1) // count]
        turns += line.answered(line.hear(batch, turns), model)
        model = line.train(turns)
    yield line.row(BATCHES, line.hear(line.study.test, turns), model)
