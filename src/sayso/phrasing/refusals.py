"""A caller who rules a request out: "don't cancel my line", "I have not lost my phone"."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sayso.phrasing.parts import Part, Standing, completed, negation_cues, phrasing_cues
from sayso.phrasing.usage import Usage, head_of, undoes
from sayso.values.negation import PAUSE, Denial, find_denials

type UsageOf = Callable[[str], Usage]

_MOST_READ, _LONGEST_SUBJECT = 4, 3
_USUALLY_STATED = 0.15
_NEAR = 3


class _Verdict(NamedTuple):
    declined: str | None = None
    sure: bool = True
    removes: bool = False
    """The denial's words are no part of the request."""


def after_refusals(turn: Part, usage_of: UsageOf) -> Standing:
    """The turn less the requests that it rules out."""
    denials = find_denials(turn.text, turn.tokens, turn.language)
    refusals = [denial for denial in denials if denial.kind == "refuses"]
    declined, removed, sure = list[str](), [], len(refusals) <= _MOST_READ
    # The rest is read without any refusal, or each of two would pass for the other's request.
    others = [_stretch(turn, denial) for denial in refusals]
    for denial in refusals[:_MOST_READ] + [d for d in denials if d.kind != "refuses"][:_MOST_READ]:
        stretch = _stretch(turn, denial)
        judge = _refusal if denial.kind == "refuses" else _negation
        verdict = judge(turn, denial, turn.without([stretch, *others]).trimmed(), usage_of)
        sure &= verdict.sure
        declined += filter(None, [verdict.declined])
        if verdict.removes:
            removed.append((stretch, denial))
    if removed:
        rest = turn.without(stretch for stretch, _ in removed).trimmed()
        last = removed[-1][1]
        rest = completed(rest, _affirmed(turn, last), declined)
        if not rest.guess.intent and (undone := _undone(turn, last, usage_of)):
            return Standing(undone, tuple(declined), sure=False)
        turn = rest
    return Standing(turn, tuple(declined), sure)


def _refusal(turn: Part, denial: Denial, rest: Part, usage_of: UsageOf) -> _Verdict:
    whole, scope = turn.guess.intent, _affirmed(turn, denial)
    head = head_of(denial, turn.tokens, turn.language)
    if whole and head in usage_of(whole).refused:
        return _Verdict()
    asked = rest.guess.likely if rest.substance else None
    if not head:  # "please don't" is about something said before
        return _Verdict(sure=not asked or (usage_of(asked).undoes and _refuses_thing(turn, denial)))
    of_thing = _refuses_thing(turn, denial)

    def follows(intent: str) -> bool:
        """Whether not wanting this is a reason for the intent, as it is for a cancellation."""
        usage = usage_of(intent)
        return head in usage.refused or (usage.undoes and not undoes(scope.words, turn.language))

    # A bare verb is hard to classify, but the examples that use it tell what it means.
    near = [
        intent for intent in list(scope.guess.chances)[:_NEAR] if head in usage_of(intent).words
    ]
    clearly = scope.guess.likely or next(iter(near), None)
    refused = clearly or scope.guess.intent
    if refused and follows(refused):
        refused = clearly = None
    if asked and asked == refused:  # "book a table, but don't book it for Monday"
        return _Verdict(sure=of_thing, removes=whole != asked)
    if asked:
        # What follows a refusal may be a question about it, and not a request in its place.
        sure = rest.substance > 1 and (of_thing or rest.span[0] < scope.span[0])
        return _Verdict(clearly, sure, removes=bool(clearly) or whole != asked)
    if whole and rest.substance > 1 and rest.guess.best == whole:
        return _Verdict(sure=False)
    if whole is None or whole == refused:
        return _Verdict(refused, sure=False, removes=bool(refused))
    usage = usage_of(whole)
    if follows(whole) and of_thing:
        return _Verdict(sure=bool(usage.refused))
    # A rule that fires only with the negation was written for it.
    by_rule = turn.guess.chance == 1 or not usage.wordings
    if by_rule or follows(whole) or (usage.refused and not clearly):
        return _Verdict(clearly, sure=by_rule, removes=bool(clearly) and not by_rule)
    return _Verdict(refused or whole, sure=False, removes=True)


def _negation(turn: Part, denial: Denial, rest: Part, usage_of: UsageOf) -> _Verdict:
    if not (head := head_of(denial, turn.tokens, turn.language)):
        return _Verdict()
    if denial.kind == "contrasts" and rest.substance and rest.guess.likely:
        other = _affirmed(turn, denial).guess.likely
        usage = usage_of(other) if other and other != rest.guess.intent else None
        if usage and not usage.complains and head in usage.words and head not in usage.negated:
            return _Verdict(other, removes=True)
    if (whole := turn.guess.intent) is None:
        return _Verdict()
    usage = usage_of(whole)
    if head in usage.negated or usage.complains:
        return _Verdict()
    if head not in usage.stated:  # "I can't make my appointment" is no wish to make one
        return _Verdict(sure=bool(usage.negated) or head not in usage.words)
    if usage.stated[head] < _USUALLY_STATED or (rest.substance and rest.guess.likely == whole):
        return _Verdict(sure=False)
    return _Verdict(whole, removes=True)


def _refuses_thing(turn: Part, denial: Denial) -> bool:
    """As opposed to an action."""
    opening = _affirmed(turn, denial).words[:1]
    return not negation_cues(turn.language).determiners.isdisjoint(opening)


def _undone(turn: Part, denial: Denial, usage_of: UsageOf) -> Part | None:
    """ "I don't need my booking" may mean "cancel my booking", if the model has such an intent."""
    cues, scope = negation_cues(turn.language), _affirmed(turn, denial)
    if denial.kind != "refuses" or cues.definite.isdisjoint(scope.words[:1]):
        return None
    undone = replace(turn, meant=f"{cues.undo} {scope.said}")
    usage = usage_of(undone.guess.likely) if undone.guess.likely else None
    head = head_of(denial, turn.tokens, turn.language)
    fits = usage and usage.undoes and head in usage.words
    return undone if fits and not undoes(scope.words, turn.language) else None


def _affirmed(turn: Part, denial: Denial) -> Part:
    scope, negators = turn[denial.scope], negation_cues(turn.language).negators
    return scope.without((one.start, one.end) for one in scope.tokens if one.word in negators)


def _stretch(turn: Part, denial: Denial) -> tuple[int, int]:
    """With its subject: "I" before a refusal, "my card" before "wasn't stolen"."""
    first, determiners = denial.first, negation_cues(turn.language).determiners
    if denial.kind == "negates":
        near = range(max(first - _LONGEST_SUBJECT, 0), first)
        first = max((at for at in near if turn.words[at] in determiners), default=first)
    while first and turn.words[first - 1] in phrasing_cues(turn.language).dangles:
        if PAUSE.search(turn.text, turn.tokens[first - 1].end, turn.tokens[first].start):
            break
        first -= 1
    return turn.tokens[first].start, turn.tokens[max(denial.last - 1, denial.first)].end
