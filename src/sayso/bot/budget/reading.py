"""Reads the budget's evidence from the store: a bounded number of the newest turns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from sayso.bot.budget.judged_turns import JudgedTurn, sentence_of
from sayso.bot.budget.policy import log_odds
from sayso.bot.store import answers, labels, tables, turns
from sayso.bot.store.renames import Renames
from sayso.bot.store.turns import Basis
from sayso.labels import same_label
from sayso.utterance import Feedback

_ANSWERED, _AUDITED, RECENT = 3000, 500, 1000
_FEWEST_RECENT = 200
_CONFIDENT = 0.9


class RecentTurn(NamedTuple):
    time: float
    decision: str
    basis: Basis
    answered: bool


class Sample(NamedTuple):
    """Each list is oldest first."""

    votes: list[JudgedTurn]
    traffic: list[JudgedTurn]
    recent: list[RecentTurn]


def read(connection: Connection, names: Renames) -> Sample:
    """Implicit answers are left out: callers hang up on a right proposal far too often for them to
    show an error of a few percent, and many lines report only the bad outcomes."""
    seq = tables.turns.c.seq
    asked = select(tables.answers.c.turn).distinct().join(tables.turns)
    asked = asked.where(
        tables.answers.c.channel == "explicit", tables.turns.c.decision == "confirm"
    )
    audited = select(tables.labels.c.turn).where(tables.labels.c.audit)
    latest = set(connection.scalars(select(seq).order_by(seq.desc()).limit(RECENT)))
    seqs = sorted(
        latest.union(
            connection.scalars(asked.order_by(tables.answers.c.turn.desc()).limit(_ANSWERED)),
            connection.scalars(audited.order_by(tables.labels.c.turn.desc()).limit(_AUDITED)),
        )
    )
    said, labelled = answers.of_turns(connection, seqs), labels.of_turns(connection, seqs)
    undone = select(tables.versions.c.number).where(tables.versions.c.status == "rolled back")
    rolled_back = set(connection.scalars(undone))
    sample, older = Sample([], [], []), []
    for turn in turns.at(connection, seqs):
        if turn.parse is None:
            continue
        basis, label = turns.basis_of(turn), labelled.get(turn.seq)
        explicit = [answer for answer in said[turn.seq] if answer.channel == "explicit"]
        if turn.seq in latest:
            sample.recent.append(RecentTurn(turn.time, turn.decision, basis, bool(explicit)))
        seen = _observe(turn, basis, explicit, label, names)
        if seen is None or turn.version in rolled_back:
            continue
        # Other labels are of turns that somebody chose, perhaps for being wrong.
        voted = (seen.asked and explicit and seen.right is not None) or (label and label.audit)
        # Confident turns that may not be accepted are always asked, and are more often wrong.
        # Their answers would swamp the few that are drawn from those that the threshold is for.
        if voted and (basis.trusted or basis.chance < _CONFIDENT):
            sample.votes.append(seen)
        if basis.trusted and basis.answers is not False:
            if turn.seq in latest:
                sample.traffic.append(seen)
            elif seen.asked:
                older.append(seen._replace(turns=1 / seen.probability))
    # After an import, or beside a busier client that never answers, few recent turns are of use.
    if (missing := _FEWEST_RECENT - len(sample.traffic)) > 0:
        sample.traffic[:0] = older[-missing:]
    return sample


def _observe(
    turn: turns.Stored,
    basis: Basis,
    explicit: Sequence[Row[Any]],
    label: Row[Any] | None,
    names: Renames,
) -> JudgedTurn | None:
    ranking = turn.parse["ranking"]
    if not ranking or not (intent := names.at(turn.time).follow(ranking[0][0])):
        return None
    right = None
    for answer in explicit:
        given = names.at(answer.time).feedback(
            Feedback(answer.proposed, answer.answer), answer.time
        )
        if given and given.proposed == intent:
            right = given.answer == "yes"
    # A label shows whether a request was missed, too. An answer is only about what was proposed.
    found = names.label_of(turn) or intent
    meant = same_label(names.intent_of(label), found) if label else right
    return JudgedTurn(
        turn.version,
        intent,
        log_odds(basis.chance),
        sentence_of(turn.text),
        turn.dialogue or turn.seq,
        acceptable=basis.unasked == "accept",
        probability=basis.probability,
        asked=turn.decision == "confirm" and basis.answers is not False,
        right=meant,
        labelled=label is not None,
        mistaken=not right if label and label.audit and meant and right is not None else None,
    )
