"""Fills a request's slots from what the caller says, and tells the bot what that teaches."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any, Literal

from sayso.dialogue.state import HeldValue, OpenRequest
from sayso.dialogue.understanding import Understanding
from sayso.dialogue.wording import ValueWording
from sayso.features import name_as_words, tokenize
from sayso.lang import language_of
from sayso.lang.slots import SlotWords
from sayso.utterance import Slot, SlotFeedback, Utterance
from sayso.values import find_spoken, read_spoken

_UNASKED = 0.5
"""The confidence that a value needs if nobody asked for it."""
_GUESSED, _UNAMBIGUOUS = 0.7, 0.85
_UNNAMED = ("number", "ordinal", "year", "digits", "code", "yes_no")
"""Types whose values do not show which slot they are for."""
_OF_TIME = ("date", "time", "datetime")
_LONGEST_VALUE = 300  # characters
_HALF_DAY = 12 * 60  # minutes


@dataclass(frozen=True)
class Form:
    """The slots of one request. `questions` has those that it needs."""

    request: OpenRequest
    questions: Mapping[str, str]
    understanding: Understanding
    wording: ValueWording
    language: str
    today: date

    def missing(self) -> str | None:
        return next((name for name in self.questions if name not in self.request.values), None)

    def filled(self) -> dict[str, Any]:
        return {name: self.request.values[name].value for name in self.questions}

    def type_of(self, name: str) -> str | None:
        concept = self.understanding.concept_of(name, self.request.intent)
        return concept.type if concept else None

    def is_described(self, name: str) -> bool:
        """If no concept describes a slot, it takes whatever is said."""
        return self.understanding.concept_of(name, self.request.intent) is not None

    # Saying

    def said(self, name: str, value: Any) -> str:
        return self.wording.value(value, self.type_of(name), self.today)

    def words(self) -> dict[str, str]:
        return {name: self.said(name, value) for name, value in self.request.slots().items()}

    def summary(self) -> str:
        """The values so far, each with its slot's name if it would not be clear without."""
        known = self.request.slots()
        values = {name: known[name] for name in self.questions or known if name in known}
        concepts = [self.understanding.concept_of(name, self.request.intent) for name in values]
        parts: list[str] = []
        before = None
        for (name, value), concept in zip(values.items(), concepts, strict=True):
            type, said = concept and concept.type, self.said(name, value)
            if type in _UNNAMED or (concept and concepts.count(concept) > 1):
                said, type = f"{name_as_words(name)} {said}", None
            if (before, type) == ("date", "time"):
                said = self.wording.words.day_and_time.format(parts.pop(), said)
            parts.append(said)
            before = type
        return self.wording.listed(parts)

    # Hearing

    def asking(self, row: Utterance, names: Collection[str]) -> Utterance:
        """The row, as an answer to a question for these slots."""
        return replace(row, state=f"request({','.join(names)})")

    def keyed(self, name: str, keys: str) -> str:
        """The keys as words: 1630 is a time as 16:30 is."""
        is_clock = self.type_of(name) == "time" and len(keys) in (3, 4)
        return f"{keys[:-2]}:{keys[-2:]}" if is_clock else keys

    def read(self, row: Utterance) -> list[Slot]:
        found = self.understanding.slots(row, self.request.intent) if self.questions else ()
        slots = [self._nearest(slot) for slot in found if slot.name in self.questions]
        return [slot for slot in slots if not self._is_stray(slot, slots, row)]

    def vague(self, row: Utterance) -> list[Slot]:
        """Periods such as "in the morning", which try to answer. They have no slot's name."""
        if not any(self.type_of(name) in _OF_TIME for name in self.questions):
            return []
        tokens = tokenize(row.text, self.language)
        periods = find_spoken("period", row.text, tokens, self.language, row.time)
        return [Slot("", p.value, tokens[p.first].start, tokens[p.last - 1].end) for p in periods]

    def answer(self, row: Utterance, name: str) -> list[Slot]:
        """What the row gives for the slot that was asked for, and for any other."""
        offers = self.request.offers.get(name, ())
        choices: dict[Any, tuple[str, ...]] = {v: () for v in offers if not isinstance(v, Mapping)}
        if choices:  # so that "the second one" is understood
            found = self.read(replace(row, caller_values={**row.caller_values, name: choices}))
        if not choices or all(slot.name != name for slot in _usable(found)):
            found = self.read(row)
        return [slot for slot in found if slot.name == name or _is_sure(slot, _UNASKED)]

    def verbatim(self, row: Utterance, name: str) -> list[Slot]:
        """All the words, for a slot that no concept describes."""
        text = row.text.strip().rstrip(".!?")
        if self.is_described(name) or not text:
            return []
        start = row.text.index(text)
        return [Slot(name, " ".join(text.split()), start, start + len(text))]

    def corrections(self, row: Utterance, expected: bool = False) -> tuple[list[Slot], list[Slot]]:
        """The values in a reply to the read-back, and the rival readings of any that is unclear.

        "Make it five" may be a time or a number of guests. The words around it settle that, if
        they name the slot or deny its old value. Almost any word can be guessed to be a name, so a
        guess counts only if a correction is `expected`, and the words point to nothing else.
        """
        if not row.text:
            return [], []
        unasked = [s for s in self.read(replace(row, state=None)) if _is_sure(s, _UNASKED)]
        readings = [
            slot
            for name in self.questions
            if self.is_described(name)
            for slot in self.read(self.asking(row, [name]))
            if slot.name == name and not (slot.as_said or self._is_pronoun(slot, row))
        ]
        readings += [s for s in unasked if all(s.name != other.name for other in readings)]
        named = self.named(row.text)
        volunteered = {slot.name for slot in unasked}
        guesses = [
            slot
            for slot in readings
            if is_guess(slot)
            or (self.type_of(slot.name) == "name" and slot.name not in volunteered)
        ]
        pointed = {*named, *(slot.name for slot in readings if slot not in guesses)}
        readings = [
            slot
            for slot in readings
            if slot not in guesses
            or (
                expected
                and pointed <= {slot.name}
                and not self.named(row.text[slot.start : slot.end])
            )
        ]
        denied = [slot for slot in readings if slot.negated and self._is_held(slot)]
        meant = {*named, *(slot.name for slot in denied)}
        sure = {(s.name, s.start) for s in unasked if _is_sure(s, _UNAMBIGUOUS)}

        def rank(slot: Slot) -> tuple[int, bool, bool]:
            covered = sum(_within(other, slot) for other in readings)
            return covered, slot.name in meant, (slot.name, slot.start) in sure

        given = [slot for slot in readings if not slot.negated]
        best = [s for s in given if all(rank(s) >= rank(o) for o in given if _overlap(s, o))]
        unclear = [s for s in best if any(o is not s and _overlap(s, o) for o in best)]
        clear = [slot for slot in best if slot not in unclear]
        return [*denied, *clear], [] if any(map(self._is_held, unclear)) else unclear

    def named(self, text: str) -> list[str]:
        """The slots that the words name, by the slot's name, its type or a word of its question."""
        table, said = self.wording.words, self._words(text)
        cues = {
            name: self._words(
                f"{name_as_words(name)} {table.type_names.get(self.type_of(name) or '', '')} "
                + (question if table.question_words else "")
            )
            - table.question_words
            for name, question in self.questions.items()
        }
        own = {name: self._words(name_as_words(name)) - table.question_words for name in cues}
        for name, words in cues.items():
            own[name] |= words.difference(*(cues[other] for other in cues if other != name))
        return [name for name, words in own.items() if not words.isdisjoint(said)]

    def changes(self, slots: Sequence[Slot]) -> bool:
        return any(self._is_held(slot) == slot.negated for slot in _usable(slots) if slot.name)

    # Keeping

    def keep(self, row: Utterance, slots: Sequence[Slot]) -> str:
        return self.understanding.keep(row, slots, self.request.intent)

    def take(self, row: Utterance, slots: Sequence[Slot], turn: str | None) -> None:
        """`turn` is the id under which the row is kept."""
        usable = _usable(slots)
        for slot in usable:
            if slot.negated and self._is_held(slot):
                del self.request.values[slot.name]
        new = self.held(row, [slot for slot in usable if not slot.negated], turn)
        self.give(new)
        self.request.day_part = next(
            filter(None, map(_middle, self.vague(row))), self.request.day_part
        )
        if turn and turn not in self.request.turns:
            self.request.turns.append(turn)

    def held(self, row: Utterance, slots: Sequence[Slot], turn: str | None) -> dict[str, HeldValue]:
        """Of two values for one slot, the last."""
        return {
            slot.name: HeldValue(slot.value, masked.value, turn, slot.start, slot.end)
            for slot, masked in zip(slots, self.understanding.masked(row, slots), strict=True)
        }

    def give(self, values: Mapping[str, HeldValue]) -> None:
        known = self.request.slots()
        if new := {name: held for name, held in values.items() if known.get(name) != held.value}:
            self.request.values |= new
            self.request.agreed = False
            self._teach("given", new)

    def judge(self, answer: Literal["yes", "no"]) -> None:
        """The caller's answer to the read-back."""
        self._teach(answer, {name: self.request.values[name] for name in self.questions})

    def _teach(self, answer: Literal["yes", "no", "given"], held: Mapping[str, HeldValue]) -> None:
        for turn in self.request.turns:
            slots = (
                Slot(name, one.masked, *((one.start, one.end) if one.turn == turn else ()))
                for name, one in held.items()
            )
            self.understanding.record(turn, SlotFeedback(tuple(slots), answer))

    def _is_held(self, slot: Slot) -> bool:
        held = self.request.values.get(slot.name)
        return held is not None and held.value == slot.value

    def _is_stray(self, slot: Slot, slots: Sequence[Slot], row: Utterance) -> bool:
        """Asked for a name, a tagger finds one in "what's the weather like" too."""
        if not row.state or self.type_of(slot.name) != "name":
            return False
        spans = [range(other.start or 0, other.end or 0) for other in slots]
        tokens = tokenize(row.text, self.language)
        if sum(all(token.start not in span for span in spans) for token in tokens) <= 1:
            return False
        # The words before it have to be those that lead up to a name.
        ends = [other.end or 0 for other in slots if (other.end or 0) <= (slot.start or 0)]
        upto = row.text[max(ends, default=0) : slot.end]
        if (slot.start and read_spoken("name", upto, self.language) == slot.value) or (
            read_spoken("name", row.text, self.language) == slot.value
        ):
            return False
        return not any(_overlap(slot, other) for other in self.read(replace(row, state=None)))

    def _is_pronoun(self, slot: Slot, row: Utterance) -> bool:
        """Asked for a time, a tagger finds one in "a later one" too."""
        table = language_of(self.language).get(SlotWords) or SlotWords()
        before = [token.word for token in tokenize(row.text[: slot.start], self.language)]
        pointing = table.pointers | table.vague_pointers | self.wording.words.conditions
        is_one = row.text[slot.start : slot.end].lower() in table.one_as_pronoun
        return is_one and not pointing.isdisjoint(before[-1:])

    def _nearest(self, slot: Slot) -> Slot:
        """After 19:30, an offer of 20:00 or "Friday evening", "eight" is in the evening."""
        if "half_of_day" not in slot.assumed or self.type_of(slot.name) != "time":
            return slot
        held = self.request.slots().get(slot.name, self.request.day_part)
        near = self.request.offers.get(slot.name) or [held]
        known = [minutes for time in near if (minutes := _minutes(time)) is not None]
        if not known or (said := _minutes(slot.value)) is None:
            return slot
        halves = said, (said + _HALF_DAY) % (2 * _HALF_DAY)
        best = min(halves, key=lambda half: min(abs(half - other) for other in known))
        # Nine after half past four is nine in the morning, as it would be alone.
        close = min(abs(best - other) for other in known) <= _HALF_DAY // 4
        return replace(slot, value=f"{best // 60:02}:{best % 60:02}") if close else slot

    def _words(self, text: str) -> set[str]:
        return {token.word for token in tokenize(text, self.language)}


def _usable(slots: Sequence[Slot]) -> list[Slot]:
    return [
        slot
        for slot in slots
        if not slot.as_said and slot.value is not None and len(str(slot.value)) <= _LONGEST_VALUE
    ]


def is_guess(slot: Slot) -> bool:
    return slot.confidence is not None and slot.confidence <= _GUESSED


def _is_sure(slot: Slot, least: float) -> bool:
    return slot.confidence is None or slot.confidence >= least


def _overlap(one: Slot, other: Slot) -> bool:
    return (one.start or 0) < (other.end or 0) and (other.start or 0) < (one.end or 0)


def _within(inner: Slot, outer: Slot) -> bool:
    """Strictly, as "five" is within "half past five"."""
    same = (inner.start, inner.end) == (outer.start, outer.end)
    starts, ends = (outer.start or 0) <= (inner.start or 0), (inner.end or 0) <= (outer.end or 0)
    return _overlap(inner, outer) and starts and ends and not same


def _middle(period: Slot) -> str | None:
    """The time half way through a part of a day."""
    ends = period.value if isinstance(period.value, Mapping) else {}
    if "from" not in ends or "to" not in ends:
        return None
    start, end = datetime.fromisoformat(ends["from"]), datetime.fromisoformat(ends["to"])
    is_part = timedelta() < end - start <= timedelta(minutes=_HALF_DAY)
    return f"{start + (end - start) / 2:%H:%M}" if is_part else None


def _minutes(time: Any) -> int | None:
    hours, _, minutes = str(time).partition(":")
    return int(hours) * 60 + int(minutes) if hours.isdecimal() and minutes.isdecimal() else None
