"""Each turn's act, and the intents of a model that stand for an act."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from sayso.compiled import Array, compiled
from sayso.dialogue.acts import SHORT_REPLY, CueWords, SaidAct, cue_words, find_act
from sayso.features.batch import Batch
from sayso.features.ngrams import build_table, find_key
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
_PLENTY = 40
"""With more examples of an act than this, the classifiers know best what each wording means."""
_ANYWHERE, _AMONG_KNOWN, _KNOWN, _AT_AN_END = range(len(CueWords._fields))


def find_acts(items: Checked, batch: Batch) -> dict[int, SaidAct]:
    """By row, for those that have one. Few rows get past the look at their words' hashes."""
    likely = np.empty(len(batch), bool)
    _mark_likely(batch.tokens.bounds, batch.tokens.hashes, *_cue_table(batch.language), likely)
    found = {}
    for index in likely.nonzero()[0].tolist():
        row = as_row(items[index])
        if said := find_act(row.text, batch.language, "confirm" in (row.state or "")):
            found[index] = said
    return found


@cache
def _cue_table(language: str) -> tuple[Array, Array]:
    """The table of all cue words, and for each of them, whether it is in each of `CueWords`."""
    kinds = cue_words(language)
    words = sorted(frozenset[str]().union(*kinds))
    table = build_table(np.array([hash_word(word) for word in words], np.uint64))
    return table, np.array([[word in kind for word in words] for kind in kinds], bool)


@compiled
def _mark_likely(bounds: Array, hashes: Array, table: Array, kinds: Array, likely: Array) -> None:
    for row in range(len(likely)):
        first, last = bounds[row], bounds[row + 1]
        sure, among_known, unknown = last - first <= SHORT_REPLY, False, 0
        for at in range(first, last):
            word = find_key(table, hashes[at])
            if word < 0 or not kinds[_KNOWN, word]:
                unknown += 1
            if word >= 0:
                at_an_end = min(at - first, last - 1 - at) <= SHORT_REPLY
                sure |= kinds[_ANYWHERE, word] or (at_an_end and kinds[_AT_AN_END, word])
                among_known |= kinds[_AMONG_KNOWN, word]
        likely[row] = sure or (among_known and unknown <= 1)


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
            chance = (count + 1) / (totals[name] + 2)
            intents[name][label] = chance if totals[name] <= _PLENTY else 0.0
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
            slots[index] = tuple(s for s in given if _is_value(s, found, row, dictionary))
        asked = requested(row.state)
        answered = any(slot.name in asked and not slot.as_said for slot in slots[index])
        if answered and acts.get(index) not in ("agent", "start_over"):
            acts[index] = "answer"
    return acts


def _is_value(slot: Slot, said: SaidAct, row: Utterance, dictionary: Dictionary) -> bool:
    """There is no number in "one moment", but "one minute" can be the duration asked for."""
    if slot.start is None or slot.end is None or slot.end <= said.start or said.end <= slot.start:
        return True
    if (concept := dictionary.concept_of(slot.name)) and str(slot.value) in concept.values:
        return True
    was_read = str(slot.value).casefold() != row.text[slot.start : slot.end].casefold()
    is_wanted = slot.name in (requested(row.state) or [slot.name])
    return was_read and is_wanted and slot.start <= said.start and said.end <= slot.end
