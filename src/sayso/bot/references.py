"""Sets a candidate against the live version and older ones, on the bot's recent turns.

A slow decline passes every comparison with the version just before, so older ones have a say.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sayso.bot import regressions
from sayso.bot.disputes import moves_in
from sayso.bot.folder import BotFolder
from sayso.bot.inventory import Inventory, fetch_inventory
from sayso.bot.models import fetch_model, parses_for
from sayso.bot.regressions import ComparedTurn, Intended, Move, Regression, Words
from sayso.bot.store import versions
from sayso.bot.store.evidence import Evidence
from sayso.bot.store.renames import Renames
from sayso.bot.store.versions import StoredVersion
from sayso.errors import EncoderError, ModelError
from sayso.features.tokens import tokenize_many
from sayso.model import Model
from sayso.parse import Parse
from sayso.utterance import Utterance

_NEWEST, _NEWEST_ANSWERED, _NEWEST_LABELLED = 2000, 1000, 1000
_PER_DIALOGUE = 10
_FOR_GOOD = 10**9  # past any version's number


class Reference(NamedTuple):
    """A version, with its answers and its inventory under today's names."""

    number: int
    model: Model
    names: Renames
    inventory: Inventory
    overruled: Sequence[Move] = ()
    """The moves from one intent to another that it was blocked for, if it is live all the same."""

    @classmethod
    def open(cls, bot: BotFolder, version: StoredVersion, names: Renames) -> Reference | None:
        """One that no longer opens must not bar a candidate that does."""
        with suppress(ModelError, EncoderError):
            if version.files:
                model, era = fetch_model(bot, version.files), names.at(version.named)
                inventory = fetch_inventory(bot, version.files) or Inventory(model.intents)
                overruled = list(moves_in(versions.regressions_in(version.report), era).values())
                return cls(version.number, model, era, inventory.renamed(era), overruled)
        return None

    @property
    def intents(self) -> set[str]:
        return set(self.names.intents(self.model.intents))

    def parses(self, rows: Sequence[Utterance]) -> Sequence[Parse]:
        return parses_for(self.model, self.names, rows)


def older_references(bot: BotFolder, live: Reference, names: Renames) -> Iterator[Reference]:
    """One at a time, to spare memory."""
    with bot.store.reading() as connection:
        found = [versions.find(connection, number) for number in versions.landmarks(connection)]
    for version in found:
        if version.number != live.number and (opened := Reference.open(bot, version, names)):
            yield opened


def find_regressions(
    candidate: Reference,
    live: Reference,
    older: Iterable[Reference],
    known: Sequence[Evidence],
    examples: Sequence[Utterance],
    disputed: Iterable[Move],
) -> tuple[list[Regression], Inventory]:
    """At most one for each intent. The candidate's inventory gains the moves that callers back."""
    recent = _recent(known)
    compare = _Comparer(candidate, recent)
    turns = compare.with_answers_of(live)
    backed = {(old, new): number for old, new, number in live.inventory.backed}
    # The live version may have gone part of the disputed way, and giving turns back is no loss.
    for intent, taker in disputed:
        if taker:
            backed[taker, intent] = max(backed.get((taker, intent), 0), live.number)
    backed |= dict.fromkeys(live.overruled, _FOR_GOOD)
    meant = _intended(live, candidate, [move for move, n in backed.items() if n >= live.number])
    lost = live.inventory.lost(candidate.inventory, candidate.intents)
    found = [
        *regressions.lost_intents(lost, turns, live.number),
        *regressions.lost_turns(turns, meant, live.number),
        *_lost_sentences(candidate, live, turns, examples, meant),
    ]
    for move in regressions.backed_moves(turns):
        backed[move] = max(backed.get(move, 0), live.number)
    for reference in older:
        # The noes that backed a move grow old, and its turns then get no more of them.
        settled = [move for move, number in backed.items() if number >= reference.number]
        # An old version knew few of the strangers that the bot has learnt to reject since.
        settled += [(intent, None) for intent in reference.intents]
        intended = _intended(reference, candidate, settled)
        earlier = compare.with_answers_of(reference)
        gains = Counter[str | None]()
        for then, now in zip(earlier, turns, strict=True):
            given = then.before.intent
            gains[given] += (now.after == given) - (now.before.intent == given)
        # Holding a candidate mends nothing where the live version is as bad.
        declines = regressions.lost_turns(earlier, intended, reference.number)
        found += [decline for decline in declines if gains[decline.intent] < 0]
    firsts: dict[str, Regression] = {}
    for regression in found:
        firsts.setdefault(regression.intent, regression)
    moves = [(old, new, number) for (old, new), number in backed.items()]
    return list(firsts.values()), replace(candidate.inventory, backed=moves)


class _Comparer:
    """Parses the turns with the candidate once, however many versions it is set against."""

    def __init__(self, candidate: Reference, turns: Sequence[Evidence]) -> None:
        self._turns, self._rows = turns, [turn.row for turn in turns]
        self._words = _words(self._rows, candidate.model.language)
        self._answers = [parse.intent for parse in candidate.parses(self._rows)]

    def with_answers_of(self, reference: Reference) -> list[ComparedTurn]:
        parses = reference.parses(self._rows)
        return list(map(ComparedTurn, self._turns, self._words, parses, self._answers, strict=True))


def _lost_sentences(
    candidate: Reference,
    live: Reference,
    turns: Sequence[ComparedTurn],
    examples: Sequence[Utterance],
    intended: Intended,
) -> Iterator[Regression]:
    new = [row for row in examples if row.labelled and live.inventory.lacks(row)]
    words = _words(new, candidate.model.language)
    added = {said: row.intent for said, row in zip(words, new, strict=True)}
    old = [row for row in examples if added and row.labelled and not live.inventory.lacks(row)]
    standing = _Comparer(candidate, [Evidence(0, row, False) for row in old]).with_answers_of(live)
    return regressions.lost_sentences([*turns, *standing], added, intended, live.number)


def _intended(reference: Reference, candidate: Reference, settled: Iterable[Move]) -> Intended:
    then, now = reference.inventory, candidate.inventory
    moves = {*then.relabelled(now), *settled}
    return Intended(candidate.intents - reference.intents, moves, then.reshaped(now))


def _recent(known: Sequence[Evidence]) -> list[Evidence]:
    """Newest first. Neither a long dialogue nor a flood of plain turns crowds out the rest."""
    sizes, turns = Counter[str | int](), []
    for turn in reversed(known):
        sizes[turn.group] += 1
        if sizes[turn.group] <= _PER_DIALOGUE:
            turns.append(turn)
    answered = [turn for turn in turns if turn.row.feedback][:_NEWEST_ANSWERED]
    labelled = [turn for turn in turns if turn.row.labelled][:_NEWEST_LABELLED]
    chosen = {turn.seq for turn in (*turns[:_NEWEST], *answered, *labelled)}
    return [turn for turn in turns if turn.seq in chosen]


def _words(rows: Sequence[Utterance], language: str) -> list[Words]:
    tokens = tokenize_many([row.text for row in rows], language)
    bounds = pairwise(tokens.bounds.tolist())
    return [tuple(tokens.hashes[first:last].tolist()) for first, last in bounds]
