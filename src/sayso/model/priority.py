"""Raises a priority intent wherever in a turn it is plausible, and puts it first.

Its examples are often so unlike each other that the classifiers give it whatever fits no intent.
Where it is not plausible, such a guess is dropped.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple

from sayso.compiled import Array
from sayso.dialogue.acts import find_act
from sayso.features.tokens import Token, tokenize
from sayso.intents.priority import PriorityDetector
from sayso.labels import intents_in
from sayso.lang import language_of
from sayso.lang.emergencies import Emergencies
from sayso.model.allowed import restrict
from sayso.model.inputs import Checked, as_batch, as_rows
from sayso.model.parses import Parses
from sayso.model.reordering import requests_of, set_requests
from sayso.parse import Parse, Request
from sayso.utterance import Utterance
from sayso.values.negation import PAUSE, compile_cues, find_cues

if TYPE_CHECKING:
    from sayso.model.pipeline import Pipeline

_LONGEST_CLAUSE = 16
_DOUBT = 0.15
"""Words need this much more of a score if the classifiers are sure of another intent, and this
much less if they are sure of this one."""
_SUREST = 0.8
"""The detector's scores are not calibrated, so they never give a higher confidence."""


class _Clause(NamedTuple):
    start: int
    end: int


def raise_priority(pipeline: Pipeline, items: Checked, parses: Parses) -> Parses:
    if (detector := pipeline.priority) is None or not items:
        return parses
    rows = as_rows(items)
    spans = [_spans(row.text, pipeline.language) for row in rows]
    texts = [
        row.text[start:end] for row, own in zip(rows, spans, strict=True) for start, end in own
    ]
    scores = detector.scores(as_batch(texts, pipeline.language), pipeline.encoder)
    for index, first in enumerate(accumulate(map(len, spans[:-1]), initial=0)):
        row, own, parse = rows[index], spans[index], parses[index]
        own_scores, asked = scores[first : first + len(own)], requests_of(parse, *own[0])
        if parse.act not in (None, "agent", *pipeline.act_intents):
            said = find_act(row.text, pipeline.language)
            own_scores = own_scores * (not (said and said.alone))  # "Goodbye" is only that.
        found = _alarms(pipeline, detector, row, own, own_scores, parse)
        if not found and (guessed := _guessed(detector, own_scores, asked)):
            restrict(pipeline, row, parses, index, ({*parses.names} - guessed).__contains__)
            continue
        requests = _with_the_rest(pipeline, row, own, found, asked)
        requests.sort(key=lambda request: not _is_urgent(request, detector))
        if requests != asked:
            set_requests(parses, index, requests, len(row.text))
    return replace(parses)


def _is_urgent(request: Request, detector: PriorityDetector) -> bool:
    return any(intent in detector.intents for intent in intents_in(request.intent))


def _guessed(detector: PriorityDetector, scores: Array, asked: list[Request]) -> set[str]:
    """The turn's priority intents, if none of them is plausible."""
    margins = dict(zip(detector.intents, scores.max(axis=0) - detector.levels, strict=True))
    urgent = [request for request in asked if _is_urgent(request, detector)]
    plausible = (
        request.confidence > _SUREST
        or margins.get(request.intent, 0) >= -_DOUBT * request.confidence
        for request in urgent
    )
    return set() if any(plausible) else {request.intent for request in urgent}


def _alarms(
    pipeline: Pipeline,
    detector: PriorityDetector,
    row: Utterance,
    spans: Sequence[_Clause],
    scores: Array,
    whole: Parse,
) -> list[Request]:
    """The plausible priority intents that the parse of the `whole` turn lacks, likeliest first."""
    given = {name for asked in requests_of(whole, 0, 0) for name in intents_in(asked.intent)}
    found = []
    for intent, column, level in zip(detector.intents, scores.T, detector.levels, strict=True):
        if intent in given or column.max() < level:
            continue
        # A clause of its own is looked at first, as that leaves the others to be served.
        order = sorted(range(len(spans)), key=lambda at: (at == 0, -column[at]))
        for at in (at for at in order if column[at] >= level):
            if at == 0 and intent in whole.declined:
                break
            part = _only(row, [spans[at]]) if at else row
            parse = pipeline.understand([part])[0] if at else whole
            rival = parse.confidence if parse.intent not in (None, intent) else 0
            if intent in parse.declined or column[at] < level + _DOUBT * rival:
                continue
            chance = max(dict(parse.ranking).get(intent, 0), min(float(column[at]), _SUREST))
            sure = parse.intent == intent and intent not in whole.declined
            decision = parse.decision if sure else "confirm"
            (slots,) = pipeline.slots([part], [intent])
            found.append(Request(intent, chance, decision, *spans[at], slots))
            break
    return sorted(found, key=lambda request: -request.confidence)


def _with_the_rest(
    pipeline: Pipeline,
    row: Utterance,
    spans: Sequence[_Clause],
    alarms: list[Request],
    asked: list[Request],
) -> list[Request]:
    """The `alarms`, and what the turn asks for in its other words."""
    if not alarms:
        return list(asked)
    taken = {_Clause(alarm.start, alarm.end) for alarm in alarms}
    if spans[0] in taken:  # Then a single request was another reading of the same words.
        urgent = any(request.intent in pipeline.priority_intents for request in asked)
        return alarms + asked * (len(asked) > 1 or urgent)
    rest = [span for span in spans[1:] if span not in taken]
    others = []
    if rest:
        others = requests_of(
            pipeline.understand([_only(row, rest)])[0], rest[0].start, rest[-1].end
        )
    others += [request for request in asked if request.intent in pipeline.priority_intents]
    if not others:  # The other words may still answer the bot's question.
        (slots,) = pipeline.slots([row], [alarms[0].intent])
        return [replace(alarms[0], slots=slots), *alarms[1:]]
    requests: dict[object, Request] = {}
    for request in chain(alarms, others):
        once = request.intent in pipeline.priority_intents
        requests.setdefault(request.intent if once else (request.intent, request.start), request)
    return list(requests.values())


def _only(row: Utterance, spans: Sequence[_Clause]) -> Utterance:
    """The row with spaces for its other words, so that offsets stay as they are."""
    text = ""
    for start, end in spans:
        between = row.text[len(text) : start]
        text += between if text and len(between.split()) < 3 else " " * len(between)
        text += row.text[start:end]
    return replace(row, text=text, nbest=())


def _spans(text: str, language: str) -> list[_Clause]:
    """The whole text, and then its clauses if it has several."""
    clauses = [_Clause(words[0].start, words[-1].end) for words in _clauses(text, language)]
    return [_Clause(0, len(text)), *(clauses if len(clauses) > 1 else ())]


def _clauses(text: str, language: str) -> Iterator[list[Token]]:
    tokens = tokenize(text, language)
    breaks = {
        first: last for _, first, last in find_cues(_breaks(language), [t.word for t in tokens])
    }
    clause: list[Token] = []
    resume = 0
    for at, token in enumerate(tokens):
        paused = clause and PAUSE.search(text, clause[-1].end, token.start)
        if clause and (paused or at in breaks or len(clause) == _LONGEST_CLAUSE):
            yield clause
            clause = []
        if at >= (resume := breaks.get(at, resume)):
            clause.append(token)
    if clause:
        yield clause


@cache
def _breaks(language: str) -> re.Pattern[str]:
    return compile_cues(breaks=(language_of(language).get(Emergencies) or Emergencies()).breaks)
