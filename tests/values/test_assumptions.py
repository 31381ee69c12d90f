"""What is taken as likely where the words leave a point open, and how a value says so."""

import re
from datetime import datetime
from pathlib import Path

import pytest

from sayso.corpus import Concept
from sayso.features.tokens import tokenize
from sayso.values import Dictionary, read_spoken

NOW = datetime(2027, 3, 10, 14, 20)


def read(text, **concept):
    matches = Dictionary([Concept("it", **concept)], "en").find(text, tokenize(text, "en"), NOW)
    return matches[0].value, matches[0].assumed


@pytest.mark.parametrize(
    ("text", "concept", "value", "assumed"),
    [
        ("at four pm", {"type": "time"}, "16:00", ()),
        ("at four", {"type": "time"}, "16:00", ("half_of_day",)),
        ("at eight", {"type": "time", "hours": (17, 23)}, "20:00", ("half_of_day",)),
        ("at eight am", {"type": "time", "hours": (17, 23)}, "08:00", ()),
        ("at one", {"type": "time", "hours": (22, 3)}, "01:00", ("half_of_day",)),
        ("between 7 and 8pm", {"type": "time"}, "19:00", ()),
        ("on May 3rd 2028", {"type": "date"}, "2028-05-03", ()),
        ("on May 3rd", {"type": "date", "direction": "past"}, "2026-05-03", ("year",)),
        ("I paid on Friday", {"type": "date"}, "2027-03-05", ("week",)),
        ("I paid on Friday", {"type": "date", "direction": "future"}, "2027-03-12", ("week",)),
        ("next Friday", {"type": "date", "direction": "past"}, "2027-03-12", ()),
    ],
)
def test_a_value_names_what_it_assumes(text, concept, value, assumed):
    assert read(text, **concept) == (value, assumed)


def test_the_periods_of_the_manual_hold():
    page = (Path(__file__).parents[2] / "docs/values.md").read_text("utf-8")
    rows = re.findall(r"^\| ([^|]+) \| `(20\S+)` \| (?:`(\S+)` )?\|$", page, re.MULTILINE)
    assert len(rows) > 3
    for said, first, last in rows:
        ends = {"from": first, "to": last} if last else {"from": first}
        assert read_spoken("period", said, "en", NOW) == ends


def test_the_manual_has_every_assumption():
    root = Path(__file__).parents[2]
    code = "".join(path.read_text("utf-8") for path in (root / "src/sayso/values").glob("*.py"))
    page = (root / "docs/values.md").read_text("utf-8")
    kinds = set(re.findall(r'\.assume\("(\w+)"\)', code))
    assert "year" in kinds
    assert [kind for kind in kinds if f"`{kind}`" not in page] == []
