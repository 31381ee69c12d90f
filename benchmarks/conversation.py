"""Simulated callers ask for a restaurant, in turns that real callers of dstc2 spoke.

CORPUS is the folder of dstc2, with train.jsonl.gz and test.jsonl.gz.

A caller wants a food, an area and a price range. For each question, they draw a turn whose label is
the right answer, and the bot gets what the recogniser made of it, mistakes included. The bot that
never confirms is the same one, with every yes-or-no question passed over as a yes.
"""

import argparse
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import sayso
from benchmarks.arguments import positive
from sayso.bot import new_id

INTENT, SLOTS = "find_restaurant", ("food", "area", "pricerange")
INTENTS = f"""\
{INTENT}:
  about: finding a restaurant
  collect:
    food: What kind of food would you like?
    area: In which part of town?
    pricerange: Cheap, moderate or expensive?
  read_back: You want {{food}} food, in the {{area}}, at {{pricerange}} prices?
  say: I have found one.
"""
READ_BACK = re.compile(r"You want (.*) food, in the (.*), at (.*) prices\?")
INFORM = re.compile(r"(negate\+)?inform\([\w,]+\)")

Goal = dict[str, str]


def values_of(row: sayso.Utterance) -> Goal:
    """Those of a turn that gives nothing but definite values."""
    values = {slot.name: str(slot.value) for slot in row.slots or () if not slot.negated}
    plain = INFORM.fullmatch(row.intent or "") and len(values) == len(row.slots or ())
    return (
        values if plain and set(values) <= set(SLOTS) and "dontcare" not in values.values() else {}
    )


def make_bot(
    folder: Path, rows: Sequence[sayso.Utterance], known: Sequence[sayso.Utterance]
) -> None:
    """It learns from `rows`, and its lists have all the values in `known`, as a directory would."""
    examples = [
        replace(row, intent=INTENT) if values_of(row) else replace(row, intent=None, slots=())
        for row in rows
        if values_of(row) or not row.slots
    ]
    listed: defaultdict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for row in known:
        for name, value in values_of(row).items():
            listed[name][value] = ()
    concepts = tuple(sayso.Concept(name, values, closed=True) for name, values in listed.items())
    with sayso.Bot.create(folder, sayso.Corpus(tuple(examples), "en", concepts)) as bot:
        (folder / "intents.yml").write_text(INTENTS)
        bot.retrain()


class Callers:
    def __init__(self, rows: Sequence[sayso.Utterance]) -> None:
        self._plain = {act: [r for r in rows if r.intent == act] for act in ("affirm", "negate")}
        self._informing = [(row, values) for row in rows if (values := values_of(row))]

    def goal(self, chance: random.Random) -> Goal:
        """Each value as often as callers gave it alone."""
        return {
            name: chance.choice([v[name] for _, v in self._informing if list(v) == [name]])
            for name in SLOTS
        }

    def answer(
        self, turn: sayso.BotTurn, goal: Goal, chance: random.Random, heard: Goal
    ) -> sayso.Utterance:
        """`heard` has the values that were last read back."""
        wrong = [name for name, value in heard.items() if goal[name] != value]
        if turn.expects == "request":
            fitting = [row for row in self._giving(goal) if row.state == "welcomemsg"]
            return chance.choice(fitting or list(self._giving(goal)))
        if turn.expects != "yes_no":
            changing = wrong and "What should I change" in turn.say
            return chance.choice(list(self._giving(goal, wrong[0] if changing else turn.expects)))
        if not (wrong and READ_BACK.search(turn.say)):
            return chance.choice(self._plain["affirm"])
        corrections = list(self._giving(goal, wrong[0], "negate"))
        return chance.choice(corrections or self._plain["negate"])

    def _giving(
        self, goal: Goal, name: str | None = None, act: str = ""
    ) -> Iterator[sayso.Utterance]:
        for row, values in self._informing:
            true = values.items() <= goal.items() and (name is None or name in values)
            if true and str(row.intent).startswith(act):
                yield row


def call(bot: sayso.Bot, callers: Callers, seed: int, confirms: bool) -> tuple[str, list[float]]:
    """How the call ends, and the CPU time of each turn that the caller speaks."""
    chance, dialogue, heard, spoken = random.Random(seed), new_id(), {}, []
    goal, turn = callers.goal(chance), bot.converse(dialogue)
    while turn.expects and not turn.done:
        if found := READ_BACK.search(turn.say):
            heard = dict(zip(SLOTS, found.groups(), strict=True))
        if turn.expects == "yes_no" and not confirms:
            turn = bot.converse(dialogue, key="1")
            continue
        row = callers.answer(turn, goal, chance, heard)
        started = time.process_time()
        turn = bot.converse(dialogue, sayso.Utterance(row.text, nbest=row.nbest))
        spoken.append(time.process_time() - started)
    if turn.done:
        return "right" if turn.done[0].slots == goal else "wrong", spoken
    return "handed over" if turn.transfer else "ended", spoken


def measure(given: argparse.Namespace) -> None:
    train = sayso.read(given.corpus / "train.jsonl.gz").rows
    spoken = train[-4000:] if given.dev else sayso.read(given.corpus / "test.jsonl.gz").rows
    callers = Callers(spoken)
    with TemporaryDirectory() as scratch:
        folder = given.bot or Path(scratch)
        if not (folder / "settings.toml").exists():
            make_bot(folder, train[: given.rows], train)
            settings = folder / "settings.toml"
            # So that the first bot's callers do not move the thresholds of the second.
            settings.write_text(
                settings.read_text().replace("# measured = true", "measured = false")
            )
        with sayso.Bot(folder) as bot:
            for name, confirms in ("Confirms", True), ("Never confirms", False):
                calls = [call(bot, callers, seed, confirms) for seed in range(given.calls)]
                ends = Counter(end for end, _ in calls)
                shares = ", ".join(f"{end} {n / len(calls):.1%}" for end, n in ends.most_common())
                turns = [seconds for _, spoken in calls for seconds in spoken]
                print(
                    f"{name}: {shares}; {len(turns) / len(calls):.2f} turns a call; "
                    f"a median of {median(turns) * 1000:.1f} ms of CPU a turn",
                    flush=True,
                )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS")
    parser.add_argument("--calls", type=positive, default=500)
    parser.add_argument("--rows", type=positive, default=2000, help="training turns to learn from")
    parser.add_argument("--dev", action="store_true", help="speak the last training turns instead")
    parser.add_argument("--bot", type=Path, help="keep the bot here, to use it again")
    parser.set_defaults(run=measure)
