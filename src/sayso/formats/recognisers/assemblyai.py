"""AssemblyAI: a file's transcript, and the messages of version 3 of its streams."""

from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.recognisers.fields import (
    Json,
    OutputReader,
    check_no_error,
    confidence,
    each,
    probability,
    words,
)
from sayso.formats.recognisers.segments import Segment, TimedWord, from_words, mean

_EVENTS = (
    *("Begin", "Termination", "Heartbeat", "Silence", "Warning"),
    *("SpeakerRevision", "LLMGatewayResponse"),
)
_TRANSCRIPTS = (
    {"status", "audio_url", "words", "confidence"},
    {"session_id", "audio_duration_ms", "words", "confidence"},  # the synchronous API's
)


def _matches(output: Json) -> bool:
    if "text" in output:
        return any(keys <= output.keys() for keys in _TRANSCRIPTS)
    return {"turn_order", "end_of_turn"} <= output.keys() or output.get("type") in _EVENTS


def _read(output: Json, path: str) -> list[Segment]:
    if "text" in output:
        return _transcript(output, path)
    return [] if output.get("type") in _EVENTS else [_turn(output, path)]


def _transcript(output: Json, path: str) -> list[Segment]:
    check_no_error(output)
    status = checks.name(output.get("status", "completed"), f"{path}status")
    if status != "completed":
        raise DataError(
            f"AssemblyAI's transcript is {status[:40]!r}. Fetch it again once it is 'completed'."
        )
    spoken = [
        TimedWord(
            words(word.get("text"), f"{at}text"),
            probability(word.get("confidence"), f"{at}confidence"),
            checks.optional_name(word.get("channel"), f"{at}channel"),
        )
        for word, at in each(output, path, "words")
    ]
    if len({word.channel for word in spoken}) > 1:  # `text` then mixes them
        return from_words(spoken)
    text = words(output["text"] or "", f"{path}text")
    return [Segment.of(text, confidence(output, path))]


def _turn(output: Json, path: str) -> Segment:
    """Each message holds the whole turn so far. `end_of_turn_confidence` is not about its words."""
    final = checks.flag(output["end_of_turn"], f"{path}end_of_turn")
    # A word that may still change is listed, but is not yet in the transcript.
    listed = list(each(output, path, "words"))
    written = [(word, at) for word, at in listed if word.get("word_is_final")] or listed
    scores = (probability(word.get("confidence"), f"{at}confidence") for word, at in written)
    return Segment.of(
        words(output.get("transcript"), f"{path}transcript"),
        mean(scores) or None,
        final=final,
        id=checks.name(output["turn_order"], f"{path}turn_order"),
        formatted=checks.flag(output.get("turn_is_formatted"), f"{path}turn_is_formatted"),
    )


READER = OutputReader("AssemblyAI", _matches, _read, ("transcript", "utterance"))
