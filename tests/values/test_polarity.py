import re
from pathlib import Path

import pytest

from sayso.features.tokens import tokenize
from sayso.values import Span, negations

MARK = re.compile(r"\[([+-])(?:(\w+):)?([^\]]+)\]")


def cases():
    for language in ("en", "fr", "es"):
        path = Path(__file__).parent / "tables" / f"polarity_{language}.txt"
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                yield language, line


def signs(marked, language):
    """The signs that `negations` gives to the bracketed values."""
    spans = []
    for mark in MARK.finditer(marked):
        first = len(tokenize(MARK.sub(r"\3", marked[: mark.start()]), language))
        last = first + len(tokenize(mark[3], language))
        spans.append(Span(mark[2] or "value", first, last, removable=mark[2] == "thing"))
    text = MARK.sub(r"\3", marked)
    denied = negations(text, tokenize(text, language), spans, language)
    return ["-" if is_denied else "+" for is_denied in denied]


@pytest.mark.parametrize(("language", "marked"), list(cases()))
def test_polarity_with_and_without_punctuation(language, marked):
    expected = [mark[1] for mark in MARK.finditer(marked)]
    assert signs(marked, language) == expected
    assert signs(re.sub("[,.?!]", "", marked).lower(), language) == expected


def test_other_languages_are_affirmed():
    assert signs("nicht [+Paris]", "de") == ["+"]


def test_a_region_has_the_cues_of_its_language():
    assert signs("pas à [-Genève]", "fr-CH") == ["-"]
