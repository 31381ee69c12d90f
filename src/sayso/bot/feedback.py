"""What callers said of a stored turn, and labels that come later by dialogue."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from sayso.bot.live import Replica
from sayso.bot.store import answers, labels, renames, turns
from sayso.bot.store.renames import Renames
from sayso.dialogue import (
    Outcome,
    Reply,
    implicit_feedback,
    read_reply,
    reads_replies,
    with_outcomes,
)
from sayso.errors import ConflictError, MissingError, OptionError
from sayso.formats import checks
from sayso.formats.rows import to_utterance
from sayso.parse import Candidate, Parse
from sayso.utterance import Feedback

YesOrNo = Literal["yes", "no"]

_PLAUSIBLE = 0.2


class Receipt(NamedTuple):
    answer: Literal["yes", "no", "unclear"]
    proposed: str | None
    recorded: bool
    """False for a retry, and for whatever else adds nothing."""
    next: Candidate | None = None
    """After a no, the intent to offer next."""
    correction: Parse | None = None
    """What followed a spoken no, parsed."""


def give(
    replica: Replica,
    name: str,
    said: YesOrNo | None,
    text: str | None,
    did: Outcome | None,
    proposed: str | None,
) -> Receipt:
    """One of `said`, `text` (a spoken reply) and `did`."""
    if [said, text, did].count(None) != 2:
        raise OptionError("give just one of `answer`, `text` and `outcome`.")
    bot, live = replica.bot, replica.answering()
    if did:
        with bot.store.writing() as connection:
            return outcome(connection, name, did, live.intents, proposed)
    reply = Reply(said) if said else read_reply(checks.text(text, "text"), bot.language)
    correction = None
    if reply.correction:
        correction = live.decide([to_utterance(reply.correction)], [None])[0].unasked
    with bot.store.writing() as connection:
        if reply.answer == "unclear":
            turns.find(connection, name)
            return Receipt("unclear", proposed, False, correction=correction)
        receipt = answer(connection, name, reply.answer, live.intents, proposed, correction)
    replica.take_in_answer()
    return receipt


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
    parse = _parse(turn, names)
    refused = {proposed, *noes, *parse.declined, *(correction.declined if correction else ())}
    further = {request.intent for request in parse.also} - {parse.intent}
    following = None
    if said == "no" and correction and correction.intent and correction.intent not in refused:
        following = _best(correction.ranking, refused)
    elif said == "no" and proposed not in further:  # the ranking is the first request's
        following = _best(ranking, refused | further)
    given = answers.CallerAnswer(turn, Feedback(proposed, said), following and following.intent)
    return Receipt(said, proposed, answers.record(connection, [given]) > 0, following, correction)


def _parse(turn: turns.Stored, names: Renames) -> Parse:
    return names.at(turn.time).parse(turns.parse_of(turn) or Parse(None, 0, "reject", ()))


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
    implied = implicit_feedback(acted_on or "", what)
    if acted_on is None:
        return Receipt(implied.answer, None, False)
    recorded = answers.record(connection, [answers.CallerAnswer(turn, implied)]) > 0
    return Receipt(implied.answer, acted_on, recorded)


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
    proposals = [None if _is_aside(turn) else names.intent_of(turn) for turn in stored]
    judged = with_outcomes(rows, proposals, language, ending=how)
    given = [
        answers.CallerAnswer(turn, feedback)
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
    spoken = (turn for turn in stored if turn.text.strip() and not _is_aside(turn))
    requests = [turn for turn in spoken if not _is_reply(turn.text, language)]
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


def _is_aside(turn: turns.Stored) -> bool:
    """Such as "hold on", which makes no request whatever intent it resembles."""
    act = (turn.parse or {}).get("act")
    return act in ("wait", "repeat", "answer") and turn.decision != "accept"


def _is_reply(text: str, language: str) -> bool:
    if not reads_replies(language):
        return False
    reply = read_reply(text, language)
    return reply.answer != "unclear" and not reply.correction and len(text.split()) <= 4
