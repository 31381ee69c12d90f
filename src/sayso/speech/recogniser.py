"""What a recogniser does, and rows whose words are still to be heard."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Protocol, runtime_checkable

from sayso.errors import DataError
from sayso.formats.files import PathLike
from sayso.progress import track
from sayso.threads import chunks, cores
from sayso.utterance import Utterance

_FILES_AT_ONCE = 25


@runtime_checkable
class Recogniser(Protocol):
    def hear(self, audio: PathLike | bytes) -> Utterance:
        """The words of one turn, with `nbest` and `asr_confidence`. Without speech, no words."""


def is_unheard(row: Utterance) -> bool:
    """A recording that was heard and held no speech has a confidence, and is not heard again."""
    return row.audio is not None and not (row.text or row.nbest) and row.asr_confidence is None


def hear_rows(rows: Iterable[Utterance], recogniser: Recogniser) -> list[Utterance]:
    """Each row that has `audio`, with what `recogniser` hears there in place of its text."""
    heard = list(rows)
    positions = [position for position, row in enumerate(heard) if row.audio is not None]
    results = _results([heard[position] for position in positions], recogniser)
    listened = track(results, "Listening", len(positions))
    for position, result in zip(positions, listened, strict=True):
        heard[position] = _with_words(heard[position], result)
    return heard


def _results(rows: Sequence[Utterance], recogniser: Recogniser) -> Iterator[Utterance]:
    from sayso.speech.sphinx import Sphinx

    parts = chunks(rows, _FILES_AT_ONCE)
    # PocketSphinx holds the interpreter lock, so it takes processes. Others may not be copied.
    if min(cores(), len(parts)) < 2 or not isinstance(recogniser, Sphinx):
        return (_hear(row, recogniser) for row in rows)
    from joblib import Parallel, delayed

    pool = Parallel(min(cores(), len(parts)), return_as="generator", batch_size=1)
    # A worker that is used again keeps its first working folder.
    anchored = ([replace(row, audio=os.path.abspath(row.audio or "")) for row in p] for p in parts)  # noqa: PTH100
    return chain.from_iterable(pool(delayed(_hear_all)(part, recogniser) for part in anchored))


def _hear_all(rows: Sequence[Utterance], recogniser: Recogniser) -> list[Utterance]:
    return [_hear(row, recogniser) for row in rows]


def _hear(row: Utterance, recogniser: Recogniser) -> Utterance:
    try:
        return recogniser.hear(row.audio or "")
    except DataError as error:
        raise DataError(str(error), row.place) from None


def _with_words(row: Utterance, result: Utterance) -> Utterance:
    """Spans pointed into the old text, so slots keep their values alone."""
    if result.text != row.text:
        slots = row.slots and tuple(
            replace(
                slot,
                value=row.text[slot.start : slot.end] if slot.value is None else slot.value,
                start=None,
                end=None,
            )
            if slot.start is not None
            else slot
            for slot in row.slots
        )
        row = replace(row, slots=slots, markers=())
    return replace(row, text=result.text, nbest=result.nbest, asr_confidence=result.asr_confidence)
