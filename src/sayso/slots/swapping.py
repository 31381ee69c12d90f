"""More training sentences from few, by putting other values into the same words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sayso.slots.sentence import Sentence, Tag, sentences_of, tokens_within
from sayso.utterance import Utterance
from sayso.values import Dictionary

_LISTED = 0.5


def swapped(
    frames: Sequence[Sentence],
    donors: Sequence[Sentence],
    count: int,
    dictionary: Dictionary,
    listed: dict[str, list[str]],
    random: np.random.Generator,
) -> list[Sentence]:
    """`count` of the `frames`, with values from `donors` or from the ways `listed` for a slot."""
    said: defaultdict[str, list[str]] = defaultdict(list)
    for donor in donors:
        for tag in donor.tags:
            said[tag.name].append(donor.text[slice(*donor.offsets(tag.first, tag.last))])

    def other(name: str) -> str | None:
        from_list = listed.get(name) and (not said[name] or random.random() < _LISTED)
        choices = listed[name] if from_list else said[name]
        return choices[random.integers(len(choices))] if choices else None

    chosen = (frames[number] for number in random.integers(len(frames), size=count))
    made = (_refill(frame, [other(tag.name) for tag in frame.tags], dictionary) for frame in chosen)
    return [sentence for sentence in made if sentence.words]


def listed_ways(names: Sequence[str], dictionary: Dictionary) -> dict[str, list[str]]:
    """For each slot with a list, every way that the list gives of saying a value."""
    concepts = {name: concept for name in names if (concept := dictionary.concept_of(name))}
    ways = {
        concept.name: [way for value, others in concept.values.items() for way in (value, *others)]
        for concept in dictionary.concepts
    }
    return {name: ways[concept.name] for name, concept in concepts.items()}


def _refill(frame: Sentence, values: Sequence[str | None], dictionary: Dictionary) -> Sentence:
    text, copied, spans = "", 0, []
    for tag, value in zip(frame.tags, values, strict=True):
        start, end = frame.offsets(tag.first, tag.last)
        said = value or frame.text[start:end]
        text += f"{frame.text[copied:start]} "
        spans.append((tag.name, len(text), len(text) + len(said)))
        text, copied = f"{text}{said} ", end
    text += frame.text[copied:]
    row = Utterance(text, state=frame.state, time=frame.time)
    [sentence] = sentences_of([(text, row, frame.intent)], dictionary)
    tags = (Tag(name, *tokens_within(sentence, start, end)) for name, start, end in spans)
    sentence.tags = [tag for tag in tags if tag.first < tag.last]
    return sentence
