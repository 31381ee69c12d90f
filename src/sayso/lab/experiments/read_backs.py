"""What simulated callers' replies to read-backs teach the slot tagger, beside true labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from sayso.errors import DataError, OptionError
from sayso.lab.classical.scoring import check_count
from sayso.lab.experiments.callers import SimulatedCallers, start_and_stream
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting
from sayso.lab.experiments.study import Study
from sayso.parse import Parse
from sayso.utterance import Slot, SlotFeedback, Utterance, Value

_READ_BACKS, _LABELS, _F1 = "read-backs", "true labels", "slot_f1"
_MOST_MISTAKEN_WORDS = 3


@dataclass(frozen=True)
class LearningFromReadBacks(Experiment):
    """Slot F1 against turns, as simulated callers confirm or correct the values read back."""

    title = "Learning slots from simulated read-backs"
    runs = 1

    shots: int = setting(10, int, "10", "Labelled rows per intent at the start; 10 by default.")
    rounds: int = setting(5, int, "5", "How many times it retrains, on twice the turns each time.")
    turns: int | None = setting(None, int, "2000", "The most turns to play. By default, all rows.")
    corrections: int = setting(1, int, "0", "The most values that a caller corrects; 1 by default.")
    wrong: float = setting(0.0, float, "0.1", "The share of answers that are false; 0 by default.")

    def __post_init__(self) -> None:
        check_count("--shots", self.shots)
        check_count("--rounds", self.rounds)
        if self.turns is not None:
            check_count("--turns", self.turns)
        if not (isinstance(self.corrections, int) and self.corrections >= 0):
            raise OptionError(f"--corrections {self.corrections} cannot be used. Give 0 or more.")
        SimulatedCallers(self.wrong)

    def jobs(self, study: Study) -> Iterator[Job]:
        if not (study.has_slots and study.has_intents):
            raise DataError("the training and the test rows must both have intents and slots.")
        if not _start_and_stream(self, study, 0)[1]:
            raise DataError(
                f"no row is left for callers after the first {self.shots} of each intent. "
                "Give more rows with slots, or fewer --shots."
            )
        for seed in study.seeds:
            yield partial(_play, self, study, seed)
            yield partial(_with_labels, self, study, seed)

    def charts(self) -> list[Chart]:
        x = "turns", "Turns of simulated callers"
        return [
            Chart("slot-f1", "Slots", *x, _F1, "Slot F1 (%)"),
            Chart("agreed", "Read-backs along the way", *x, "agreed", "Agreed to at once (%)"),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        scores = curves(rows, "turns", _F1)
        curve, limit = scores[_READ_BACKS], scores[_LABELS][None].mean
        start, end = curve[0].mean, curve[turns := max(curve)].mean
        yield f"Slot F1 goes from {start:.1f}% to {end:.1f}% in {turns:,} simulated turns."
        yield f"With the true labels of those turns it is {limit:.1f}%."
        if start < min(end, limit):
            yield f"Read-backs close {(end - start) / (limit - start):.0%} of the gap."


def _start_and_stream(
    plan: LearningFromReadBacks, study: Study, seed: int
) -> tuple[list[Utterance], list[Utterance]]:
    rows = [row for row in study.corpus if row.slots is not None]
    start, stream = start_and_stream(rows, plan.shots, seed, keep=lambda row: row)
    return start, stream[: plan.turns]


def _with_labels(plan: LearningFromReadBacks, study: Study, seed: int) -> Iterator[Row]:
    start, stream = _start_and_stream(plan, study, seed)
    model = study.train([*start, *stream], seed=seed)
    yield {"method": _LABELS, "seed": seed, **study.score(model, _F1)}


def _play(plan: LearningFromReadBacks, study: Study, seed: int) -> Iterator[Row]:
    rows, stream = _start_and_stream(plan, study, seed)
    callers = _Callers(plan, seed)
    model, played = study.train(rows, seed=seed), 0
    point: Row = {"method": _READ_BACKS, "seed": seed}
    yield {**point, "turns": 0, **study.score(model, _F1)}
    for end in sorted({max(len(stream) >> halvings, 1) for halvings in range(plan.rounds)}):
        batch, played = stream[played:end], end
        parses = model.parse_many([row.observed() for row in batch])
        rows += (served := list(map(callers.serve, batch, parses, strict=True)))
        agreed = sum(r.slot_feedback[0].answer == "yes" for r in served if r.slot_feedback)
        model = study.train(rows, seed=seed)
        figures = study.score(model, _F1) | {"agreed": 100 * agreed / len(batch)}
        yield {**point, "turns": end, **figures}


class _Callers:
    """They say yes only if every value is right. After a no, they give one that was missed."""

    def __init__(self, plan: LearningFromReadBacks, seed: int) -> None:
        self._plan, self._random = plan, Random(f"values {seed}")
        self._of_intents = SimulatedCallers(plan.wrong, seed=seed)

    def serve(self, truth: Utterance, parse: Parse) -> Utterance:
        """The row as a bot would store it. Values are read back once the intent is agreed to."""
        if not parse.ranking:
            return truth.observed()
        row = self._of_intents.ask(truth, parse.ranking[0].intent)
        if not row.yeses:
            return row
        return replace(row, slot_feedback=tuple(self._replies(truth, parse.all_slots)))

    def _replies(self, truth: Utterance, found: Sequence[Slot]) -> Iterator[SlotFeedback]:
        wanted = [slot for slot in truth.slots or () if not slot.negated]
        held = [Slot(s.name, s.value, s.start, s.end) for s in found if not s.negated]
        for left in range(self._plan.corrections, -1, -1):
            missing = [slot for slot in wanted if not any(_is_heard(slot, s, truth) for s in held)]
            agrees = (not missing and len(held) == len(wanted)) != self._errs()
            yield SlotFeedback(tuple(held), "yes" if agrees else "no")
            if agrees or not (missing and left):
                return
            slot = self._random.choice(missing)
            given = Slot(
                slot.name, self._other_words(truth) if self._errs() else _value(slot, truth)
            )
            yield SlotFeedback((given,), "given")
            held = [slot for slot in held if slot.name != given.name] + [given]

    def _errs(self) -> bool:
        return self._random.random() < self._plan.wrong

    def _other_words(self, row: Utterance) -> str:
        """The worst of wrong corrections: words that are in the turn, and so can be learnt."""
        words = row.text.split() or [row.text]
        first = self._random.randrange(len(words))
        return " ".join(words[first : first + self._random.randint(1, _MOST_MISTAKEN_WORDS)])


def _value(slot: Slot, row: Utterance) -> Value:
    return row.text[slot.start : slot.end] if slot.value is None else slot.value


def _is_heard(wanted: Slot, held: Slot, row: Utterance) -> bool:
    same_words = wanted.start is not None and (wanted.start, wanted.end) == (held.start, held.end)
    return wanted.name == held.name and (same_words or _value(wanted, row) == held.value)
