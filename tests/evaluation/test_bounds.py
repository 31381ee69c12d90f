import json

import pytest

from sayso import Parse, Utterance
from sayso.cli import main
from sayso.errors import OptionError, ShortfallError
from sayso.evaluation import measure
from sayso.parse import Candidate


@pytest.fixture(scope="module")
def result():
    """Seven of ten are right."""
    parse = Parse("a", 0.9, "accept", (Candidate("a", 0.9),))
    return measure([Utterance(f"row {n}", "a" if n < 7 else "b") for n in range(10)], [parse] * 10)


def test_a_figure_may_equal_its_bound_and_every_shortfall_is_named(result):
    result.check(fail_under={"accuracy": 70}, fail_over={"ser": 30})
    with pytest.raises(ShortfallError) as raised:
        result.check(fail_under={"accuracy": 70.1, "slot_f1": 50}, fail_over={"ser": 29.9})
    assert str(raised.value) == (
        "`accuracy` is 70, which is under 70.1. `slot_f1` cannot be measured on these rows. "
        "`ser` is 30, which is over 29.9."
    )


@pytest.mark.parametrize(
    ("bounds", "cause"),
    [
        ({"fail_under": {"acuracy": 90}}, "Did you mean `accuracy`"),
        ({"fail_under": {"accuracy": 0.9}}, "give 90"),
        ({"fail_under": {"accuracy": float("nan")}}, "percentage"),
        ({"fail_under": {"accuracy": "90"}}, "percentage"),
        ({"fail_under": {"accepted_error": 3}}, "better when low"),
        ({"fail_over": {"slot_f1": 90}}, "better when high"),
    ],
)
def test_a_bound_that_would_not_do_its_job_is_refused(result, bounds, cause):
    with pytest.raises(OptionError, match=cause):
        result.check(**bounds)


@pytest.mark.parametrize(
    ("bound", "status"),
    [
        ("--fail-under=accuracy=20%", 0),
        ("--fail-under=accuracy=99", 4),
        ("--fail-over=ser=1", 4),
        ("--fail-under=90", 2),
    ],
)
def test_the_command_has_a_status_of_its_own(telephone, tmp_path, capsys, bound, status):
    telephone.model(every=5, encoder="none").save(model := tmp_path / "m.sayso")
    with pytest.raises(SystemExit) as ended:
        main(["evaluate", str(model), str(telephone.folder / "test.jsonl"), "--json", bound])
    printed = capsys.readouterr()
    assert ended.value.code == status
    assert ("failed: `" in printed.err) == (status == 4)
    assert status == 2 or 20 < json.loads(printed.out)["accuracy"] < 99
