"""Rows as plain JSON objects, to and from the typed values. Every reader ends here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.asr import with_heard
from sayso.formats.turn_context import (
    allowed_intents,
    caller_values,
    caller_values_to_row,
    with_context,
)
from sayso.utterance import (
    MAX_NBEST,
    UNKNOWN,
    Feedback,
    Hypothesis,
    Marker,
    Slot,
    SlotFeedback,
    Unknown,
    Utterance,
    as_given,
)

REJECT: Final = "<reject>"
"""Stands for reject in formats that have no null."""
KEYS: Final = (
    *("id", "text", "intent", "slots", "markers", "feedback", "transcript", "nbest"),
    *("state", "dialogue", "turn", "time", "audio", "asr_confidence", "slot_feedback"),
    *("allowed_intents", "caller_values"),
)
HEARD_KEYS: Final = ("nbest", "asr", "audio")
"""What can stand in for `text`."""
_KEYS = frozenset(KEYS)
_SHORT_KEYS = frozenset({"text", "intent", "id"})
_SLOT_KEYS = frozenset(
    {"name", "value", "start", "end", "negated", "confidence", "as_said", "assumed"}
)


def to_utterance(item: str | Mapping[str, Any] | Utterance, place: str | None = None) -> Utterance:
    """Check a text or row and give it its type. A fault is a DataError that names `place`."""
    try:
        if isinstance(item, str):
            return Utterance(checks.text(item, "text"), place=place)
        if isinstance(item, Utterance):
            place = item.place or place
            return _checked(item)
        return _from_row(checks.mapping(item, "a row"), place)
    except DataError as error:
        raise DataError(error.cause, place) from None


def _checked(utterance: Utterance) -> Utterance:
    """Rows made in Python are already typed, so only their limits and spans remain."""
    checks.text(utterance.text, "text")
    if utterance.intent is not UNKNOWN and utterance.intent is not None:
        checks.name(checks.text(utterance.intent, "intent"), "intent")
    checks.probability(utterance.asr_confidence, "asr_confidence")
    if utterance.nbest:
        _check_nbest_size(utterance.nbest)
        for hypothesis in utterance.nbest:
            checks.text(hypothesis.text, "nbest.text")
    if utterance.slots or utterance.markers:
        _check_spans(utterance.text, utterance.slots or (), utterance.markers)
    if utterance.feedback:
        _check_spans(utterance.text, (), utterance.feedback)
    if utterance.slot_feedback:
        _check_spans(utterance.text, utterance.feedback_slots, ())
    if utterance.allowed_intents is not None or utterance.caller_values:
        utterance = with_context(utterance, utterance.allowed_intents, utterance.caller_values)
    if utterance.time is not None:
        time = checks.moment(utterance.time, "time")
        return utterance if time is utterance.time else replace(utterance, time=time)
    return utterance


def _from_row(row: Mapping[str, Any], place: str | None) -> Utterance:
    get = row.get
    text = get("text")
    intent = _intent(get("intent", UNKNOWN))
    identity = checks.identity(get("id"), "id")
    if text is not None and row.keys() <= _SHORT_KEYS:
        return Utterance(checks.text(text, "text"), intent, id=identity, place=place)
    row = with_heard(row)
    get, text = row.get, row.get("text")
    nbest = _nbest(get("nbest"))
    text = _best(nbest, row) if text is None else checks.text(text, "text")
    slots = _slots(get("slots"))
    markers = tuple(map(_marker, checks.listed(get("markers"), "markers")))
    feedback = tuple(map(_feedback, checks.listed(get("feedback"), "feedback")))
    if slots or markers or feedback:
        _check_spans(text, slots or (), (*markers, *feedback))
    transcript, turn = get("transcript"), get("turn")
    return Utterance(
        text,
        intent,
        slots,
        markers,
        feedback=feedback,
        transcript=None if transcript is None else checks.text(transcript, "transcript"),
        nbest=nbest,
        state=checks.optional_name(get("state"), "state"),
        dialogue=checks.identity(get("dialogue"), "dialogue"),
        turn=None if turn is None else checks.count(turn, "turn"),
        time=checks.moment(get("time"), "time"),
        id=identity,
        audio=checks.optional_name(get("audio"), "audio"),
        asr_confidence=checks.probability(get("asr_confidence"), "asr_confidence"),
        slot_feedback=tuple(
            _slot_feedback(item, text)
            for item in checks.listed(get("slot_feedback"), "slot_feedback")
        ),
        allowed_intents=allowed_intents(get("allowed_intents")),
        caller_values=caller_values(get("caller_values")),
        extra=checks.others(row, _KEYS),
        place=place,
    )


def _intent(value: object) -> str | Unknown | None:
    if value is UNKNOWN or value is None:
        return value
    name = checks.optional_name(value, "intent")
    return None if name == REJECT else name or UNKNOWN


def _best(nbest: Sequence[Hypothesis], row: Mapping[str, Any]) -> str:
    """The text of a row that gives none."""
    if nbest and all(hypothesis.score is not None for hypothesis in nbest):
        return max(nbest, key=lambda hypothesis: hypothesis.score or 0.0).text
    if nbest:
        return nbest[0].text
    if row.get("nbest") is not None or row.get("audio"):
        return ""  # The recogniser heard nothing, or has yet to listen.
    keys = ", ".join(repr(key)[:40] for key in list(row)[:12] if key != "text") or "none"
    raise DataError(f"the row has no `text` and no `nbest`. Its other keys: {keys}.")


def _check_nbest_size(nbest: Sequence[object]) -> None:
    if len(nbest) > MAX_NBEST:
        raise DataError(
            f"`nbest` has {len(nbest):,} hypotheses, and the limit is {MAX_NBEST}. Keep the best."
        )


def _nbest(value: object) -> tuple[Hypothesis, ...]:
    items = checks.listed(value, "nbest")
    _check_nbest_size(items)
    return tuple(map(_hypothesis, items))


def _hypothesis(item: object) -> Hypothesis:
    if isinstance(item, str):
        return Hypothesis(checks.text(item, "nbest.text"))
    entry = checks.mapping(item, "an entry of nbest")
    score = entry["score"] if "score" in entry else entry.get("confidence")
    return Hypothesis(
        checks.text(entry.get("text"), "nbest.text"),
        None if score is None else checks.number(score, "nbest.score"),
    )


def _slots(value: object) -> tuple[Slot, ...] | None:
    if value is None:
        return None
    return tuple(map(_slot, checks.listed(value, "slots")))


def _slot(item: object) -> Slot:
    entry = checks.mapping(item, "an entry of slots")
    value, start, end = entry.get("value"), entry.get("start"), entry.get("end")
    if value is not None and not isinstance(value, str | int | float | Mapping):
        raise checks.wrong("slots.value", "a string, number, boolean or object", value)
    return Slot(
        checks.name(entry.get("name"), "slots.name"),
        None if value is None else checks.plain(value, "slots.value"),
        None if start is None else checks.count(start, "slots.start"),
        None if end is None else checks.count(end, "slots.end"),
        checks.flag(entry.get("negated"), "slots.negated"),
        checks.probability(entry.get("confidence"), "slots.confidence"),
        checks.flag(entry.get("as_said"), "slots.as_said"),
        checks.others(entry, _SLOT_KEYS),
        assumed=_strings(entry.get("assumed"), "slots.assumed"),
    )


def _marker(item: object) -> Marker:
    entry = checks.mapping(item, "an entry of markers")
    return Marker(
        checks.name(entry.get("name"), "markers.name"),
        checks.count(entry.get("start"), "markers.start"),
        checks.count(entry.get("end"), "markers.end"),
    )


def _check_spans(text: str, slots: Sequence[Slot], others: Sequence[Marker | Feedback]) -> None:
    items: list[Slot | Marker | Feedback] = [*slots, *others]
    for item in items:
        start, end = item.start, item.end
        if start is None and end is None:
            continue
        if start is None or end is None:
            raise DataError(f"{_called(item)} needs both `start` and `end`, or neither.")
        if not 0 <= start < end <= len(text):
            raise DataError(
                f"{_called(item)} is empty or out of range: the text has {len(text)} characters. "
                "Offsets count characters from 0, and `end` is exclusive."
            )


def _called(item: Slot | Marker | Feedback) -> str:
    name = item.proposed if isinstance(item, Feedback) else item.name
    return f"{type(item).__name__.lower()} `{name}` ({item.start} to {item.end})"


def _feedback(item: object) -> Feedback:
    entry = checks.mapping(item, "an entry of feedback")
    answer, channel = entry.get("answer"), entry.get("channel") or "explicit"
    if answer not in ("yes", "no"):
        raise checks.wrong("feedback.answer", '"yes" or "no"', answer)
    if channel not in ("explicit", "implicit"):
        raise checks.wrong("feedback.channel", '"explicit" or "implicit"', channel)
    probability = checks.probability(entry.get("probability"), "feedback.probability")
    if probability == 0:
        raise checks.wrong("feedback.probability", "above 0, as the proposal was made", 0)
    return Feedback(
        checks.name(entry.get("proposed"), "feedback.proposed"),
        "yes" if answer == "yes" else "no",
        "explicit" if channel == "explicit" else "implicit",
        probability,
        None if entry.get("start") is None else checks.count(entry["start"], "feedback.start"),
        None if entry.get("end") is None else checks.count(entry["end"], "feedback.end"),
    )


def _slot_feedback(item: object, text: str) -> SlotFeedback:
    entry = checks.mapping(item, "an entry of slot_feedback")
    answer = entry.get("answer")
    if answer not in ("yes", "no", "given"):
        raise checks.wrong("slot_feedback.answer", '"yes", "no" or "given"', answer)
    slots = tuple(map(_slot, checks.listed(entry.get("slots"), "slot_feedback.slots")))
    _check_spans(text, slots, ())
    return SlotFeedback(slots, answer)


def _known(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def slot_to_row(slot: Slot) -> dict[str, Any]:
    row = {
        "name": slot.name,
        "value": slot.value,
        **_known(start=slot.start, end=slot.end),
        "negated": slot.negated,
        **_known(confidence=slot.confidence, as_said=slot.as_said or None),
        **_known(assumed=list(slot.assumed) or None),
    }
    return row | {key: value for key, value in slot.extra.items() if key not in _SLOT_KEYS}


def to_row(utterance: Utterance) -> dict[str, Any]:
    """The inverse of `to_utterance`. What is unknown is left out."""
    row = _known(id=as_given(utterance.id), text=utterance.text)
    allowed = utterance.allowed_intents
    if utterance.labelled:
        row["intent"] = utterance.intent
    row |= _known(
        slots=None if utterance.slots is None else [slot_to_row(s) for s in utterance.slots],
        markers=[_known(name=m.name, start=m.start, end=m.end) for m in utterance.markers] or None,
        feedback=[_feedback_to_row(feedback) for feedback in utterance.feedback] or None,
        slot_feedback=list(map(_slot_feedback_to_row, utterance.slot_feedback)) or None,
        transcript=utterance.transcript,
        nbest=[_known(text=h.text, score=h.score) for h in utterance.nbest] or None,
        state=utterance.state,
        dialogue=as_given(utterance.dialogue),
        turn=utterance.turn,
        time=utterance.time and utterance.time.isoformat(),
        audio=utterance.audio,
        asr_confidence=utterance.asr_confidence,
        allowed_intents=None if allowed is None else list(allowed),
        caller_values=caller_values_to_row(utterance.caller_values) or None,
    )
    # An extra key must never pose as a label.
    return row | {key: value for key, value in utterance.extra.items() if key not in _KEYS}


def _feedback_to_row(feedback: Feedback) -> dict[str, Any]:
    return _known(
        proposed=feedback.proposed,
        answer=feedback.answer,
        channel=feedback.channel,
        probability=feedback.probability,
        start=feedback.start,
        end=feedback.end,
    )


def _slot_feedback_to_row(feedback: SlotFeedback) -> dict[str, Any]:
    return {"slots": list(map(slot_to_row, feedback.slots)), "answer": feedback.answer}


def concept_to_row(concept: Concept) -> dict[str, Any]:
    return _known(
        name=concept.name,
        values={value: list(synonyms) for value, synonyms in concept.values.items()} or None,
        closed=concept.closed or None,
        patterns=list(concept.patterns) or None,
        type=concept.type,
        slots=list(concept.slots) or None,
        intents={slot: list(names) for slot, names in concept.intents.items()} or None,
        hours=concept.hours and list(concept.hours),
        direction=concept.direction,
    )


def to_concept(row: Mapping[str, Any], place: str | None = None) -> Concept:
    """The inverse of `concept_to_row`."""
    with checks.at(place):
        get = checks.mapping(row, "concept").get
        hours: Any = tuple(checks.listed(get("hours"), "concept.hours"))
        return Concept(
            checks.name(get("name"), "concept.name"),
            {
                checks.text(value, "concept.values"): _strings(synonyms, "concept.values")
                for value, synonyms in checks.mapping(get("values") or {}, "concept.values").items()
            },
            checks.flag(get("closed"), "concept.closed"),
            tuple(map(checks.pattern, _strings(get("patterns"), "concept.patterns"))),
            checks.optional_name(get("type"), "concept.type"),
            _strings(get("slots"), "concept.slots"),
            {
                checks.text(slot, "concept.intents"): _strings(names, "concept.intents")
                for slot, names in checks.mapping(get("intents") or {}, "concept.intents").items()
            },
            hours=hours or None,
            direction=checks.optional_name(get("direction"), "concept.direction"),
        )


def _strings(value: object, key: str) -> tuple[str, ...]:
    return tuple(checks.text(item, key) for item in checks.listed(value, key))
