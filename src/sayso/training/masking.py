"""The one way in for texts: no secret reaches a model, its vectors or their cache."""

from collections.abc import Sequence
from dataclasses import replace

from sayso.intents.cascade import Cascade
from sayso.masking import Masker, versions_of, with_stand_ins
from sayso.model.normalisation import Normalised
from sayso.training.requests import wholes
from sayso.training.resources import Resources
from sayso.utterance import Utterance


def masked_rows(rows: Sequence[Utterance], resources: Resources) -> list[Utterance]:
    """In the same order. The numbers that the dictionary and the rules list stay."""
    rules = resources.rules.source.files if resources.rules else ()
    masker = Masker.of(resources.language, rows, resources.dictionary.concepts, rules)
    return [masker.row(row) for row in rows]


def safe_rows(rows: Sequence[Utterance], resources: Resources) -> list[Utterance]:
    """To learn from: with a stand-in for each secret."""
    return with_stand_ins(masked_rows(rows, resources), resources.language)


def with_masked_examples(
    cascade: Cascade,
    masked: Sequence[Utterance],
    learnt: Sequence[Utterance],
    normalised: Normalised,
) -> Cascade:
    """The examples that a model keeps show masks again, since nobody said their stand-ins.

    One that is a part of a turn shows the whole, by which it is found if that turn is erased.
    """
    turns = wholes(masked)
    masks = {
        text: turns.get(mask, mask)
        for row, shown in zip(learnt, masked, strict=True)
        if row is not shown or shown.text in turns
        for text, mask in zip(versions_of(row), versions_of(shown), strict=True)
        if text != turns.get(mask, mask)
    }
    spelled = {normalised.text(text): mask for text, mask in masks.items()}
    examples = cascade.ensemble.examples
    examples = replace(examples, texts=[spelled.get(text, text) for text in examples.texts])
    return replace(cascade, ensemble=replace(cascade.ensemble, examples=examples))
