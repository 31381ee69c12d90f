"""What a recogniser heard in a stretch of audio, and how consecutive stretches make one turn."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from sayso.errors import DataError
from sayso.formats import checks
from sayso.utterance import MAX_NBEST, Hypothesis


class Segment(NamedTuple):
    """The first of `hypotheses` is the result. Silence has none, or an empty first one."""

    hypotheses: Sequence[Hypothesis] = ()
    confidence: float | None = None
    final: bool | None = True
    """False for an interim result, and None where the output does not say."""
    channel: str | None = None
    id: str | None = None
    """Set by a stream that may send a final result twice."""
    formatted: bool = False
    """Whether it may be the second sending, with case and punctuation added."""

    @classmethod
    def of(cls, text: str, confidence: float | None = None, **fields: Any) -> Segment:
        return cls([Hypothesis(text)], confidence, **fields)

    @classmethod
    def ranked(cls, hypotheses: Sequence[Hypothesis], **fields: Any) -> Segment:
        """From an N-best list whose scores are confidences."""
        confidence = hypotheses[0].score if hypotheses else None
        # Scores that contradict the order would let a later hypothesis outvote the result.
        if any((hypothesis.score or 0) > (confidence or 0) for hypothesis in hypotheses):
            hypotheses = [Hypothesis(hypothesis.text) for hypothesis in hypotheses]
        return cls(hypotheses, confidence, **fields)

    @property
    def text(self) -> str:
        return self.hypotheses[0].text if self.hypotheses else ""

    def repeats(self, earlier: Segment) -> bool:
        same = self.id is not None and self.id == earlier.id
        return same and self.formatted and not earlier.formatted

    def to_row(self) -> dict[str, Any]:
        listed = self.hypotheses[:MAX_NBEST] if self.text and self.hypotheses[1:] else ()
        return {
            "text": self.text,
            "nbest": [{"text": entry.text, "score": entry.score} for entry in listed],
            "asr_confidence": self.confidence if self.text else None,
        }


class TimedWord(NamedTuple):
    """A word or punctuation mark of an output that lists them one by one."""

    text: str
    confidence: float | None
    channel: str | None
    attached: bool = False
    """Written with no space before it."""


def mean(probabilities: Iterable[float | None]) -> float | None:
    """Over words. A product would make every long turn look misheard."""
    known = [probability for probability in probabilities if probability is not None]
    return fmean(known) if known else None


def from_words(words: Iterable[TimedWord], final: bool = True) -> list[Segment]:
    """A segment for each channel."""
    channels: dict[str | None, list[TimedWord]] = {}
    for word in words:
        channels.setdefault(word.channel, []).append(word)
    segments = []
    for channel, spoken in channels.items():
        text = "".join(word.text if word.attached else f" {word.text}" for word in spoken)
        text = checks.text(" ".join(text.split()), "the joined text")
        confidence = mean(word.confidence for word in spoken) or None
        segments.append(Segment.of(text, confidence, final=final, channel=channel))
    return segments or [Segment(final=final)]


def settled(messages: Sequence[Sequence[Segment]]) -> tuple[list[Segment], list[Segment]]:
    """A stream's final segments, and the interim ones that no later message has replaced."""
    # A stream marks some of its results, and leaves the mark out where it is false.
    is_stream = any(segment.final is not None for message in messages for segment in message)
    finals: list[Segment] = []
    interims: dict[str | None, list[Segment]] = {}
    for message in messages:
        latest: dict[str | None, list[Segment]] = {}
        for segment in message:
            if segment.final or not is_stream:
                if finals and segment.repeats(finals[-1]):
                    finals.pop()
                finals.append(segment)
                latest[segment.channel] = []
            elif segment.text:
                latest.setdefault(segment.channel, []).append(segment)
        interims |= latest
    return finals, [segment for segments in interims.values() for segment in segments]


def joined(segments: Sequence[Segment]) -> Segment:
    """One turn from consecutive segments."""
    spoken = _one_channel([segment for segment in segments if segment.text])
    if len(spoken) < 2:
        return spoken[0] if spoken else Segment()
    best = [segment.text for segment in spoken]
    text = checks.text(" ".join(best), "the joined text")
    # Each alternative differs from the best text in one segment; second choices come first.
    others = (
        " ".join([*best[:index], segment.hypotheses[rank].text, *best[index + 1 :]])
        for rank in range(1, MAX_NBEST)
        for index, segment in enumerate(spoken)
        if rank < len(segment.hypotheses)
    )
    return Segment(
        [Hypothesis(" ".join(one.split())) for one in (text, *islice(others, MAX_NBEST - 1))],
        mean(segment.confidence for segment in spoken for _ in segment.text.split()),
    )


def _one_channel(segments: list[Segment]) -> list[Segment]:
    channels: dict[str | None, list[Segment]] = {}
    for segment in segments:
        channels.setdefault(segment.channel, []).append(segment)
    # A mono call saved as stereo says the same thing twice.
    if len({" ".join(segment.text for segment in said) for said in channels.values()}) > 1:
        raise DataError(
            f"the recogniser heard different words on {len(channels)} channels. "
            "Give it the caller's channel alone."
        )
    return next(iter(channels.values()), [])
