"""More training sentences from few, by putting other values into the same words."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sayso.slots.sentence import Sentence, Tag, sentences_of, tokens_within
from sayso.utterance import Utterance
from sayso.values import Dictionary

_LISTED = 0.5


def augmented(
    templates: Sequence[Sentence],
    donors: Sequence[Sentence],
    count: int,
    dictionary: Dictionary,
    listed: dict[str, list[str]],
    random: np.random.Generator,
) -> list[Sentence]:
    """`count` of the `templates`, with values from `donors` or those `listed` for a slot."""
    said: defaultdict[str, list[str]] = defaultdict(list)
    for donor in donors:
        for tag in donor.tags:
            said[tag.name].append(donor.text[slice(*donor.offsets(tag.first, tag.last))])

    def other(name: str) -> str | None:
        from_list = listed.get(name) and (not said[name] or random.random() < _LISTED)
        choices = listed[name] if from_list else said[name]
        return choices[random.integers(len(choices))] if choices else None

    chosen = (templates[number] for number in random.integers(len(templates), size=count))
    made = (
        _with_values(template, [other(tag.name) for tag in template.tags], dictionary)
        for template in chosen
    )
    return [sentence for sentence in made if sentence.words]


def surface_forms(names: Sequence[str], dictionary: Dictionary) -> dict[str, list[str]]:
    """For each slot with a list, every way that the list gives of saying a value."""
    concepts = {name: concept for name in names if (concept := dictionary.concept_of(name))}
    ways = {
        concept.name: [way for value, others in concept.values.items() for way in (value, *others)]
        for concept in dictionary.concepts
    }
    return {name: ways[concept.name] for name, concept in concepts.items()}


def _with_values(
    template: Sentence, values: Sequence[str | None], dictionary: Dictionary
) -> Sentence:
    text, copied, spans = "", 0, []
    for tag, value in zip(template.tags, values, strict=True):
        start, end = template.offsets(tag.first, tag.last)
        said = value or template.text[start:end]
        text += f"{template.text[copied:start]} "
        spans.append((tag.name, len(text), len(text) + len(said)))
        text, copied = f"{text}{said} ", end
    text += template.text[copied:]
    row = Utterance(text, state=template.state, time=template.time)
    [sentence] = sentences_of([(text, row, template.intent)], dictionary)
    tags = (Tag(name, *tokens_within(sentence, start, end)) for name, start, end in spans)
    sentence.tags = [tag for tag in tags if tag.first < tag.last]
    return sentence
