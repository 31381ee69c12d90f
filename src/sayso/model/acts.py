"""Each turn's act, and the intents of a model that stand for an act."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from sayso.compiled import Array
from sayso.dialogue.acts import SHORT_REPLY, SaidAct, cue_words, find_act
from sayso.features.batch import Batch
from sayso.features.ngrams import build_table, look_up
from sayso.features.parts import name_as_words
from sayso.features.tokens import hash_word
from sayso.intents.calibrator import Predictions
from sayso.model.inputs import Checked, as_row
from sayso.parse import Act
from sayso.slots.sentence import requested
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary

type ActIntents = Mapping[str, Mapping[str, float]]
"""For each act, the intents that stand for it, with the chance that the act alone means each."""

_BESIDE_OTHER_WORDS = 0.5
"""What an example counts for if it says more than the act."""


def find_acts(items: Checked, batch: Batch) -> dict[int, SaidAct]:
    """By row, for those that have one. Few rows get past the look at their words' hashes."""
    tokens = batch.tokens
    cues = (look_up(_cue_table(batch.language), tokens.hashes) >= 0).nonzero()[0]
    before, bounds = cues.searchsorted(tokens.bounds), tokens.bounds
    likely = (before[1:] > before[:-1]) | (bounds[1:] - bounds[:-1] <= SHORT_REPLY)
    found = {}
    for index in likely.nonzero()[0].tolist():
        row = as_row(items[index])
        if said := find_act(row.text, batch.language, "confirm" in (row.state or "")):
            found[index] = said
    return found


@cache
def _cue_table(language: str) -> Array:
    return build_table(np.array([hash_word(word) for word in cue_words(language)], np.uint64))


def fit_act_intents(rows: Sequence[Utterance], batch: Batch) -> ActIntents:
    """An intent stands for an act that half of its examples make. Its name can count as one."""
    sizes = Counter(row.intent for row in rows)
    said = [(rows[index].intent, act) for index, act in find_acts(rows, batch).items()]
    for intent in [label for label in sizes if isinstance(label, str)]:
        if (act := find_act(name_as_words(intent), batch.language)) and act.alone:
            said.append((intent, act))
            sizes[intent] += 1
    alone = Counter((act.act, intent) for intent, act in said if act.alone)
    beside = Counter((act.act, intent) for intent, act in said if not act.alone)
    totals = Counter(act.act for _, act in said if act.alone)
    intents: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (name, label), count in alone.items():
        share = (count + _BESIDE_OTHER_WORDS * beside[name, label]) / sizes[label]
        if isinstance(label, str) and share >= 0.5:
            intents[name][label] = (count + 1) / (totals[name] + 2)
    return dict(intents)


def reach_intents(
    acts: Mapping[int, SaidAct], intents: ActIntents, names: Sequence[str], predictions: Predictions
) -> None:
    """Where the classifiers missed an intent that stands for the turn's act, put it first."""
    for index, said in acts.items():
        chances = intents.get(said.act)
        if not chances or not (said.alone or (said.act == "agent" and predictions.rejected[index])):
            continue
        ranked = (names[intent] for intent in predictions.ranking[index].tolist() if intent >= 0)
        intent = next((name for name in ranked if name in chances), next(iter(chances)))
        if chances[intent] > max(predictions.chances[index, 0], 0.5):
            predictions.put_first(index, names.index(intent), chances[intent])


def with_answers(
    said: Mapping[int, SaidAct],
    items: Checked,
    slots: list[tuple[Slot, ...]] | None,
    dictionary: Dictionary,
) -> dict[int, Act]:
    """Each row's act, given its slots. Those that were read from an act's words are removed."""
    acts: dict[int, Act] = {index: found.act for index, found in said.items()}
    for index, given in enumerate(slots or ()):
        if not (slots and given):
            continue
        row = as_row(items[index])
        if found := said.get(index):
            slots[index] = tuple(s for s in given if _is_value(s, found, row.text, dictionary))
        asked = requested(row.state)
        answered = any(slot.name in asked and not slot.as_said for slot in slots[index])
        if answered and acts.get(index) not in ("agent", "start_over"):
            acts[index] = "answer"
    return acts


def _is_value(slot: Slot, said: SaidAct, text: str, dictionary: Dictionary) -> bool:
    """There is no number in "one moment", but "one minute" can be a duration."""
    if slot.start is None or slot.end is None or slot.end <= said.start or said.end <= slot.start:
        return True
    if (concept := dictionary.concept_of(slot.name)) and str(slot.value) in concept.values:
        return True
    was_read = str(slot.value).casefold() != text[slot.start : slot.end].casefold()
    return was_read and slot.start <= said.start and said.end <= slot.end
