"""What the experiments on the cost of labels share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Curve, Row
from sayso.lab.experiments.study import Study
from sayso.model import Model
from sayso.utterance import UNKNOWN, Utterance

ALL_LABELS = "all labels"
INTENTS_ONLY = ("tagger", "markers", "history", "lexical_classes")
_LADDER = (25, 50, 100, 200, 400, 700, 1000, 1500, 2000)


def error_charts(chart: Callable[..., Chart], name: str = "intent-error") -> list[Chart]:
    """`chart` is `Chart` with its x axis given."""
    return [
        chart(name, "Intent error", y="error", y_label="Wrong first choice (%)"),
        chart("ier", "Interpretation error, with rejects", y="ier", y_label="IER (%)"),
    ]


def check_sizes(sizes: Sequence[int]) -> None:
    if not all(isinstance(size, int) and size > 0 for size in sizes):
        raise OptionError("--sizes takes whole numbers above 0, as in 50,100,400.")


def budgets(given: Sequence[int], total: int, most: int) -> list[int]:
    """Ascending. By default, the `most` highest rungs that leave a third of the rows unused."""
    if max(given, default=0) > total:
        raise OptionError(
            f"--sizes goes up to {max(given):,}, but only {total:,} rows are there to draw from."
        )
    rungs = [size for size in _LADDER if size <= 2 * total / 3] or [max(total // 2, 1)]
    return sorted(set(given)) or rungs[-most:]


def batches(sizes: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *sizes])]


def check_intents(study: Study) -> None:
    if not study.has_intents:
        raise DataError("the training and the test rows must both have intents.")


def on_intents(study: Study) -> Study:
    """Without slots, which these experiments would pay for and not measure."""
    check_intents(study)
    rows = tuple(replace(row, slots=None, markers=(), feedback=()) for row in study.corpus)
    return replace(study, corpus=Corpus(rows, study.corpus.language))


def hidden(rows: Iterable[Utterance]) -> list[Utterance]:
    """As they were before anybody listened to them."""
    return [replace(row, intent=UNKNOWN, transcript=None) for row in rows]


def errors(study: Study, model: Model) -> dict[str, float]:
    return study.score(model, "error", "ier")


def with_all_labels(study: Study, seed: int) -> Iterator[Row]:
    model = study.train(study.labelled, seed=seed)
    yield {"method": ALL_LABELS, "seed": seed, **errors(study, model)}


def at(size: int, curves: dict[str, Curve]) -> str:
    """Each curve's mean at `size`, the lowest first."""
    means = sorted((curve[size].mean, name) for name, curve in curves.items() if size in curve)
    return ", ".join(f"{name} {mean:.1f}%" for mean, name in means)


def names(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())
