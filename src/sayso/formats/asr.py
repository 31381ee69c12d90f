"""Rows that hold a recogniser's output under `asr`, or that are one."""

from collections.abc import Sequence
from contextlib import suppress

from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.jsontext import loads
from sayso.formats.recognisers import looks_like_output, read_output, reader_of
from sayso.formats.recognisers.fields import Json, OutputReader
from sayso.formats.recognisers.segments import Segment, joined, settled

_OUR_CONTAINERS = ("slots", "markers", "feedback", "slot_feedback", "predicted")


def with_heard(row: Json) -> Json:
    """The row with the text, N-best list and confidence of its output, if it has one."""
    if row.get("asr") is not None:
        return _from_key(row)
    reader = reader_of(row)
    if reader is None:
        return row
    turn = _turn([reader.read(row, "")])
    if "text" in row:
        # Offsets count in the text as it was written.
        return _filled(row, turn, keep_text=bool(row.get("slots") or row.get("markers")))
    return with_segment(row, reader, turn)


def final_segment(output: Json, reader: OutputReader) -> Segment | None:
    """What one message has settled. None if later messages are to replace all that it holds."""
    finals, _ = settled([reader.read(output, "")])
    return joined(finals) if finals else None


def with_segment(output: Json, reader: OutputReader, segment: Segment) -> Json:
    """An output as a row. It keeps its plain values, such as an intent written beside it."""
    rest = {
        key: value
        for key, value in output.items()
        if key in _OUR_CONTAINERS or not isinstance(value, dict | list)
        # Beside a recogniser's `transcript`, ours would be the reference.
        if key not in reader.text_keys
    }
    return _filled(rest, segment)


def _from_key(row: Json) -> Json:
    rest = {key: value for key, value in row.items() if key != "asr"}
    text = row.get("text")
    blank = isinstance(text, str) and not text.strip()
    if row.get("nbest") is None and (text is None or (blank and _is_output(row["asr"]))):
        return _filled(rest, _read(row["asr"]))
    # Beside words of the row's own, `asr` may be anything, such as the recogniser's name.
    with suppress(DataError):
        turn = _read(row["asr"])
        if isinstance(text, str) and turn.text and text.split() in ([], turn.text.split()):
            return _filled(rest, turn, keep_text=not blank)
    return row


def _filled(row: Json, turn: Segment, keep_text: bool = False) -> Json:
    given = {key: row[key] for key in ("nbest", "asr_confidence") if row.get(key) is not None}
    return {**row, **turn.to_row(), **given, "text": row["text"] if keep_text else turn.text}


def _is_output(value: object) -> bool:
    with suppress(DataError):
        return looks_like_output(_decoded(value))
    return False


def _decoded(value: object) -> object:
    try:
        return loads(value) if isinstance(value, str) else value
    except DataError as error:
        raise DataError(f"`asr` must be a recogniser's JSON, but is {error.cause}") from None


def _read(value: object) -> Segment:
    """One output, its JSON as a string, or a list of a turn's messages or segments in order."""
    value = _decoded(value)
    if isinstance(value, list | tuple):
        outputs = {f"asr[{index}]": item for index, item in enumerate(value)}
    else:
        outputs = {"asr": value}
    return _turn([read_output(checks.mapping(item, path), path) for path, item in outputs.items()])


def _turn(messages: Sequence[Sequence[Segment]]) -> Segment:
    finals, interims = settled(messages)
    return joined([*finals, *interims])
