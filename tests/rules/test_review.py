import pytest

from sayso.rules import check
from sayso.utterance import Utterance

CONCEPTS = "concept a = a\nconcept b = b\nlist c = x | y\nif a and b and c and not a -> never\n"


@pytest.mark.parametrize(
    ("rules", "hidden"),
    [
        ("if a -> 1\nif a and b -> 2", [6]),
        ("if a and b -> 1\nif a -> 2", []),
        ("if a -> 1\nif b -> 2\nif a or b -> 3", [7]),
        ("if a and not b -> 1\nif a and c and not (b or state s) -> 2", [6]),
        ("if c -> 1\nif denied c = x -> 2", [6]),
        ("if c = x -> 1\nif c -> 2", []),
        ("if a and b -> 1\nif a then b -> 2", [6]),
        ("if a then b -> 1\nif b then a -> 2", []),
        ("if state ask* -> 1\nif state ask_city and a -> 2", [6]),
        ("if a and b -> 1\ncertain if a -> 2", [5]),
        ("if a -> [b]\nif a -> 2", []),
        ("if a -> 1\nif a -> 2\nif state s prefer 2", []),
        ("certain if a -> 1\nif a -> 2\nif state s prefer 2", [6]),
        ("frame one\n  slot c\nframe two if a\n  slot c", [7]),
    ],
)
def test_hidden_rules(build, rules, hidden):
    findings = check(build(CONCEPTS + rules)).findings
    assert [found.place.line for found in findings if found.kind == "hidden"] == hidden
    assert [found.place.line for found in findings if found.kind == "impossible"] == [4]


def test_unused_names_and_idle_preferences(build):
    rules = build(
        """
        concept pay = pay {owner}
        phrase owner = my
        phrase spare = your
        list city = Paris
        concept lonely = alone
        if pay -> pay_bill
        if state s prefer pay_bil
        """
    )
    findings = check(rules).findings
    assert [(found.kind, found.place.line) for found in findings] == [
        *(("unused", 3), ("unused", 4), ("unused", 5), ("label", 7))
    ]
    assert "Did you mean pay_bill?" in findings[-1].message


def test_coverage_precision_and_uncovered_rows(build):
    rules = build("concept pay = pay\nif pay and state welcom -> pay_bil\nif pay -> pay_bill")
    rows = [
        Utterance("pay", "pay_bill", state="welcome"),
        Utterance("can't pay", "extension"),
        Utterance("pay now"),
        Utterance("rare", "other"),
        *(Utterance(text) for text in ("my balance", "My balance!", "my balance")),
        Utterance("cough", None),
    ]
    report = check(rules, rows)
    assert [tally for _, tally in report.by_rule] == [(0, 0, 0), (3, 2, 1)]
    assert (report.rows, report.total.precision) == (8, 0.5)
    assert report.uncovered == (("my balance", 3), ("rare", 1))
    assert [found.kind for found in report.findings] == ["label", "state"]
