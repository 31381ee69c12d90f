import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from sayso.bot.gate import compare, is_wrong
from sayso.bot.holdout import split
from sayso.bot.store.evidence import Evidence
from sayso.utterance import UNKNOWN, Feedback, Utterance

YES, NO = Feedback("a", "yes"), Feedback("a", "no")


def live(rows):
    return [row.text[0] for row in rows]


def candidate(rows):
    return [row.text[1] for row in rows]


def held(*kinds, dialogue=None):
    """Each kind is a count, the two models' answers, and a label or an answer."""
    rows = [
        Utterance(
            both,
            dialogue=dialogue,
            **{"intent": truth} if isinstance(truth, str) else {"feedback": (truth,)},
        )
        for count, both, truth in kinds
        for _ in range(count)
    ]
    return [Evidence(seq, row, row.labelled) for seq, row in enumerate(rows, 1)]


@pytest.mark.parametrize(
    ("feedback", "wrong"),
    [((YES,), "bc"), ((NO,), "a"), ((NO, Feedback("b", "yes")), "ac")],
)
def test_a_yes_is_a_label_and_a_no_counts_against_a_repeat(feedback, wrong):
    row = Utterance("", feedback=feedback)
    assert "".join(intent for intent in "abc" if is_wrong(row, intent)) == wrong


@pytest.mark.parametrize(("wins", "losses"), [(0, 5), (0, 6), (3, 11), (3, 12), (40, 60), (40, 61)])
def test_the_audit_is_judged_by_the_sign_test(wins, losses):
    rows = held((wins, "ba", "a"), (losses, "ab", "a"), (100, "aa", "a"))
    worse = binomtest(losses, wins + losses, alternative="greater").pvalue < 0.025
    assert (compare(live, candidate, rows, []).verdict == "worse") == worse


def test_answers_are_not_taken_at_face_value():
    """Of two equally good models, callers who agree too readily prefer the one they heard."""
    chance, blocked = random.Random(0), 0
    for _ in range(50):
        yeses = sum(chance.random() < 0.5 or chance.random() < 0.2 for _ in range(200))
        rows = held((yeses, "ab", YES), (200 - yeses, "ab", NO))
        blocked += compare(live, candidate, rows, []).verdict == "worse"
    assert blocked <= 3
    assert compare(live, candidate, held((40, "ab", YES), (5, "ab", NO)), []).verdict == "worse"


def test_rejecting_refused_turns_is_right_and_rejecting_everything_is_not():
    def rejecting(rows):
        return [None if row.text[1] == "-" else row.text[1] for row in rows]

    strangers = held((80, "a-", NO), (4, "a-", YES), (16, "aa", YES))
    assert compare(live, rejecting, strangers, []).verdict == "better"
    assert compare(live, rejecting, held((80, "a-", NO), (20, "a-", YES)), []).verdict == "worse"


def test_answers_prove_nothing():
    noes = held((30, "ab", NO))
    comparison = compare(live, candidate, noes, [])
    assert comparison.verdict == "better" and not comparison.is_proven


def test_one_dialogue_has_one_vote():
    rows = held((40, "ab", YES), dialogue="d")
    assert compare(live, candidate, rows, []).verdict == "not worse"


def test_a_pair_may_not_make_more_errors_on_recordings():
    rows = held((2, "ab", "a"), (1, "ba", "a"), (20, "aa", YES))
    heard = [turn._replace(row=replace(turn.row, audio="turn.wav")) for turn in rows]
    assert compare(live, candidate, rows, []).passes
    assert compare(live, candidate, heard, []).verdict == "hears worse"
    assert compare(live, candidate, heard[1:], []).passes


def test_labels_outrank_answers():
    rows = held((12, "ba", "a"), (40, "ab", YES))
    assert compare(live, candidate, rows, []).verdict == "better"


@pytest.mark.parametrize(
    ("kinds", "verdict"),
    [
        ([(1, "ab", "a"), (99, "aa", "a")], "not worse"),
        ([(3, "ab", "a"), (97, "aa", "a")], "breaks examples"),
        ([(2, "ba", "b"), (998, "aa", "a")], "breaks examples"),
        ([(1, "ab", "a"), (9, "aa", "a")], "breaks examples"),
        ([(5, "bb", "a")], "not worse"),
    ],
)
def test_examples_must_hold(kinds, verdict):
    examples = [turn.row for turn in held(*kinds)]
    assert compare(live, candidate, [], examples).verdict == verdict


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 10**6), st.integers(0, 300))
def test_nothing_held_out_was_trained_on_by_either_model(seed, seen):
    chance = random.Random(seed)
    known = []
    for seq in range(1, 501):
        row = Utterance(
            "",
            "a" if chance.random() < 0.05 else UNKNOWN,
            feedback=(YES,) * (chance.random() < 0.7),
            dialogue=chance.choice([None, str((seq + chance.randrange(8)) // 4)]),
        )
        known.append(Evidence(seq, row, seq > seen and chance.random() < 0.1))
    training, held_out, through = split(known, seen)
    assert seen <= through < 500 and held_out
    assert all(turn.seq > seen for turn in held_out)
    assert {turn.seq for turn in training}.isdisjoint(turn.seq for turn in held_out)
    answered = {turn.group for turn in held_out if not turn.audit}
    assert answered.isdisjoint(turn.group for turn in [*training, *known[:seen]])
    assert all(turn.seq <= through or turn.row.labelled for turn in training)
    assert all(turn in training for turn in known if turn.row.labelled and not turn.audit)
