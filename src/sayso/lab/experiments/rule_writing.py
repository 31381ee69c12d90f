"""Which rows a rule author should read first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from sayso.errors import DataError, OptionError
from sayso.lab.classical.active import STRATEGIES, ActiveLearner
from sayso.lab.experiments import budgets
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting, whole_numbers
from sayso.lab.experiments.study import Study
from sayso.model import pipeline_of, with_parts
from sayso.options import check_name

_ALL_RULES = "all rules"
_BY_DATE = ("oldest", "newest")
_SIZES = 9


@dataclass(frozen=True)
class RuleWriting(Experiment):
    """IER and rules found against rows read, for an author who writes the rules that rows need."""

    title = "Rule writing"
    ignores = (*Experiment.ignores, *budgets.INTENTS_ONLY)

    sizes: Sequence[int] = setting(
        (), whole_numbers, "50,100,400", "The number of rows read after each round."
    )
    strategies: Sequence[str] = setting(
        (),
        budgets.names,
        "committee,random",
        "By default: default, committee and random, and oldest and newest if the rows are dated.",
    )

    def __post_init__(self) -> None:
        budgets.check_sizes(self.sizes)
        for strategy in self.strategies:
            check_name("strategy", strategy, STRATEGIES)

    def jobs(self, study: Study) -> Iterator[Job]:
        if study.options.get("rules") is None:
            raise OptionError("this experiment replays the writing of rules. Give --rules.")
        if not any(row.intent for row in study.test):
            raise DataError("the test rows must have intents.")
        sizes = budgets.budgets(self.sizes, len(study.corpus), _SIZES)
        dated = any(row.time for row in study.corpus)
        usual = ("default", "committee", "random", *_BY_DATE * dated)
        for seed in study.seeds:
            strategies = [
                strategy
                for strategy in dict.fromkeys(self.strategies or usual)
                if seed == study.seeds[0] or strategy not in _BY_DATE  # the same in every run
            ]
            if strategies:
                yield partial(_run, study, strategies, sizes, seed)

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="read", x_label="Rows read", spread="quartiles", log_x=True)
        return [
            chart("ier", "Interpretation error of the rules", y="ier", y_label="IER (%)"),
            chart("rules", "Rules found", y="rules", y_label="Rules"),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        errors, counts = curves(rows, "read", "ier"), curves(rows, "read", "rules")
        ier, total = errors.pop(_ALL_RULES)[None].mean, counts.pop(_ALL_RULES)[None].mean
        yield f"The {total:,.0f} rules that fire on some row give an IER of {ier:.1f}%."
        sizes = list(next(iter(errors.values())))
        for size in sorted({sizes[0], sizes[len(sizes) // 2], sizes[-1]}):
            found = ", ".join(f"{name} {curve[size].mean:.0f}" for name, curve in counts.items())
            yield f"After {size:,} rows, IER: {budgets.at(size, errors)}. Rules found: {found}."


def _run(study: Study, strategies: Sequence[str], sizes: Sequence[int], seed: int) -> Iterator[Row]:
    author = study.train((), classifier="none")
    rules = pipeline_of(author).rules
    assert rules is not None
    rows = list(study.corpus)
    # An author reads what was said, where that is known, and not what was recognised.
    spoken = (r if r.transcript is None else replace(r, text=r.transcript, nbest=()) for r in rows)
    readings = [rules.read_row(row) for row in spoken]
    fired = [reading.rule.index if reading.rule else None for reading in readings]

    @cache
    def measure(found: frozenset[int]) -> Row:
        kept = with_parts(author, rules=rules.keeping(found), filler=None)
        return {"rules": len(found), **study.score(kept, "ier")}

    def rules_of(positions: Sequence[int]) -> frozenset[int]:
        return frozenset(rule for position in positions if (rule := fired[position]) is not None)

    pool = replace(study.corpus, rows=tuple(row.observed() for row in rows))
    # The choice must not see rules that are not yet written, so it gets their labels alone.
    options: dict[str, Any] = study.options | {"seed": seed, "rules": None}
    for strategy in strategies:
        loop = ActiveLearner(pool, strategy, **options)
        read: list[int] = []
        for size, batch in zip(sizes, budgets.batches(sizes), strict=True):
            for choice in loop.choose(batch):
                loop.label(choice.place, readings[choice.place].intent)
                read.append(choice.place)
            yield {"method": strategy, "seed": seed, "read": size, **measure(rules_of(read))}
    yield {"method": _ALL_RULES, "seed": seed, **measure(rules_of(range(len(rows))))}
