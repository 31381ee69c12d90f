import logging
import random
from dataclasses import replace
from datetime import datetime, timedelta
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spellchecker import SpellChecker

import sayso
from sayso.features.neighbours import nearest_neighbours, neighbour_graph, unit
from sayso.model import pipeline_of
from sayso.selection.choice import _cover, choose
from sayso.training.pool import Pool
from sayso.utterance import Feedback, Utterance

EXAMPLE = files("sayso") / "examples"
TRAIN = sayso.read(str(EXAMPLE / "telephone" / "en" / "train.jsonl"))
POOL = [row.observed() for row in TRAIN]
START = datetime(2026, 1, 1)


def places(rows, count, **options):
    return [choice.place for choice in choose(rows, count, language="en", **options)]


def test_the_first_picks_cover_more_intents_than_chance():
    def covered(picks):
        return len({TRAIN[place].intent for place in picks} - {None})

    by_chance = np.mean([covered(random.Random(n).sample(range(550), 25)) for n in range(20)])
    assert covered(places(POOL, 25)) >= by_chance + 3


def test_later_picks_are_rows_that_the_model_gets_wrong():
    rows = [row if place % 5 == 0 else row.observed() for place, row in enumerate(TRAIN)]
    choices = choose(rows, 40, language="en")
    assert not any(choice.row.labelled for choice in choices)
    guesses = sayso.train(rows[::5], language="en").parse_many(POOL).intents
    wrong = np.array([guess != row.intent for guess, row in zip(guesses, TRAIN, strict=True)])
    assert wrong[[choice.place for choice in choices]].mean() > 1.3 * wrong.mean()


def test_a_common_wording_is_picked_once_and_early():
    rows = POOL + [Utterance(text) for text in ("Operator!", "uh operator") * 60]
    said = [c for c in choose(rows, 30, language="en") if c.weight >= 120]
    assert len(said) == 1


def test_noise_does_not_fill_the_batch():
    draw = random.Random(0)
    words = sorted(SpellChecker().word_frequency.words())
    noise = [Utterance(" ".join(draw.sample(words, 3))) for _ in POOL]
    assert sum(place >= len(POOL) for place in places(POOL + noise, 40)) <= 12


def test_rules_send_the_author_to_what_they_miss():
    rules = str(EXAMPLE / "telephone" / "en" / "rules.txt")
    test = [row.observed() for row in sayso.read(str(EXAMPLE / "telephone" / "en" / "test.jsonl"))]
    reader = pipeline_of(sayso.train(rules=rules, language="en")).rules
    picks = places(test, 15, rules=rules)
    assert sum(reader.read_row(test[place]).rule is None for place in picks) >= 13


def test_slot_doubt_changes_the_choice():
    trains = sayso.read(str(EXAMPLE / "trains" / "train.jsonl"))
    rows = [row if place % 6 == 0 else row.observed() for place, row in enumerate(trains)]
    with_slots, without = (
        {choice.place for choice in choose(own, 30, language="fr", encoder="none")}
        for own in (rows, [replace(row, slots=None, markers=()) for row in rows])
    )
    model = sayso.train(trains[::6], language="fr", encoder="none")

    def doubt(places):
        parses = model.parse_many([trains[place].text for place in places])
        return sum(1 - min((slot.confidence for slot in own.slots), default=1) for own in parses)

    assert doubt(with_slots) > doubt(without)


def test_every_unlabelled_row_can_be_had():
    rows = ["hello", "Hello!", "", Utterance("goodbye", "bye"), "goodbye"]
    assert sorted(places(rows, 10, encoder="none")) == [0, 1, 2, 4]


def test_drift_favours_recent_rows():
    def dated(rows):
        return [replace(row, time=START + timedelta(hours=n)) for n, row in enumerate(rows)]

    drifting = [row.observed() for row in sorted(TRAIN, key=lambda row: str(row.intent))]
    steady = random.Random(0).sample(POOL, len(POOL))
    assert np.median(places(dated(drifting), 30)) > 370
    assert places(dated(steady), 30) == places(steady, 30)


@pytest.mark.parametrize("changed", [True, False])
def test_recent_labels_win_only_after_a_change(changed, caplog):
    draw = random.Random(0)
    rows = []
    for day, row in enumerate(draw.choices([row for row in TRAIN if row.intent], k=1500)):
        moved = changed and day > 1100 and row.intent in ("pay_bill", "lost_phone")
        rows.append(
            replace(
                row,
                intent="talk_to_agent" if moved else row.intent,
                time=START + timedelta(days=day),
                dialogue=str(day),
            )
        )
    with caplog.at_level(logging.INFO, "sayso"):
        model = sayso.train(rows, language="en", encoder="none")
    assert ("Recent rows count for more" in caplog.text) == changed
    bills = {row.text for row in TRAIN if row.intent == "pay_bill"}
    said_lately = model.parse_many(sorted({row.text for row in rows[1300:]} & bills)).intents
    assert set(said_lately) == {"talk_to_agent" if changed else "pay_bill"}


def test_a_pool_drops_twins_and_merges_a_dialogues_repeats():
    no, yes = Feedback("a", "no"), Feedback("b", "yes")
    rows = [
        Utterance("Pay my bill!", "pay"),
        Utterance("pay my bill"),
        Utterance("pay my bill", state="another prompt"),
        Utterance("help", dialogue="1", feedback=(no,)),
        Utterance("help", dialogue="1", feedback=(no, yes)),
        *[Utterance("agent")] * 10,
    ]
    pool = Pool.of(rows, "en", 0)
    assert [row.text for row in pool.rows] == ["pay my bill", "help", "agent", "agent"]
    assert pool.rows[1].feedback == (no, yes)
    assert pool.counts.tolist() == [1, 1, 5, 5]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10**6), st.integers(1, 12))
def test_lazy_covering_picks_as_plain_greedy_does(seed, count):
    draw = np.random.default_rng(seed)
    likeness, cover, at_stake = draw.random((20, 20)) + np.eye(20), np.zeros(20), draw.random(20)
    picks = _cover(likeness, cover, at_stake, np.arange(20), count)
    for pick in picks:
        gains = np.maximum(likeness - cover, 0) @ at_stake
        assert gains[pick] == pytest.approx(gains.max())
        cover = np.maximum(cover, likeness[pick])
    assert len(set(picks)) == count


@pytest.mark.parametrize("rows", [1, 5, 4000])
def test_neighbours_are_mostly_the_true_ones(rows):
    draw = np.random.default_rng(0)
    vectors = draw.normal(size=(60, 32))[draw.integers(60, size=rows)] + draw.normal(
        size=(rows, 32)
    )
    vectors = unit(vectors).astype(np.float32)
    found, _ = nearest_neighbours(vectors, 10, 0)
    true = np.argsort(-vectors @ vectors.T, axis=1)[:, 1:11]
    assert sum(len(set(a) & set(b)) for a, b in zip(found, true, strict=True)) >= 0.9 * true.size
    np.testing.assert_allclose(neighbour_graph(found).sum(axis=1), 1, rtol=1e-5)
