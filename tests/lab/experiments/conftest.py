from importlib.resources import files

import pytest

import sayso


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setenv("SAYSO_THREADS", "1")


@pytest.fixture(scope="session")
def examples():
    return files("sayso") / "examples"


@pytest.fixture(scope="session")
def calls(examples):
    """Intents and rejects, without slots."""
    return sayso.read(examples / "telephone/en/train.jsonl")[::5]


@pytest.fixture(scope="session")
def trains(examples):
    return sayso.read(examples / "trains/train.jsonl")[::6]


@pytest.fixture(scope="session")
def trains_test(examples):
    return sayso.read(examples / "trains/test.jsonl")[::4]
