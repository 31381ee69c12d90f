"""Azure AI Speech: the SDK's and REST API's results, and batch and fast transcriptions."""

from sayso.formats import checks
from sayso.formats.recognisers.fields import (
    Json,
    OutputReader,
    confidence,
    each,
    each_required,
    failed,
    has,
    words,
)
from sayso.formats.recognisers.segments import Segment
from sayso.utterance import Hypothesis

_SILENCES = ("NoMatch", "InitialSilenceTimeout", "BabbleTimeout")


def _matches(output: Json) -> bool:
    results = "RecognitionStatus", "NBest", "recognizedPhrases", "combinedPhrases"
    return has(output, *results) or {"Text", "Offset"} <= output.keys()


def _read(output: Json, path: str) -> list[Segment]:
    if "recognizedPhrases" in output:
        phrases = each_required(output, path, "recognizedPhrases")
        return [_batch_phrase(*phrase) for phrase in phrases] or [Segment()]
    if "combinedPhrases" in output:
        phrases = each(output, path, "phrases" if output.get("phrases") else "combinedPhrases")
        return [_fast_phrase(*phrase) for phrase in phrases] or [Segment()]
    if output.get("RecognitionStatus") == "EndOfDictation":
        return []
    channel = checks.optional_name(output.get("Channel"), f"{path}Channel")
    return [_result(output, path)._replace(channel=channel)]


def _result(output: Json, path: str) -> Segment:
    if _is_silence(output, path, "RecognitionStatus"):
        return Segment()
    if output.get("NBest") or ("NBest" in output and not has(output, "DisplayText", "Text")):
        return _nbest(output, path, "NBest", "Lexical", "Display", "Confidence")
    # An interim result has a `Text` and no status.
    key = "Text" if "Text" in output else "DisplayText"
    return Segment.of(words(output.get(key), path + key), final="RecognitionStatus" in output)


def _is_silence(output: Json, path: str, key: str) -> bool:
    status = checks.name(output.get(key, "Success"), path + key)
    if status != "Success" and status not in _SILENCES:
        raise failed(status)
    return status in _SILENCES


def _nbest(output: Json, path: str, key: str, lexical: str, display: str, score: str) -> Segment:
    """The first is the result, even if it is empty or a later one has more confidence."""
    hypotheses = []
    for entry, at in each_required(output, path, key):
        form = lexical if entry.get(lexical) or display not in entry else display
        hypotheses.append(
            Hypothesis(words(entry.get(form), at + form), confidence(entry, at, score))
        )
    return Segment.ranked(hypotheses)


def _batch_phrase(phrase: Json, path: str) -> Segment:
    if _is_silence(phrase, path, "recognitionStatus"):
        return Segment()
    segment = _nbest(phrase, path, "nBest", "lexical", "display", "confidence")
    return segment._replace(channel=checks.optional_name(phrase.get("channel"), f"{path}channel"))


def _fast_phrase(phrase: Json, path: str) -> Segment:
    channel = checks.optional_name(phrase.get("channel"), f"{path}channel")
    text = words(phrase.get("text"), f"{path}text")
    return Segment.of(text, confidence(phrase, path), channel=channel)


READER = OutputReader("Azure", _matches, _read, ("Text",))
