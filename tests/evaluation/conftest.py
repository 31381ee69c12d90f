import pytest

from sayso.evaluation import measure
from sayso.parse import Candidate, Parse
from sayso.utterance import Utterance


def _turn(label, answer, confidence=0.8, decision="accept", first=None, text="hello", **row):
    ranking = (Candidate(best, confidence),) if (best := first or answer) else ()
    parse = Parse(answer, confidence, decision if answer else "reject", ranking)
    return Utterance(text, label, **row), parse


@pytest.fixture(scope="session")
def turn():
    """Makes a row with its parse. `first` is the first-ranked intent, if not the answer."""
    return _turn


@pytest.fixture(scope="session")
def score():
    """Measures a list of (row, parse) pairs."""
    return lambda turns, **options: measure(*zip(*turns, strict=True), **options)
