"""Google Speech-to-Text, versions 1 and 2, in snake or camel case.

These are protocol buffers, whose JSON may leave out a field that is false, zero or empty.
"""

from collections.abc import Mapping

from pydantic.alias_generators import to_camel

from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.recognisers.fields import (
    Json,
    OutputReader,
    check_no_error,
    confidence,
    each,
    has,
    keys_of,
    lists,
    words,
)
from sayso.formats.recognisers.segments import Segment
from sayso.utterance import Hypothesis

_CAMEL = {
    name: to_camel(name)
    for name in (
        *("total_billed_time", "total_billed_duration", "speech_event_type"),
        *("is_final", "channel_tag", "result_end_time", "result_end_offset", "language_code"),
        *("inline_result", "cloud_storage_result"),
    )
}
_BILLS = [key for name in _CAMEL if "billed" in name for key in (name, _CAMEL[name])]
_RESULT_KEYS = {*_CAMEL, *_CAMEL.values(), "alternatives", "stability"}
_FILE_KEYS = {*_CAMEL, *_CAMEL.values(), "transcript", "uri", "error", "metadata"}
_NO_EVENT = (None, 0, "SPEECH_EVENT_UNSPECIFIED", "SPEECH_EVENT_TYPE_UNSPECIFIED")


def _field(message: Json, name: str) -> object:
    return message.get(name, message.get(_CAMEL[name]))


def _matches(output: Json) -> bool:
    response = output.get("response")
    if isinstance(response, Mapping):  # a long-running operation
        output = response
    results = output.get("results")
    if isinstance(results, list):
        return all(map(_is_result, results))
    if isinstance(results, Mapping) and results:
        return all(has(file, *_FILE_KEYS) for file in results.values())
    if "alternatives" in output:
        return _is_result(output)
    events = "speech_event_type", "speechEventType"
    return has(output, *_BILLS, *events) or has(output.get("metadata"), *_BILLS)


def _is_result(result: object) -> bool:
    """One without words must have nothing else either, or another shape would read as silence."""
    if not isinstance(result, Mapping) or "final" in result:  # IBM Watson's
        return False
    if lists(result, "alternatives", "transcript"):
        return True
    return result.keys() <= _RESULT_KEYS and result.get("alternatives") in (None, [], [{}])


def _read(output: Json, path: str) -> list[Segment]:
    if isinstance(output.get("response"), Mapping):
        output, path = output["response"], f"{path}response."
    if isinstance(output.get("results"), Mapping):
        output, path = _batch_transcript(output["results"], f"{path}results")
    elif "alternatives" in output:
        return [_result(output, path)]
    segments = [_result(*result) for result in each(output, path, "results")]
    if segments or _field(output, "speech_event_type") not in _NO_EVENT:
        return segments
    return [Segment(final=None)]


def _batch_transcript(files: Json, path: str) -> tuple[Json, str]:
    """`BatchRecognize` maps each audio file to its transcript, or to where that was written."""
    if len(files) != 1:
        raise DataError(
            f"`{path}` has the results of {len(files)} recordings. Give one transcript a row."
        )
    ((name, file),) = files.items()
    path = f"{path}[{str(name)[:80]!r}]"
    file = checks.mapping(file, path)
    check_no_error(file)
    if (inline := _field(file, "inline_result")) is not None:
        file, path = checks.mapping(inline, f"{path}.inline_result"), f"{path}.inline_result"
    elif file.get("uri") or _field(file, "cloud_storage_result"):
        raise DataError(
            f"`{path}` only names a file in Cloud Storage. Give that file, "
            "or ask Google for an inline response."
        )
    transcript = checks.mapping(file.get("transcript") or {}, f"{path}.transcript")
    if not all(map(_is_result, checks.listed(transcript.get("results"), f"{path}.transcript"))):
        raise DataError(f"`{path}.transcript` is not Google's. Its keys: {keys_of(transcript)}.")
    return transcript, f"{path}.transcript."


def _result(result: Json, path: str) -> Segment:
    hypotheses = [
        Hypothesis(words(one.get("transcript", ""), f"{at}transcript"), confidence(one, at))
        for one, at in each(result, path, "alternatives")
    ]
    # Only a stream's results have `is_final` or `stability`.
    final = _field(result, "is_final")
    says = final is not None or "stability" in result
    return Segment.ranked(
        hypotheses,
        final=checks.flag(final, f"{path}is_final") if says else None,
        channel=checks.optional_name(_field(result, "channel_tag") or None, f"{path}channel_tag"),
    )


READER = OutputReader("Google", _matches, _read)
