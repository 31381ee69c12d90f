"""Renamed, merged and retired intents.

No label or answer is rewritten: names are followed on the way out. So a change takes effect at
once, for the live model and the bot's files too, and can be taken back. Once a former name is
freed for another intent, what it means depends on when it was written.
"""

import hashlib
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from sayso.bot.store import counters
from sayso.bot.store.tables import clusters, queue, renames, versions
from sayso.errors import ConflictError, MissingError
from sayso.labels import intents_in, joined
from sayso.parse import Candidate, Parse
from sayso.utterance import Feedback, Utterance

_STANDING = renames.c.freed == 0


@dataclass(frozen=True)
class Renames:
    """For names as they are written today; `at` is for older ones. All fields are JSON's."""

    names: Mapping[str, str | None] = field(default_factory=dict)
    """Each former name with today's, or with None if it was retired."""
    merged: Mapping[str, float] = field(default_factory=dict)
    """When each of today's intents last took in another."""
    freed: Sequence[tuple[float, str, str | None, Sequence[str]]] = ()
    """In order: when, the name, today's for what it meant until then, and its examples."""
    live: float = 0
    """The moment whose names the live model has."""

    @property
    def since(self) -> float:
        """From when on names have been written as they are today."""
        return self.freed[-1][0] if self.freed else 0

    def at(self, moment: float) -> Renames:
        """For the names in a turn, answer, label or model of that moment."""
        return self._eras[bisect(self.freed, moment, key=lambda entry: entry[0])]

    @cached_property
    def _eras(self) -> list[Renames]:
        eras = [Renames(self.names, self.merged)]
        for _, old, new, _ in reversed(self.freed):
            eras.append(Renames({**eras[-1].names, old: new}, self.merged))
        return eras[::-1]

    @cached_property
    def _era_of_example(self) -> dict[str, Renames]:
        pairs = list(zip(self.freed, self._eras, strict=False))
        return {digest: era for entry, era in reversed(pairs) for digest in entry[3]}

    def follow(self, intent: str | None) -> str | None:
        """Of a label that joins intents, each is followed, and a retired one drops out."""
        pieces = intents_in(intent)
        if intent not in self.names and len(pieces) > 1 and self.names.keys() & pieces:
            return joined(map(self.follow, pieces))
        return intent and self.names.get(intent, intent)

    def intent_of(self, stored: Row[Any]) -> str | None:
        """A stored turn's or label's, under today's name."""
        return self.at(stored.time).follow(stored.intent)

    def label_of(self, turn: Row[Any]) -> str | None:
        """All the requests that the bot found in a stored turn, under today's names."""
        also = (request["intent"] for request in (turn.parse or {}).get("also", ()))
        return joined(map(self.at(turn.time).follow, (turn.intent, *also)))

    def intents(self, intents: Collection[str]) -> list[str]:
        """The live model's, or after `at`, those of that moment's."""
        return sorted({name for name in map(self.at(self.live).follow, intents) if name})

    def budgets(self, budgets: Mapping[str, float]) -> dict[str, float]:
        """Of merged intents, the strictest holds."""
        loosest_first = sorted(budgets.items(), key=lambda pair: -pair[1])
        return {name: budget for old, budget in loosest_first if (name := self.follow(old))}

    def feedback(self, feedback: Feedback, given: float = 0) -> Feedback | None:
        """A no to one half of a merged intent says nothing of the whole, so it is dropped."""
        name = self.follow(feedback.proposed)
        if name is None or (feedback.answer == "no" and given < self.merged.get(name, 0)):
            return None
        return replace(feedback, proposed=name)

    def row(self, row: Utterance) -> Utterance:
        """An example, as it was read from the bot's files."""
        era = self._era_of_example.get(_digest(row), self) if self.freed else self
        if not (era.names or era.merged):
            return row
        return replace(
            row,
            intent=era.follow(row.intent) if isinstance(row.intent, str) else row.intent,
            feedback=tuple(filter(None, map(era.feedback, row.feedback))),
        )

    def ranking(self, ranking: Collection[tuple[str, float]]) -> tuple[Candidate, ...]:
        sums: defaultdict[str, float] = defaultdict(float)
        for intent, chance in ranking:
            if name := self.follow(intent):
                sums[name] = min(sums[name] + chance, 1)
        return tuple(Candidate(*pair) for pair in sorted(sums.items(), key=lambda pair: -pair[1]))

    def parse(self, parse: Parse) -> Parse:
        """The live model's, or after `at`, one of that moment."""
        era = self.at(self.live)
        if not era.names:
            return parse
        ranking, intent = era.ranking(parse.ranking), era.follow(parse.intent)
        also = [replace(r, intent=name) for r in parse.also if (name := era.follow(r.intent))]
        # With a request retired, something that the caller asked for goes unanswered.
        sure = intent is not None and ranking[0].intent == intent and len(also) == len(parse.also)
        if intent is not None:
            parse = replace(parse, intent=ranking[0].intent, confidence=ranking[0].confidence)
        elif also:
            first = also.pop(0)
            ranking = (Candidate(first.intent, first.confidence),)
            kept = ("intent", "confidence", "start", "end", "slots")
            parse = replace(parse, **{key: getattr(first, key) for key in kept})
        else:
            parse = replace(parse, intent=None)
        requested = {parse.intent, *(request.intent for request in also)}
        declined = dict.fromkeys(filter(None, map(era.follow, parse.declined)))
        sure &= requested.isdisjoint(declined)  # a merge has made one intent of both
        return replace(
            parse,
            decision="reject" if parse.intent is None else parse.decision if sure else "confirm",
            ranking=ranking,
            also=tuple(also),
            declined=tuple(name for name in declined if name not in requested),
        )


def _names_in(row: Utterance) -> list[object]:
    return [row.intent, *(feedback.proposed for feedback in row.feedback)]


def _digest(row: Utterance) -> str:
    """The same on every replica, and before and after a recording is heard."""
    said = PurePath(row.audio).name if row.audio else row.text
    return hashlib.sha256(repr((said, _names_in(row))).encode()).hexdigest()[:12]


def digests_of(examples: Iterable[Utterance], name: str) -> list[str]:
    """For `free`: how to know again the examples that have this name."""
    return sorted(
        {
            _digest(row)
            for row in examples
            if any(name in (label, *intents_in(label)) for label in _names_in(row))
        }
    )


def read(connection: Connection) -> Renames:
    rows = connection.execute(select(renames).order_by(renames.c.merged)).all()
    freed = sorted((row.freed, row.old, row.new, row.examples) for row in rows if row.freed)
    live = select(versions.c.named).where(versions.c.status == "live")
    return Renames(
        {row.old: row.new for row in rows if not row.freed},
        {row.new: row.merged for row in rows if row.merged and row.new},
        tuple(freed),
        (connection.scalar(live) or 0) if freed else 0,
    )


def rename(connection: Connection, old: str, new: str | None, known: Collection[str]) -> None:
    """`new` is a fresh name, another of the `known` intents to merge into, or None to retire."""
    _announce(connection)
    names = read(connection).names
    if old == new or (old in names and names[old] == new):
        return
    if old in names or old not in known:
        raise MissingError(f"there is no intent named {old!r}.")
    if new and new in names and names[new] != old:
        fate = f"now means {names[new]!r}" if names[new] else "was retired"
        raise ConflictError(f"{new!r} {fate}. Free the name first.")
    connection.execute(delete(renames).where(renames.c.old == new, _STANDING))
    connection.execute(update(renames).where(renames.c.new == old).values(new=new))
    merged = time.time() if new in known and new not in names else None
    connection.execute(insert(renames).values(old=old, freed=0, new=new, merged=merged))


def restore(connection: Connection, old: str) -> None:
    """What was given under the name `old` has it again; after a rename, all since as well."""
    _announce(connection)
    former = _standing(connection, old)
    if former.new is None or former.merged:
        connection.execute(delete(renames).where(renames.c.old == old, _STANDING))
    else:
        rename(connection, former.new, old, [former.new])


def free(connection: Connection, old: str, digests: Sequence[str]) -> None:
    """What has the name `old` by now goes on following. What gets it later is another intent."""
    _announce(connection)
    new = _standing(connection, old).new
    moment = max(time.time(), read(connection).since + 0.001)  # replicas' clocks differ
    change = update(renames).where(renames.c.old == old, _STANDING)
    connection.execute(change.values(freed=moment, examples=digests))
    # These two do not say when they were written. The live model stands in for suggestions.
    connection.execute(update(queue).values(suggestions=[]))
    near = update(clusters).where(clusters.c.nearest_intent == old)
    connection.execute(near.values(nearest_intent=new))


def _standing(connection: Connection, old: str) -> Row[Any]:
    former = connection.execute(select(renames).where(renames.c.old == old, _STANDING)).first()
    if former is None:
        raise MissingError(f"{old!r} is not among the former intents.")
    return former


def _announce(connection: Connection) -> None:
    counters.add(connection, "revision")
    counters.add(connection, "requested")
