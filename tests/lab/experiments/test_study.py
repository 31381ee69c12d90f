import pytest

from sayso import DataError, Utterance
from sayso.lab.experiments.study import Study


def study_of(rows, test=None):
    return Study.of(rows, test, 1, {"language": "en", "encoder": "none"})


def test_no_wording_is_on_both_sides():
    texts = [f"word{n} please" for n in range(50)]
    rows = [Utterance(text, "ab"[n % 2]) for n, text in enumerate(texts)]
    rows += [Utterance(f"{text.upper()}!") for text in texts]
    study = study_of(rows)
    assert (len(study.test), len(study.labelled), len(study.unlabelled)) == (10, 40, 40)
    held = {row.text for row in study.test}
    assert not held & {row.text.lower().rstrip("!") for row in study.corpus}


def test_no_dialogue_is_on_both_sides():
    study = study_of([Utterance(f"word{n}", "ab"[n % 2], dialogue=str(n // 3)) for n in range(60)])
    assert len(study.test) == 12
    assert not {row.dialogue for row in study.test} & {row.dialogue for row in study.corpus}


def test_samples_are_nested_and_can_be_trained_on():
    rows = [Utterance(f"noise{n}", None) for n in range(30)] + [Utterance("my bill", "bill")]
    study = study_of(rows, rows)
    assert study.sample(20, 1)[:5] == study.sample(5, 1) != study.sample(5, 2)
    assert study.sample(1, 3) == rows[-1:]
    assert set(study.sample(31, 4)) == set(rows)


def test_an_empty_list_of_slots_is_no_label_where_no_row_has_slots():
    rows = [Utterance("my bill", "bill", ()), Utterance("hello", slots=())]
    assert [row.text for row in study_of(rows, rows).labelled] == ["my bill"]


@pytest.mark.parametrize(
    ("rows", "test", "message"),
    [
        (["hello"], None, "needs labelled rows"),
        ([Utterance("my bill", "bill")] * 9, None, "too few to hold some out"),
        ([Utterance("my bill", "bill")], ["hello"], "no test row"),
    ],
)
def test_rows_that_cannot_serve(rows, test, message):
    with pytest.raises(DataError, match=message):
        study_of(rows, test)
