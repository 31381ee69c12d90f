"""Deepgram: a file's transcript, a stream's messages, and Flux's turns."""

from sayso.formats import checks
from sayso.formats.recognisers.fields import (
    Json,
    OutputReader,
    confidence,
    each_required,
    failed,
    has,
    word_confidence,
    words,
)
from sayso.formats.recognisers.segments import Segment
from sayso.utterance import Hypothesis

_EVENTS = (
    *("Metadata", "UtteranceEnd", "SpeechStarted", "Connected"),
    *("ConfigureSuccess", "ConfigureFailure"),
)


def _matches(output: Json) -> bool:
    return (
        has(output.get("results"), "channels")
        or has(output.get("channel"), "alternatives")
        or {"event", "transcript", "end_of_turn_confidence"} <= output.keys()
        or output.get("type") in _EVENTS
        or (output.get("type") == "Error" and "description" in output)
    )


def _read(output: Json, path: str) -> list[Segment]:
    if has(output.get("results"), "channels"):
        channels = each_required(output["results"], f"{path}results.", "channels")
        return [_alternatives(channel, at)._replace(channel=at) for channel, at in channels]
    if has(output.get("channel"), "alternatives"):
        # The index of the channel, then how many there are.
        index = checks.listed(output.get("channel_index"), f"{path}channel_index") or [None]
        segment = _alternatives(output["channel"], f"{path}channel.")._replace(
            final=checks.flag(output.get("is_final", True), f"{path}is_final"),
            channel=checks.optional_name(index[0], f"{path}channel_index"),
        )
        return [segment]
    if output.get("type") == "Error":
        raise failed(output.get("description"))
    if output.get("type") in _EVENTS:
        return []
    # `end_of_turn_confidence` says whether the caller has finished, not what they said.
    text = words(output["transcript"], f"{path}transcript")
    score = word_confidence(output, path, "words", "confidence")
    return [Segment.of(text, score, final=output["event"] == "EndOfTurn")]


def _alternatives(channel: Json, path: str) -> Segment:
    hypotheses = [
        Hypothesis(words(one.get("transcript"), f"{at}transcript"), confidence(one, at))
        for one, at in each_required(channel, path, "alternatives")
    ]
    return Segment.ranked(hypotheses)


READER = OutputReader("Deepgram", _matches, _read, ("transcript",))
