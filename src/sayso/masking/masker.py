"""Masks a text or a row: its numbers, addresses, dates of birth and the slots that a bot names."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sayso.corpus import Concept
from sayso.features.tokens import tokenize
from sayso.masking.births import find_births, find_old_dates, speaks_of_birth
from sayso.masking.digits import has_number
from sayso.masking.emails import find_addresses, parts_in
from sayso.masking.masks import (
    LETTER,
    Span,
    has_mask,
    mask_numbers,
    mask_words,
    overlaps,
    versions_of,
)
from sayso.masking.numbers import PHONE_DIGITS, NumberContext, TextNumbers
from sayso.masking.public import common_numbers, listed_numbers
from sayso.masking.vocabulary import KINDS, NameCues, cues_in, pattern
from sayso.utterance import Slot, Utterance

_LARGEST_AMOUNT = 10**9
_ROUND = re.compile(r"[1-9]\d?0+")
_SETTING = re.compile(r"(?<![\w.-])([\w.-]++) ?[=:] ?([^,;)=]+)")  # in a state: confirm(name=Ann)


@dataclass(frozen=True)
class Masker:
    """Masking a masked text again changes nothing."""

    language: str
    public: frozenset[str] = frozenset()
    """TextNumbers that are no secret, as digits."""
    slots: frozenset[str] = frozenset()
    """The slots whose values are masked, whatever they are."""
    types: Mapping[str, str] = field(default_factory=dict)
    """The slots that the dictionary gives a spoken-value type."""

    @classmethod
    def of(
        cls,
        language: str,
        rows: Sequence[Utterance] = (),
        concepts: Collection[Concept] = (),
        rules: Iterable[tuple[str, str]] = (),
        slots: Iterable[str] = (),
    ) -> Masker:
        """For a bot with these examples, this dictionary and these rule files."""
        written = [
            *(way for c in concepts for value, ways in c.values.items() for way in (value, *ways)),
            *(line for _, text in rules for line in text.splitlines()),
            *{row.intent for row in rows if isinstance(row.intent, str)},
        ]
        public = listed_numbers(written, language) | common_numbers(rows, language)
        types = {name: c.type for c in concepts if c.type for name in (c.name, *c.slots)}
        names = (name for name, type in types.items() if type == "name")
        return cls(language, frozenset(public), frozenset((*slots, *names)), types)

    def warm_up(self) -> None:
        """Load the word lists and compile the patterns before a caller waits for them."""
        self.text("2 x 1030 x 4 May, a @ b.co", NameCues(birth=True, kinds=frozenset(KINDS)))

    def text(self, text: str, asked: NameCues | None = None) -> str:
        return self._versions([text], NumberContext(asked or NameCues(), self.public))[0]

    def row(self, row: Utterance, found: Sequence[Slot] = ()) -> Utterance:
        """Its texts, state and slots. `found` are the slots that a model read in it.

        The row itself comes back if it has nothing to mask.
        """
        slots = (*(row.slots or ()), *row.feedback_slots, *found)
        versions = versions_of(row)
        masked = self._versions(versions, *self._context(row, slots))
        state = row.state and self._state(row.state)
        labels = row.slots and self.values(row.slots, masked[0])
        row = row.with_feedback_slots(lambda slot: self._slot(slot, masked[0]))
        if masked == versions and state == row.state and labels == row.slots:
            return row
        text, transcript, *heard = masked
        nbest = tuple(replace(h, text=said) for h, said in zip(row.nbest, heard, strict=True))
        transcript_or_none = row.transcript and transcript
        return replace(
            row, text=text, transcript=transcript_or_none, nbest=nbest, state=state, slots=labels
        )

    def _context(self, row: Utterance, slots: Sequence[Slot]) -> tuple[NumberContext, list[Span]]:
        """With the spans of the named slots."""
        asked = self._asked(row.state or "")
        if not (slots or self.slots):
            return NumberContext(asked, self.public), []
        named = [s for slot in slots if slot.name in self.slots for s in _spans(slot, row.text)]
        unmarked = not named and row.slots is None and LETTER not in row.text
        if unmarked and self._asks_for_named(asked):
            named = [(0, len(row.text))]
        contacts = (slot for slot in slots if self.types.get(slot.name) in ("email", "phone"))
        named += [p for c in contacts for s in _spans(c, row.text) for p in parts_in(row.text, s)]
        secret = [
            s for slot in slots if self._cues(slot.name).secret for s in _spans(slot, row.text)
        ]
        # A model's guess does not count here: it may take a PIN for a year.
        plain = (slot for slot in row.slots or () if self._kinds(slot.name))
        harmless = [span for slot in plain for span in _spans(slot, row.text)]
        if any(self._cues(slot.name).birth for slot in slots):
            asked = asked._replace(birth=True)
        return NumberContext(asked, self.public, harmless, [*secret, *named]), named

    def _cues(self, slot_name: str) -> NameCues:
        """By the slot's name, and by its type."""
        cues, type = cues_in(slot_name), self.types.get(slot_name)
        if type == "birth_date":
            return cues._replace(birth=True)
        return cues._replace(secret=True) if type == "phone" else cues

    def _asked(self, state: str) -> NameCues:
        """By the state's words, and by the types of the slots that it names."""
        asked = cues_in(state)
        for name in self.types if state else ():
            if f" {cues_in(name).words} " in f" {asked.words} ":
                cues = self._cues(name)
                asked = asked._replace(
                    birth=asked.birth | cues.birth, secret=asked.secret | cues.secret
                )
        return asked

    def _asks_for_named(self, asked: NameCues) -> bool:
        wanted = pattern("^<asking> ").sub("", asked.words)
        return any(wanted == cues_in(name).words for name in self.slots)

    def _kinds(self, slot_name: str) -> frozenset[str]:
        if (type := self.types.get(slot_name, "")) == "birth_date":
            return frozenset()
        type = "datetime" if type == "period" else type
        return cues_in(slot_name).kinds | {kind for kind in KINDS if kind in type}

    def _versions(
        self, texts: list[str], context: NumberContext, named: Sequence[Span] = ()
    ) -> list[str]:
        """Versions of the same speech, such as an N-best list. Spans are in the first.

        Once a version shows a secret, the others keep only what it leaves in clear.
        """
        distinct, bare = dict.fromkeys(texts), NumberContext(context.asked, context.public)
        numbers = {
            text: TextNumbers(text, self.language, context if text == texts[0] else bare)
            for text in distinct
            if has_number(text, self.language)
        }
        if clear := [reading.clear() for reading in numbers.values() if reading.hidden]:
            for reading in numbers.values():
                reading.keep_only(set.intersection(*clear))
        digits = {text: numbers[text].spans() if text in numbers else [] for text in distinct}
        cued = [text for text in distinct if speaks_of_birth(text)]
        for text in distinct if cued or context.asked.birth else ():
            runs = numbers[text].runs if text in numbers else []
            digits[text] += find_births(text, runs, context.asked.birth or text not in cued)
        for text in () if "date" in context.asked.kinds else numbers:
            old = find_old_dates(text, numbers[text].runs)
            digits[text] += [span for span in old if not overlaps(span, context.harmless)]
        words = {text: find_addresses(text, self.language) for text in distinct}
        words[texts[0]] += named
        if not any(digits.values()) and not any(words.values()):
            return texts
        masked = {t: mask_words(mask_numbers(t, digits[t]), words[t]) for t in distinct}
        if shown := [_words_of(masked[text]) for text in distinct if words[text]]:
            harmless = set.intersection(*shown)
            masked = {t: m if words[t] else _keeping(m, harmless) for t, m in masked.items()}
        return [masked[text] for text in texts]

    def _state(self, state: str) -> str:
        """A state may repeat a value, as "confirm(name=Ann)" does."""
        settings = [(found[1], found.span(2)) for found in _SETTING.finditer(state)]
        for name, (start, end) in settings:
            value = self._value(state[start:end], name, self._cues(name))
            state = state[:start] + value + state[end:]
        return self.text(state)

    def values(self, slots: Sequence[Slot], masked: str) -> tuple[Slot, ...]:
        """`masked` is the masked text that the slots' spans point into."""
        return tuple(self._slot(slot, masked) for slot in slots)

    def _slot(self, slot: Slot, masked: str) -> Slot:
        said, cues = masked[slot.start : slot.end], self._cues(slot.name)
        placed, touched = slot.start is not None, has_mask(said)
        # With no span, a short value may be a piece of whatever the text lost.
        lost = touched and (placed or str(slot.value) not in masked)
        kinds = frozenset(KINDS) if placed else self._kinds(slot.name)
        cues = cues._replace(secret=cues.secret or (lost and (placed or not kinds)), kinds=kinds)
        value: Any = slot.value
        if isinstance(value, int) and value.bit_length() > 63:
            value = str(value)  # the store's JSON holds no such number
        if placed and touched and value is not None:
            value = said
        elif cues.secret or cues.birth or slot.name in self.slots or not _is_read(slot, masked):
            value = self._value(value, slot.name, cues)
        extra = self._value(slot.extra, "", cues) if slot.extra else slot.extra
        return replace(slot, value=value, extra=extra)

    def extra(self, extra: Mapping[str, Any]) -> dict[str, Any]:
        """The keys of a row that Sayso does not know, such as a column of callers' numbers."""
        return {key: self._value(value, key, cues_in(key)) for key, value in extra.items()}

    def _value(self, value: Any, name: str, cues: NameCues) -> Any:
        """What needs no mask keeps its type."""
        if isinstance(value, Mapping):
            amount = value.get("amount") if "currency" in value else None
            spared = isinstance(amount, int | float) and abs(amount) < _LARGEST_AMOUNT
            spared &= not cues.secret and name not in self.slots
            return {
                self.text(str(key)): part
                if spared and key == "amount"
                else self._value(part, name, cues)
                for key, part in value.items()
            }
        if isinstance(value, list | tuple):
            # A number may come as a list of its groups.
            whole = " ".join(str(part) for part in value if isinstance(part, str | int))
            if self.text(whole, cues) != whole:
                return self.text(" ".join(map(str, value)), NameCues(secret=True))
            return [self._value(part, name, cues) for part in value]
        if value is None or isinstance(value, bool):
            return value
        masked = self.text(written := str(value), cues)
        if name in self.slots:
            masked = mask_words(masked, [(0, len(masked))])
        return value if masked == written else masked


def _is_read(slot: Slot, masked: str) -> bool:
    """Whether the value tells no more than words that stay, as 2000 does for "two grand"."""
    if slot.start is not None and isinstance(slot.value, int | float):
        whole = str(slot.value).partition(".")[0]
        return len(whole) < PHONE_DIGITS or _ROUND.fullmatch(whole) is not None
    return isinstance(slot.value, str | int) and str(slot.value) in masked


def _spans(slot: Slot, text: str) -> list[Span]:
    """Where the slot is, or for want of offsets, wherever a word of its value is."""
    if slot.start is not None and slot.end is not None:
        return [(slot.start, slot.end)]
    words = _words_of("" if slot.value is None else str(slot.value))
    return [(token.start, token.end) for token in tokenize(text, None) if token.word in words]


def _words_of(text: str) -> set[str]:
    return {token.word for token in tokenize(text, None)}


def _keeping(text: str, words: Collection[str]) -> str:
    return mask_words(text, [(t.start, t.end) for t in tokenize(text, None) if t.word not in words])
