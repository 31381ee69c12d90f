"""Speechmatics: a batch job's JSON transcript, and a stream's messages."""

from collections.abc import Iterator

from sayso.formats import checks
from sayso.formats.recognisers.fields import (
    Json,
    OutputReader,
    each,
    each_required,
    failed,
    lists,
    probability,
    words,
)
from sayso.formats.recognisers.segments import Segment, TimedWord, from_words

_FINAL, _PARTIAL = "AddTranscript", "AddPartialTranscript"
_EVENTS = (
    *("RecognitionStarted", "AudioAdded", "ChannelAudioAdded", "EndOfUtterance", "EndOfTranscript"),
    *("AudioEventStarted", "AudioEventEnded", "AddTranslation", "AddPartialTranslation"),
    *("SpeakersResult", "LanguageInfo"),
)
_NOTICES = ("Info", "Warning", "Error")


def _matches(output: Json) -> bool:
    message = output.get("message")
    return (
        message in (_FINAL, _PARTIAL, *_EVENTS)
        or (message in _NOTICES and {"type", "reason"} <= output.keys())
        or {"format", "job", "results"} <= output.keys()
        or (
            lists(output, "results", "start_time")
            and lists(output["results"][0], "alternatives", "content")
        )
    )


def _read(output: Json, path: str) -> list[Segment]:
    message = output.get("message")
    if message == "Error":
        raise failed(output.get("reason"))
    if message in (*_EVENTS, *_NOTICES):
        return []
    final = message != _PARTIAL
    segments = from_words(_words(output, path, scored=final), final)
    # A stream names the channel on the message, and a batch job on each word.
    channel = checks.optional_name(output.get("channel"), f"{path}channel")
    return [segment._replace(channel=channel or segment.channel) for segment in segments]


def _words(output: Json, path: str, scored: bool) -> Iterator[TimedWord]:
    """The confidences of punctuation and of partial transcripts say nothing of the words."""
    joins_next = False
    for result, result_path in each_required(output, path, "results"):
        mark = result.get("type") == "punctuation"
        side = result.get("attaches_to", "previous" if mark else "none")
        channel = checks.optional_name(result.get("channel"), f"{result_path}channel")
        for best, at in list(each(result, result_path, "alternatives"))[:1]:
            score = probability(best.get("confidence"), f"{at}confidence")
            yield TimedWord(
                words(best.get("content"), f"{at}content"),
                score if scored and not mark else None,
                channel,
                attached=joins_next or side in ("previous", "both"),
            )
        joins_next = side in ("next", "both")


READER = OutputReader("Speechmatics", _matches, _read, ("message",))
