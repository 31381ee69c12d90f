"""What keeps time and memory in bounds when rows, intents or texts are many or long."""

import tracemalloc
from collections import Counter

import numpy as np
import pytest

import sayso
from sayso.features.batch import Batch
from sayso.model import pipeline_of
from sayso.rules import Rules
from sayso.selection.choice import choose
from sayso.slots.dataset import SequenceDataset
from sayso.slots.features import Column, FeatureIndex, features_of
from sayso.training import propagation
from sayso.training.training_set import TrainingSet
from sayso.utterance import Slot, Utterance

WORDS_ALONE = {"language": "en", "encoder": "none"}


def thinned(rows, every):
    return [row if place % every == 0 else row.observed() for place, row in enumerate(rows)]


def test_training_reads_each_text_once_and_the_model_keeps_no_text(telephone, monkeypatch):
    read, texts = Rules.read, Counter()

    def counted(rules, text, *rest):
        texts[text, *rest] += 1
        return read(rules, text, *rest)

    monkeypatch.setattr(Rules, "read", counted)
    model = sayso.train(thinned(telephone.train, 5), rules=telephone.rules, **WORDS_ALONE)
    assert set(texts.values()) == {1}
    pipeline_of(model).rules.read(*next(iter(texts)))
    assert set(texts.values()) == {1, 2}


def test_many_intents_need_no_table_of_rows_by_intents():
    rows = [Utterance(f"word{n % 20}", f"intent{n % 2500}") for n in range(5000)]
    batch = Batch("en", [row.text for row in rows])
    TrainingSet.of(rows[:9], batch.take(np.arange(9)), np.ones(9)).fit_ensemble(
        "default", 0
    )  # compiles
    tracemalloc.start()
    training_set = TrainingSet.of(rows, batch, np.ones(len(rows)))
    training_set.take(np.flatnonzero(training_set.real)).fit_ensemble("default", 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * 5000 * 2500


def test_a_sample_of_the_labels_still_finds_the_doubtful_rows(telephone, monkeypatch):
    monkeypatch.setattr(propagation, "_MOST_LABELLED", 40)
    monkeypatch.setattr("sayso.intents.words.WordClassifier.calibration_rows", 50)
    rows = thinned(telephone.train, 2)
    picks = [choice.place for choice in choose(rows, 40, **WORDS_ALONE)]
    pseudo_labels = sayso.train(rows[::2], **WORDS_ALONE).parse_many(rows).intents
    wrong = np.array(pseudo_labels) != [row.intent for row in telephone.train]
    assert not any(rows[place].labelled for place in picks)
    assert wrong[picks].mean() > 1.3 * wrong[1::2].mean()


def test_a_few_pages_are_not_augmented_into_hundreds(monkeypatch):
    of, sizes = SequenceDataset.of, []

    def counted(*arguments):
        sizes.append(len(dataset := of(*arguments)))
        return dataset

    monkeypatch.setattr(SequenceDataset, "of", counted)
    page = " and so on" * 170
    rows = [Utterance(f"to x{n}{page}", "go", (Slot("to", None, 3, 5),)) for n in range(8)]
    assert sayso.train(rows, **WORDS_ALONE).parse(f"to x3{page}").slots[0].value == "x3"
    assert 8 < sizes[0] < 150


@pytest.mark.parametrize(("read", "least"), [(slice(None), 1), ([0, 3], 3)])
def test_slot_features_are_numbered_in_parts_as_they_are_at_once(read, least, monkeypatch):
    monkeypatch.setattr("sayso.slots.dataset._TOKENS_AT_ONCE", 10)
    random = np.random.default_rng(0)
    bounds = np.cumsum([0, *random.integers(1, 9, 40)])
    columns = random.integers(60, size=(bounds[-1], len(Column)), dtype=np.uint64)
    index, numbers = SequenceDataset(columns, np.zeros(len(columns)), bounds).numbered(read, least)
    features = features_of(columns, bounds)[:, read]
    whole = FeatureIndex.fit(features, least)
    assert index.keys.tolist() == whole.keys.tolist()
    assert numbers.tolist() == whole.numbers(features).tolist()
