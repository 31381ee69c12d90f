"""A whole bot on a simulated line, whose callers answer only when it asks."""

import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sayso.bot.bot import Bot
from sayso.errors import DataError, OptionError
from sayso.lab.classical.scoring import check_count
from sayso.lab.experiments import budgets
from sayso.lab.experiments.callers import SimulatedCallers, start_and_stream
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting
from sayso.lab.experiments.study import Study
from sayso.parse import Parse
from sayso.settings import SETTINGS, Settings
from sayso.training.training_set import intents_of
from sayso.utterance import Utterance

_BOT, _FROZEN, _BUDGET = "the bot", "its first model", "the budget"
_OFFERS = 2


@dataclass(frozen=True)
class SimulatedLine(Experiment):
    """Whether a bot keeps its error budget and learns, when callers answer only its questions."""

    title = "A bot on a simulated line"
    runs = 3
    ignores = tuple(name for name in SETTINGS if name not in ("language", "seed", "encoder"))

    shots: int = setting(5, int, "5", "Examples per intent at the start. With 0, only names.")
    unknown: int = setting(0, int, "15", "Intents that the bot is not told of, and should reject.")
    rounds: int = setting(8, int, "8", "Stretches of traffic. The bot retrains before each.")
    turns: int | None = setting(None, int, "2000", "The most turns to play. By default, all rows.")
    wrong: float = setting(0.0, float, "0.05", "The share of answers that are false; 0 by default.")
    answered: float = setting(1.0, float, "0.8", "The share of questions answered; 1 by default.")

    def __post_init__(self) -> None:
        check_count("--rounds", self.rounds)
        if self.turns is not None:
            check_count("--turns", self.turns)
        if min(self.shots, self.unknown) < 0:
            raise OptionError("--shots and --unknown cannot be negative. Give 0 or more.")
        SimulatedCallers(self.wrong, self.answered)

    def jobs(self, study: Study) -> Iterator[Job]:
        budgets.check_intents(study)
        if os.environ.get("SAYSO_DATABASE_URL"):
            raise OptionError("simulated turns would go into SAYSO_DATABASE_URL. Unset it.")
        if len(intents_of(study.corpus)) - self.unknown < 2:
            raise DataError("the bot needs two intents. Give more, or fewer --unknown.")
        if len(_cast(self, study, study.seeds[0])[1]) < self.rounds:
            raise DataError("there are fewer turns than rounds. Give more rows, or fewer --shots.")
        return (partial(_play, self, study, seed) for seed in study.seeds)

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="turns", x_label="Turns of simulated callers")
        return [
            chart("error", "Turns misunderstood", y="ser", y_label="Wrong in the round (%)"),
            chart(
                "budget", "Errors of accepted turns", y="accepted_error", y_label="Wrong so far (%)"
            ),
            chart(
                "unasked",
                "Requests served without a question",
                y="served_unasked",
                y_label="Rightly accepted in the round (%)",
            ),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        for y, measure in (
            ("ser", "In the last round, turns misunderstood"),
            ("served_unasked", "In the last round, requests served without a question"),
            ("accepted_error", "Over the whole line, accepted turns that are wrong"),
        ):
            ends = (
                f"{curve[max(curve)].mean:.1f}% for {method}"
                for method, curve in curves(rows, "turns", y).items()
            )
            if listed := ", ".join(ends):
                yield f"{measure}: {listed}."


def _cast(plan: SimulatedLine, study: Study, seed: int) -> tuple[list[Utterance], list[Utterance]]:
    """The first examples, and the callers: test rows too, as a turn is scored before it teaches."""
    hidden = random.Random(seed).sample(intents_of(study.corpus), plan.unknown)
    rows = [
        replace(row, intent=None) if row.intent in hidden else row
        for row in (*study.corpus, *study.test)
    ]
    examples, stream = start_and_stream(rows, plan.shots, seed)
    # What is left after the first examples of each intent begins with the commonest intents.
    return examples, random.Random(seed).sample(stream, len(stream))[: plan.turns]


def _play(plan: SimulatedLine, study: Study, seed: int) -> Iterator[Row]:
    examples, stream = _cast(plan, study, seed)
    given = study.corpus.descriptions
    names = intents_of(examples or stream)
    descriptions = {name: given.get(name, "") for name in names if name in given or not examples}
    start = replace(study.corpus, rows=tuple(examples), concepts=(), descriptions=descriptions)
    callers = SimulatedCallers(plan.wrong, plan.answered, seed)
    options = {"language": study.options["language"], "encoder": study.options.get("encoder")}
    parses: dict[str, list[Parse]] = {_BOT: [], _FROZEN: []}
    with TemporaryDirectory() as folder, Bot.create(Path(folder, "line"), start, **options) as bot:
        first = bot.versions.model(bot.retrain().number)
        for number in range(1, plan.rounds + 1):
            if number > 1:
                bot.retrain()
            served = stream[: len(stream) * number // plan.rounds]
            turns = served[len(parses[_BOT]) :]
            parses[_BOT] += (
                _call(bot, callers, row, f"run-{seed}-round-{number}-turn-{index}")
                for index, row in enumerate(turns)
            )
            parses[_FROZEN] += first.parse_many([row.observed() for row in turns])
            for method, given_so_far in parses.items():
                figures = _figures(list(zip(given_so_far, served, strict=True)), len(turns))
                yield {"method": method, "seed": seed, "turns": len(served), **figures}
    yield {"method": _BUDGET, "seed": seed, "accepted_error": 100 * Settings.error_budget}


def _call(bot: Bot, callers: SimulatedCallers, row: Utterance, name: str) -> Parse:
    """One turn, as a call of its own. Its name decides whether it is confirmed at random."""
    answer = bot.parse(replace(row.observed(), id=name, dialogue=None, time=None, audio=None))
    offer = answer.intent if answer.decision == "confirm" else None
    for _ in range(_OFFERS):
        if offer is None or not (said := callers.ask(row, offer).feedback):
            break
        following = bot.feedback(answer.id, said[0].answer, proposed=offer).next
        offer = following.intent if following else None
    return answer


def _figures(turns: Sequence[tuple[Parse, Utterance]], in_round: int) -> dict[str, float]:
    """Of the last round, but for the error of accepted turns: one round has too few of those."""
    latest = turns[-in_round:]
    flags = {
        "ser": [parse.intent != row.intent for parse, row in latest],
        "asked": [parse.decision == "confirm" for parse, _ in latest],
        "served_unasked": [
            parse.decision == "accept" and parse.intent == row.intent
            for parse, row in latest
            if row.intent
        ],
        "accepted_error": [p.intent != row.intent for p, row in turns if p.decision == "accept"],
    }
    return {name: 100 * sum(flagged) / len(flagged) for name, flagged in flags.items() if flagged}
