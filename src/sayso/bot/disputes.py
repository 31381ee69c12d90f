"""The turns that candidates were blocked for, which the next one leaves out.

So learning goes on around a dispute. Once a version is live, the next tries them again.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from sayso.bot.folder import BotFolder
from sayso.bot.regressions import Move
from sayso.bot.store import versions
from sayso.bot.store.evidence import Evidence
from sayso.bot.store.renames import Renames
from sayso.labels import intents_in
from sayso.parse import Parse
from sayso.utterance import Utterance


def disputes_since(bot: BotFolder, live: int, names: Renames) -> dict[int, Move]:
    named: dict[int, Move] = {}
    with bot.store.reading() as connection:
        for version in versions.blocked_since(connection, live):
            taught = [found for found in versions.regressions_in(version.report) if found["taught"]]
            named |= moves_in(taught, names.at(version.named))
    return named


def moves_in(regressions: Iterable[Mapping[str, Any]], names: Renames) -> dict[int, Move]:
    """Of each turn that a report's regressions name."""
    return {
        seq: (intent, names.follow(taker))
        for regression in regressions
        if (intent := names.follow(regression["intent"]))
        for seq, taker in regression["turns"]
    }


def undisputed(
    turns: Sequence[Evidence],
    disputes: Mapping[int, Move],
    live: Callable[[Sequence[Utterance]], Sequence[Parse]],
) -> list[Evidence]:
    """Without the disputed turns, and others that would pull the `live` version to the taker."""
    takers = {taker for _, taker in disputes.values()}
    suspects = [turn for turn in turns if takers.intersection(_meanings(turn.row))]
    # A label that gives a turn back to its intent ends the dispute over it.
    aside = {t.seq for t in turns if t.seq in disputes and t.row.intent != disputes[t.seq][0]}
    for turn, parse in zip(suspects, live([turn.row for turn in suspects]), strict=True):
        refused = any((s.proposed, s.answer) == (parse.intent, "no") for s in turn.row.feedback)
        if not refused and parse.intent not in _meanings(turn.row):
            aside.add(turn.seq)
    return [turn for turn in turns if turn.seq not in aside]


def _meanings(row: Utterance) -> Sequence[object]:
    return [row.intent, *intents_in(row.intent)] if row.labelled else row.yeses
