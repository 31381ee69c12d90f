"""Vosk: a result, a partial one, or a list of alternatives."""

import math

from sayso.formats import checks
from sayso.formats.recognisers.fields import Json, OutputReader, each, lists, word_confidence, words
from sayso.formats.recognisers.segments import Segment
from sayso.utterance import Hypothesis

PLAIN_KEYS = {"text", "result", "spk", "spk_frames"}
"""Those of an output that has a text and no scores."""


def _matches(output: Json) -> bool:
    if "text" in output:
        return lists(output, "result", "conf")
    return isinstance(output.get("partial"), str) or lists(output, "alternatives", "text")


def _read(output: Json, path: str) -> list[Segment]:
    if "text" in output:
        text = words(output["text"], f"{path}text")
        return [Segment.of(text, word_confidence(output, path, "result", "conf"))]
    if output.get("alternatives"):
        return [_alternatives(output, path)]
    text = words(output["partial"], f"{path}partial")
    return [Segment.of(text, word_confidence(output, path, "partial_result", "conf"), final=False)]


def _alternatives(output: Json, path: str) -> Segment:
    """These scores are negated costs, of which only the differences mean anything."""
    listed = [
        (
            words(alternative.get("text"), f"{at}text"),
            checks.number(alternative.get("confidence"), f"{at}confidence"),
        )
        for alternative, at in each(output, path, "alternatives")
    ]
    top = max(score for _, score in listed)
    weights: dict[str, float] = {}
    for text, score in listed:
        weights[text] = weights.get(text, 0) + math.exp(score - top)
    total = sum(weights.values())
    ranked = sorted(weights, key=lambda text: -weights[text])
    hypotheses = [Hypothesis(text, weights[text] / total) for text in ranked]
    return Segment(hypotheses, hypotheses[0].score if len(listed) > 1 else None)


READER = OutputReader("Vosk", _matches, _read)
