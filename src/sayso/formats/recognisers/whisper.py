"""Whisper, faster-whisper, whisper.cpp and OpenAI's transcription API."""

import math

from sayso.formats import checks
from sayso.formats.recognisers.fields import (
    Json,
    OutputReader,
    each,
    lists,
    probability,
    word_confidence,
    words,
)
from sayso.formats.recognisers.segments import Segment, joined, mean

PLAIN_KEYS = {
    *("text", "task", "language", "languages", "duration", "usage", "logprobs"),
    *("segments", "words", "chunks", "id", "start", "end"),
}
"""Those of an output or segment that has a text and no scores."""

# Whisper's default limits.
_NO_SPEECH, _LOWEST_LOG_PROBABILITY, _MOST_COMPRESSED = 0.6, -1.0, 2.4


def _matches(output: Json) -> bool:
    if "text" not in output:
        return any(isinstance(output.get(key), list) for key in ("segments", "transcription"))
    return (
        "avg_logprob" in output
        or lists(output, "logprobs", "logprob")
        or lists(output, "segments", "avg_logprob")
        or (
            lists(output, "segments", "words")
            and lists(output["segments"][0], "words", "probability")
        )
    )


def _read(output: Json, path: str) -> list[Segment]:
    if "text" in output and lists(output, "logprobs", "logprob"):
        tokens = each(output, path, "logprobs")
        scores = (math.exp(_log_probability(token, at, "logprob")) for token, at in tokens)
        return [Segment.of(words(output["text"], f"{path}text"), mean(scores))]
    if "avg_logprob" in output:
        return [_segment(output, path)]
    segments = list(each(output, path, "segments" if "segments" in output else "transcription"))
    whole = joined([_segment(*segment) for segment in segments])
    if output.get("text") is None:
        return [whole]
    # If somebody has corrected the text, the scores are those of other words.
    text = words(output["text"], f"{path}text")
    pieces = "".join(words(segment["text"], f"{at}text") for segment, at in segments)
    return [whole if pieces.replace(" ", "") == text.replace(" ", "") else Segment.of(text)]


def _log_probability(output: Json, path: str, key: str) -> float:
    return min(checks.number(output.get(key), path + key), 0)


def _segment(segment: Json, path: str) -> Segment:
    text = words(segment.get("text"), f"{path}text")
    if segment.get("avg_logprob") is None:
        if lists(segment, "tokens", "p"):  # whisper.cpp's, with marks such as [_BEG_]
            scores = (
                probability(token.get("p"), f"{at}p")
                for token, at in each(segment, path, "tokens")
                if words(token.get("text", "?"), f"{at}text")
            )
            return Segment.of(text, mean(scores))
        return Segment.of(text, word_confidence(segment, path, "words", "probability"))
    log_probability = _log_probability(segment, path, "avg_logprob")
    no_speech = probability(segment.get("no_speech_prob"), f"{path}no_speech_prob") or 0
    packed = checks.number(segment.get("compression_ratio") or 0, f"{path}compression_ratio")
    if no_speech > _NO_SPEECH and log_probability < _LOWEST_LOG_PROBABILITY:
        return Segment()
    if packed > _MOST_COMPRESSED:  # It is repeating itself, and is very sure when it does.
        return Segment.of(text, 0.0)
    speech = 1 - no_speech if no_speech > _NO_SPEECH else 1
    return Segment.of(text, math.exp(log_probability) * speech)


READER = OutputReader("Whisper", _matches, _read)
