import pytest

from sayso import UNKNOWN
from sayso.labels import intents_in, same_label


@pytest.mark.parametrize(
    ("label", "intents"),
    [
        ("pay", ("pay",)),
        ("pay + top_up+pay", ("pay", "top_up")),
        ("affirm+inform(area,food)", ("affirm", "inform(area,food)")),
        ("Plan(tv+phone)", ("Plan(tv+phone)",)),
        ("c++", ("c++",)),
        ("+", ("+",)),
        (None, ()),
        (UNKNOWN, ()),
    ],
)
def test_the_intents_in_a_label(label, intents):
    assert intents_in(label) == intents


def test_the_order_of_intents_means_nothing():
    assert same_label("a+b", "b+a")
    assert same_label(None, None)
    assert not same_label("a+b", "a")
    assert not same_label(None, UNKNOWN)
