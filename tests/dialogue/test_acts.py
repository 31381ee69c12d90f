from pathlib import Path

import pytest

from sayso.dialogue import read_act


def table(path):
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        act, *texts = (cell.strip() for cell in line.split("|"))
        yield path.stem.removeprefix("acts_"), None if act == "-" else act, texts


LINES = [
    line for path in sorted(Path(__file__).parent.glob("tables/acts_*")) for line in table(path)
]


@pytest.mark.parametrize(("language", "act", "texts"), LINES)
def test_table(language, act, texts):
    assert {text: read_act(text, language) for text in texts} == dict.fromkeys(texts, act)


def test_a_language_with_no_table_has_no_acts():
    assert read_act("agent", "sv") is None
