"""The JSON of speech recognisers: a module for each, which tells its outputs from their shape."""

from collections.abc import Mapping

from sayso.errors import DataError
from sayso.formats.recognisers import (
    assemblyai,
    aws,
    azure,
    deepgram,
    google,
    speechmatics,
    vosk,
    whisper,
)
from sayso.formats.recognisers.fields import Json, OutputReader, check_no_error, keys_of, words
from sayso.formats.recognisers.segments import Segment

# The loosest shapes come last. Only those of the first list ever have a `text`.
_WITH_TEXT = (assemblyai.READER, whisper.READER, vosk.READER)
_READERS = (
    *(aws.READER, azure.READER, speechmatics.READER, assemblyai.READER, deepgram.READER),
    *(whisper.READER, google.READER, vosk.READER),
)


def reader_of(output: Json) -> OutputReader | None:
    """None for an ordinary row, even if it has a key such as `result` or `segments`."""
    readers = _WITH_TEXT if "text" in output else () if "nbest" in output else _READERS
    return next((reader for reader in readers if reader.matches(output)), None)


def read_output(output: Json, path: str) -> list[Segment]:
    """The segments of what must be a recogniser's output. An unknown shape is refused."""
    check_no_error(output)
    if reader := reader_of(output):
        return reader.read(output, f"{path}.")
    if "text" in output and output.keys() <= vosk.PLAIN_KEYS | whisper.PLAIN_KEYS:
        return [Segment.of(words(output["text"], f"{path}.text"))]
    if not output:
        return []  # Google leaves out an empty list of results.
    *names, last = sorted(reader.name for reader in _READERS)
    raise DataError(
        f"`{path}` is no output of {', '.join(names)} or {last}. Its keys: {keys_of(output)}. "
        "For another recogniser, give `text`, `nbest` and `asr_confidence`."
    )


def looks_like_output(value: object) -> bool:
    """False for a note such as {"engine": "vosk"}: one flat object that no recogniser sends."""
    if not isinstance(value, Mapping):
        return isinstance(value, list | tuple)
    nested = any(isinstance(item, Mapping | list | tuple) for item in value.values())
    return nested or reader_of(value) is not None or not {"text", "error"}.isdisjoint(value)
