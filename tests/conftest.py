import os
import shutil
import tempfile
from functools import cache
from importlib.resources import files

import pytest

import sayso


def pytest_configure(config):
    """One cache for the whole run, never the user's. Workers of pytest-xdist inherit it."""
    if not hasattr(config, "workerinput"):
        folder = os.environ["SAYSO_CACHE"] = tempfile.mkdtemp(prefix="sayso-tests-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


class Telephone:
    """The shipped call-routing example, and models that are trained on it once."""

    def __init__(self, language):
        self.language = language
        self.folder = files("sayso") / "examples" / "telephone" / language
        self.rules = self.folder / "rules.txt"
        self.train = sayso.read(self.folder / "train.jsonl")
        self.test = sayso.read(self.folder / "test.jsonl")
        self.model = cache(self.fit)

    def fit(self, every=1, **options):
        return sayso.train(self.train[::every], language=self.language, **options)


@pytest.fixture(scope="session")
def telephone():
    return Telephone("en")


@pytest.fixture(scope="session")
def telephone_fr():
    return Telephone("fr")
