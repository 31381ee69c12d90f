"""What callers said of a stored turn, and labels that come later by dialogue."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from sayso.bot.store import answers, labels, renames, turns
from sayso.bot.store.renames import Renames
from sayso.dialogue import Outcome, implicit_feedback, read_reply, reads_replies, with_outcomes
from sayso.errors import ConflictError, MissingError
from sayso.parse import Candidate, Parse
from sayso.utterance import Feedback

YesOrNo = Literal["yes", "no"]

_PLAUSIBLE = 0.2


class Receipt(NamedTuple):
    proposed: str | None
    recorded: bool
    """False for a retry, and for whatever else adds nothing."""
    next: Candidate | None = None


def answer(
    connection: Connection,
    name: str,
    said: YesOrNo,
    intents: Collection[str],
    proposed: str | None = None,
    correction: Parse | None = None,
) -> Receipt:
    """Without `proposed`, the answer is to the turn's intent, or to the one named after a no.

    The same answer twice running is a retry, so a second no has to name what it refuses.
    """
    turn, names = turns.find(connection, name), renames.read(connection)
    ranking = _ranking(turn, names)
    earlier = [
        a for a in answers.of_turns(connection, [turn.seq])[turn.seq] if a.channel == "explicit"
    ]
    if proposed is not None:
        proposed = _known(proposed, names, ranking, intents)
    elif not earlier:
        proposed = names.intent_of(turn)
    else:
        last = earlier[-1]
        moved_on = (last.answer, said) == ("no", "yes")
        proposed = names.at(last.time).follow(last.next if moved_on else last.proposed)
    if proposed is None:
        raise ConflictError(
            "no intent stands proposed for this turn. Say which one the caller answered, "
            "under `proposed`."
        )
    noes = (names.at(a.time).follow(a.proposed) for a in earlier if a.answer == "no")
    refused = {proposed, *noes}
    following = None
    if said == "no":
        corrected = correction and correction.intent and correction.intent not in refused
        following = _best(correction.ranking if correction and corrected else ranking, refused)
    given = answers.Answer(turn, Feedback(proposed, said), following and following.intent)
    return Receipt(proposed, answers.record(connection, [given]) > 0, following)


def _ranking(turn: turns.Stored, names: Renames) -> tuple[Candidate, ...]:
    return names.at(turn.time).ranking(turn.parse["ranking"] if turn.parse else ())


def _known(
    proposed: str, names: Renames, ranking: Sequence[Candidate], intents: Collection[str]
) -> str:
    """A yes to a misspelt name would otherwise found an intent."""
    name = names.follow(proposed)
    if name is None or (name not in intents and name not in dict(ranking)):
        raise MissingError(f"`proposed`: there is no intent named {proposed!r}.")
    return name


def _best(ranking: Sequence[Candidate], refused: Collection[str | None]) -> Candidate | None:
    """The best intent not yet refused, with its chance now that the others are out."""
    left = 1 - sum(chance for intent, chance in ranking if intent in refused)
    for intent, chance in ranking:
        if intent not in refused:
            return Candidate(intent, min(chance / max(left, 1e-4), 1))
    return None


def outcome(
    connection: Connection,
    name: str,
    what: Outcome,
    intents: Collection[str],
    proposed: str | None = None,
) -> Receipt:
    """What the caller did after the bot acted on the turn's intent, or on `proposed`."""
    turn, names = turns.find(connection, name), renames.read(connection)
    acted_on = _known(proposed, names, (), intents) if proposed else names.intent_of(turn)
    if acted_on is None:
        return Receipt(None, False)
    given = answers.Answer(turn, implicit_feedback(acted_on, what))
    return Receipt(acted_on, answers.record(connection, [given]) > 0)


def ending(
    connection: Connection, dialogue: str, how: Literal["completed", "hung_up"], language: str
) -> int:
    """Draw implicit answers from a dialogue's course. Returns how many are new."""
    stored, names = turns.of_dialogue(connection, dialogue), renames.read(connection)
    said = answers.of_turns(connection, [turn.seq for turn in stored])
    rows = [
        replace(
            turns.row_of(turn),
            feedback=tuple(Feedback(a.proposed, a.answer, a.channel) for a in said[turn.seq]),
        )
        for turn in stored
    ]
    proposals = [names.intent_of(turn) for turn in stored]
    judged = with_outcomes(rows, proposals, language, ending=how)
    given = [
        answers.Answer(turn, feedback)
        for turn, before, after in zip(stored, rows, judged, strict=True)
        for feedback in after.feedback[len(before.feedback) :]
    ]
    return answers.record(connection, given)


def request_of(
    connection: Connection,
    dialogue: str,
    language: str,
    number: int | None = None,
    intent: str | None = None,
) -> turns.Stored:
    """The turn that a label for a whole dialogue is about: the likeliest, or else the longest."""
    stored = turns.of_dialogue(connection, dialogue)
    if number is not None:
        numbered = [turn for turn in stored if turn.context.get("turn") == number]
        if not numbered:
            raise MissingError(f"the dialogue has no turn that was sent as `turn` {number}.")
        return numbered[0]
    requests = [turn for turn in stored if turn.text.strip() and not _is_reply(turn.text, language)]
    if not requests:
        raise ConflictError("the dialogue has no request to label, only silence and yes or no.")
    labelled, names = (
        labels.of_turns(connection, [t.seq for t in requests]),
        renames.read(connection),
    )

    def fit(turn: turns.Stored) -> tuple[bool, float, int]:
        chance = dict(_ranking(turn, names)).get(names.follow(intent) or "", 0)
        return turn.seq in labelled, chance if chance >= _PLAUSIBLE else 0, len(turn.text)

    return max(requests, key=fit)  # a corrected label goes where the first one went


def _is_reply(text: str, language: str) -> bool:
    if not reads_replies(language):
        return False
    reply = read_reply(text, language)
    return reply.answer != "unclear" and not reply.correction and len(text.split()) <= 4
