"""Amazon Transcribe: a batch job's transcript file, and a stream's events."""

from contextlib import suppress

from sayso.formats import checks
from sayso.formats.recognisers.fields import (
    Json,
    OutputReader,
    each,
    each_required,
    has,
    probability,
    words,
)
from sayso.formats.recognisers.segments import Segment, TimedWord, from_words, mean
from sayso.utterance import Hypothesis


def _matches(output: Json) -> bool:
    event = output.get("TranscriptEvent", output)
    streamed = has(event, "Transcript") and has(event["Transcript"], "Results")
    return streamed or has(output.get("results"), "transcripts")


def _read(output: Json, path: str) -> list[Segment]:
    if has(output.get("results"), "transcripts"):
        return _batch(output["results"], f"{path}results.") or [Segment()]
    if "TranscriptEvent" in output:
        output, path = output["TranscriptEvent"], f"{path}TranscriptEvent."
    results = each(output["Transcript"], f"{path}Transcript.", "Results")
    return [_streamed(*result) for result in results]


def _streamed(result: Json, path: str) -> Segment:
    hypotheses = [
        Hypothesis(
            words(alternative.get("Transcript"), f"{at}Transcript"),
            mean(_score(*item, "Confidence") for item in _spoken(alternative, at, "Items", "Type"))
            or None,
        )
        for alternative, at in each_required(result, path, "Alternatives")
    ]
    return Segment.ranked(
        hypotheses,
        final=not checks.flag(result.get("IsPartial"), f"{path}IsPartial"),
        channel=checks.optional_name(result.get("ChannelId"), f"{path}ChannelId"),
    )


def _batch(results: Json, path: str) -> list[Segment]:
    if results.get("channel_labels"):  # The transcript then mixes the channels.
        labels = checks.mapping(results["channel_labels"], f"{path}channel_labels")
        return from_words(
            word
            for channel, at in each_required(labels, f"{path}channel_labels.", "channels")
            for word in _words(channel, at, channel=at)
        )
    if results.get("segments"):  # There only if alternatives were asked for.
        return [_alternatives(*segment) for segment in each(results, path, "segments")]
    score = mean(word.confidence for word in _words(results, path)) or None
    return [
        Segment.of(words(transcript.get("transcript"), f"{at}transcript"), score)
        for transcript, at in each_required(results, path, "transcripts")
    ]


def _alternatives(segment: Json, path: str) -> Segment:
    hypotheses = [
        Hypothesis(
            words(alternative.get("transcript"), f"{at}transcript"),
            mean(_score(*item) for item in _spoken(alternative, at, "items", "type")) or None,
        )
        for alternative, at in each_required(segment, path, "alternatives")
    ]
    return Segment.ranked(hypotheses)


def _words(parent: Json, path: str, channel: str | None = None) -> list[TimedWord]:
    found = []
    for item, item_path in each(parent, path, "items"):
        mark = item.get("type") == "punctuation"
        for best, at in list(each_required(item, item_path, "alternatives"))[:1]:
            text = words(best.get("content"), f"{at}content")
            found.append(TimedWord(text, None if mark else _score(best, at), channel, mark))
    return found


def _spoken(parent: Json, path: str, key: str, kind: str) -> list[tuple[Json, str]]:
    """The items less the punctuation, whose confidence of 0 means nothing."""
    return [(item, at) for item, at in each(parent, path, key) if item.get(kind) != "punctuation"]


def _score(item: Json, path: str, key: str = "confidence") -> float | None:
    value = item.get(key)
    if isinstance(value, str):  # A batch job writes its numbers as strings.
        with suppress(ValueError):
            value = float(value)
    return probability(value, path + key)


READER = OutputReader("Amazon Transcribe", _matches, _read)
