"""What a caller's next move says of the bot's understanding, when nobody asked outright."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from sayso.errors import OptionError
from sayso.features.tokens import tokenize
from sayso.lang import language_of
from sayso.lang.replies import ReplyPhrases
from sayso.utterance import Feedback, Utterance
from sayso.values.replies import read_reply

type Outcome = Literal["completed", "hung_up", "went_back", "repeated"]

_ANSWERS: dict[Outcome, Literal["yes", "no"]] = {
    "completed": "yes",
    "hung_up": "no",
    "went_back": "no",
    "repeated": "no",
}
_SHARED_WORDS = 0.85  # of both turns' words; one changed word in six is another request
_PATIENCE = 3  # turns within which a repeat is looked for


def implicit_feedback(proposed: str, outcome: Outcome) -> Feedback:
    """The answer that `outcome` implies to the intent that the bot acted on."""
    if outcome not in _ANSWERS:
        raise OptionError(
            f"there is no outcome named {outcome!r}. Use one of: {', '.join(_ANSWERS)}."
        )
    return Feedback(proposed, _ANSWERS[outcome], "implicit")


def is_repeat(earlier: str, later: str, language: str) -> bool:
    """Whether `later` makes the same request in much the same words. A yes or no never does."""
    first, second = _request(earlier, language), _request(later, language)
    return bool(first) and 2 * len(first & second) >= _SHARED_WORDS * (len(first) + len(second))


def with_outcomes(
    turns: Sequence[Utterance],
    proposals: Sequence[str | None],
    language: str,
    *,
    ending: Literal["completed", "hung_up"] | None = None,
    went_back: Collection[int] = (),
) -> list[Utterance]:
    """One dialogue's turns, in order, with the implicit feedback that its course gives.

    `proposals` has the intent that the bot acted on at each turn, or None. `went_back` has the
    indexes in `turns` whose result the caller backed out of. Repeats are found from the words.
    A proposal that already has an answer keeps it, and gets no other.
    """
    _check(len(turns), len(proposals), ending, went_back)
    rows = list(turns)
    last = max((index for index, proposed in enumerate(proposals) if proposed), default=None)
    # From the end, since a repeat is judged by what became of it.
    for index, proposed in reversed(list(enumerate(proposals))):
        if proposed is None or _answer(rows[index], proposed):
            continue
        repeat = _repeat_of(index, turns, proposals, language)
        outcome: Outcome | None = ending if ending == "completed" or index == last else None
        if index in went_back:
            outcome = "went_back"
        elif repeat is not None:
            # "Next", "next": the same words with the same result, and the caller was content.
            content = _answer(rows[repeat], proposed) == "yes"
            outcome = outcome if content else "repeated"
        if outcome:
            feedback = (*rows[index].feedback, implicit_feedback(proposed, outcome))
            rows[index] = replace(rows[index], feedback=feedback)
    return rows


def _check(turns: int, proposals: int, ending: str | None, went_back: Collection[int]) -> None:
    if turns != proposals:
        raise OptionError(
            f"there are {turns} turns and {proposals} proposals. "
            "Give one proposal per turn, with None where the bot made none."
        )
    if ending not in ("completed", "hung_up", None):
        raise OptionError(f'a dialogue cannot end as {ending!r}. Use "completed" or "hung_up".')
    if stray := [index for index in went_back if index not in range(turns)]:
        raise OptionError(f"went_back has {stray[0]!r}. Give indexes from 0 to {turns - 1}.")


def _answer(row: Utterance, proposed: str) -> str | None:
    latest_first = reversed(row.feedback)
    return next((given.answer for given in latest_first if given.proposed == proposed), None)


def _repeat_of(
    index: int, turns: Sequence[Utterance], proposals: Sequence[str | None], language: str
) -> int | None:
    """The turn that says this one again, before any other request was acted on."""
    for later in range(index + 1, min(index + 1 + _PATIENCE, len(turns))):
        if is_repeat(turns[index].text, turns[later].text, language):
            return later
        if proposals[later] and _request(turns[later].text, language):
            break
    return None


def _request(text: str, language: str) -> set[str]:
    """The words that carry the request, without plural endings."""
    if (phrases := language_of(language).get(ReplyPhrases)) is None:
        return set()  # A request cannot be told from a yes, so no turn counts as a repeat.
    reply = read_reply(text, language)
    if reply.answer != "unclear":
        text = reply.correction or ""
    words = {token.word for token in tokenize(text, language)} - phrases.carriers
    return {word.removesuffix(phrases.plural_ending) for word in words}
