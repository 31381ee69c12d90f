import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from sayso.errors import DataError
from sayso.evaluation import measure
from sayso.parse import Request
from sayso.utterance import UNKNOWN, Utterance

INTENTS = st.sampled_from(["a", "b", "c", "d", None])


def test_the_worked_table_of_the_thesis(turn, score):
    # Of 4,554 turns 3,605 are valid; 9.7%, 11.9% and 1.9% of those are 350, 429 and 68.
    kinds = {("a", "b"): 350, (None, "a"): 429, ("a", None): 68, ("a", "a"): 3187}
    kinds[None, None] = 520
    result = score([turn(*kind) for kind, count in kinds.items() for _ in range(count)])
    figures = result.to_json()
    assert result.counts[:2] == (4554, 3605)
    table = {"ier": 23.5, "ser": 18.6}
    table |= {"ier_substitutions": 9.7, "ier_insertions": 11.9, "ier_deletions": 1.9}
    assert {name: round(figures[name], 1) for name in table} == table
    assert figures["ser_insertions"] == pytest.approx(100 * 429 / 4554)


def test_figures_worked_out_on_paper(turn, score):
    result = score(
        [
            turn("a", "a", 1.0),
            turn("a", "a", 0.9),
            turn("a", "b", 0.95),
            turn("b", "b", 0.55, "confirm"),
            turn("b", None, 0.7, first="b"),
            turn(None, None, 0.6, first="a"),
            turn(None, "a", 0.35, "confirm"),
            turn(None, None),
        ]
    )
    expected = {
        "accuracy": 80,
        "accuracy_after_reject": 60,
        "reject_recall": 200 / 3,
        "accepted": 37.5,
        "accepted_error": 100 / 3,
        "confirmed": 25,
        "calibration_error": 100 * (0.85 + 0.45 + 0.35) / 5,
        "ier": 60,
        "ser": 37.5,
    }
    assert {name: result.to_json()[name] for name in expected} == pytest.approx(expected)
    assert [*result.reliability[-1]] == pytest.approx([3, 95, 200 / 3])
    assert [*result.coverage[1]] == pytest.approx([95, 25, 50])
    assert [*result.coverage[-1]] == pytest.approx([35, 62.5, 40])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(pairs=st.lists(st.tuples(INTENTS, INTENTS), max_size=30))
def test_precision_recall_and_f_agree_with_scikit_learn(turn, score, pairs):
    pairs = [("a", "b"), *pairs]
    result = score([turn(*pair) for pair in pairs])
    labels, answers = ([name or "" for name in column] for column in zip(*pairs, strict=True))
    names = sorted({*labels, *answers} - {""})
    *shares, support = precision_recall_fscore_support(
        labels, answers, labels=names, average=None, zero_division=0
    )
    assert [(s.name, s.expected) for s in result.intents] == list(zip(names, support, strict=True))
    for name, share in zip(("precision", "recall", "f1"), shares, strict=True):
        assert [getattr(s, name) for s in result.intents] == pytest.approx(100 * share)
        assert getattr(result, f"mean_{name}").value == pytest.approx(100 * share.mean())
    precision, recall = shares[0].mean(), shares[1].mean()
    harmonic = 200 * precision * recall / (precision + recall or 1)
    assert result.f1_of_means.value == pytest.approx(harmonic)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    turns=st.lists(
        st.tuples(INTENTS, INTENTS, st.floats(0, 1), st.sampled_from([None, "x", "y"])),
        min_size=1,
        max_size=12,
    )
)
def test_any_outcome_gives_finite_figures_inside_their_intervals(turn, score, turns):
    result = score([turn(*outcome, dialogue=dialogue) for *outcome, dialogue in turns])
    figures = json.loads(json.dumps(result.to_json(), allow_nan=False))
    for name, (low, high) in figures["intervals"].items():
        assert 0 <= low <= figures[name] <= high
        assert high <= 100 or name.startswith("ier")
    parts = (figures[f"ser_{kind}"] for kind in ("insertions", "deletions", "substitutions"))
    assert sum(parts) == pytest.approx(figures["ser"])


def test_ier_can_pass_100(turn, score):
    assert score([turn("a", "a"), turn(None, "a"), turn(None, "a")]).ier.value == 200


def test_figures_without_rows_behind_them_are_absent(turn, score):
    result = score([turn(None, None)])
    assert result.reject_recall.value == 100
    assert result.accuracy is result.ier is result.accepted_error is result.slot_f1 is None
    assert "accuracy" not in result.to_json()


def test_equal_confidences_are_one_point_of_the_curve(turn, score):
    assert score([turn("a", "a", 0.5), turn("a", "b", 0.5)]).coverage == ((50, 100, 50),)


def test_unlabelled_rows_are_counted_and_left_out(turn, score):
    result = score([turn("a", "a"), turn(UNKNOWN, "b"), turn(UNKNOWN, None)], notes=["Mine."])
    assert (result.ser.value, result.accepted.value, result.counts.unlabelled) == (0, 100, 2)
    assert result.notes[0] == "Mine."
    assert "2 of 3 rows" in result.notes[1]


def test_nothing_to_score_is_refused(turn):
    row, parse = turn(UNKNOWN, "a", slots=())
    for rows, parses in (([], []), ([row], [parse])):
        with pytest.raises(DataError, match="nothing to score"):
            measure(rows, parses)
    with pytest.raises(DataError, match="one parse per row"):
        measure([Utterance("hi", "a")], [])


@pytest.mark.parametrize(
    ("transcript", "text", "language", "rate"),
    [
        ("pay my bill now", "pay my bell", None, 50),
        ("Pay my bill!", "pay  my bill", None, 0),
        ("agent", "an a gent", None, 300),
        ("agent", "", None, 100),
        ("uh i don't know", "i dont know", "en", 0),
        ("uh agent", "agent", None, 50),
    ],
)
def test_word_error_rate(turn, score, transcript, text, language, rate):
    turns = [turn(UNKNOWN, "a", text=text, transcript=transcript), turn("a", "a")]
    assert score(turns, language=language).wer.value == rate


def test_an_evaluation_can_come_back_from_a_worker_process(turn, score):
    result = score([turn("a", "b")])
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_turn_is_right_only_with_all_of_its_requests(turn, score):
    def with_also(label, first, other):
        row, parse = turn(label, first)
        return row, replace(parse, also=(Request(other, 0.9, "accept", 2, 5),))

    result = score([with_also("b+a", "a", "b"), with_also("a", "a", "b"), turn("a+c", "a")])
    assert result.ser.value == pytest.approx(200 / 3)
    assert result.request_f1.value == pytest.approx(80)  # four right, of five given and five meant
