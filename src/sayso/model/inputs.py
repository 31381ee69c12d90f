"""What callers hand to a model, checked, and the classifiers' view of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import filterfalse
from typing import Any, cast

from sayso.errors import DataError
from sayso.features.batch import NO_CONTEXT, Batch, Context
from sayso.formats import checks
from sayso.formats.frames import as_list, is_frame, to_corpus
from sayso.formats.rows import to_utterance
from sayso.formats.turn_context import with_context
from sayso.model.normalisation import Normalised, normalise
from sayso.rules import Reading
from sayso.utterance import MAX_TEXT, Utterance

type Item = str | Mapping[str, Any] | Utterance
type Checked = Sequence[str] | Sequence[Utterance]

_ROWS_AT_ONCE = 1024
_CHARACTERS_AT_ONCE = 500_000


def checked(items: Iterable[Item]) -> Checked:
    """Plain texts stay as they are, so that bulk work builds no object per row."""
    if isinstance(items, str | Mapping | Utterance):
        raise DataError("this is one text or row. Use parse() for one, or put it in a list.")
    if is_frame(items):
        return to_corpus(items).rows
    listed = as_list(items)
    if set(map(type, listed)) == {str}:
        texts = cast(list[str], listed)
        unusual = filterfalse(str.isascii, texts)
        if max(map(len, texts)) <= MAX_TEXT and not any(map(checks.HALF_CHARACTER.search, unusual)):
            return texts
    return to_corpus(listed).rows


def checked_one(
    item: Item,
    state: str | None,
    time: datetime | str | None,
    allowed_intents: Collection[str] | None = None,
    caller_values: Mapping[str, Any] | None = None,
) -> Checked:
    """One text or row. Whatever else is given replaces the row's."""
    if isinstance(item, str) and state is time is allowed_intents is caller_values is None:
        return [checks.text(item, "text")]
    row = with_context(to_utterance(item), allowed_intents, caller_values)
    if state is not None:
        row = replace(row, state=checks.optional_name(state, "state"))
    if time is not None:
        row = replace(row, time=checks.moment(time, "time"))
    return [row]


def in_parts(items: Checked) -> list[Checked]:
    """Parts small enough to stay in the processor's cache, and to share among threads."""
    texts: Any = items if items and isinstance(items[0], str) else [r.text for r in as_rows(items)]
    size = _CHARACTERS_AT_ONCE * len(items) // (sum(map(len, texts)) + 1)
    size = min(max(size, 1), _ROWS_AT_ONCE)
    return [items[first : first + size] for first in range(0, len(items), size)]


def as_row(item: str | Utterance) -> Utterance:
    return Utterance(item) if isinstance(item, str) else item


def as_rows(items: Checked) -> list[Utterance]:
    return list(map(as_row, items))


def as_batch(items: Checked, language: str, readings: Sequence[Reading] = ()) -> Batch:
    """For work that needs nothing of the rows but the classifiers' view."""
    return batch_of(items, normalise(items, language), readings)


def batch_of(items: Checked, normalised: Normalised, readings: Sequence[Reading] = ()) -> Batch:
    """What the classifiers see. The concepts that rules found become cues."""
    if not readings and items and isinstance(items[0], str):
        return Batch(normalised.language, normalised.texts(cast(Sequence[str], items)))
    rows = as_rows(items)
    cues = [_cues(reading) for reading in readings] or [()] * len(rows)
    contexts = [
        Context(normalised.nbest(row.nbest), row.state, row.turn, row_cues, row.asr_confidence)
        for row, row_cues in zip(rows, cues, strict=True)
    ]
    bare = contexts.count(NO_CONTEXT) == len(rows)
    texts = normalised.texts([row.text for row in rows])
    return Batch(normalised.language, texts, None if bare else contexts)


def _cues(reading: Reading) -> tuple[str, ...]:
    names = (f"{'denied' if c.negated else 'concept'} {c.name}" for c in reading.concepts)
    return tuple(dict.fromkeys(names))
