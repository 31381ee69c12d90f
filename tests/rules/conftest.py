import textwrap

import pytest

from sayso.rules import Rules, RuleSource
from sayso.values import Dictionary


@pytest.fixture(scope="session")
def build():
    def build(text, concepts=()):
        source = RuleSource((("rules.txt", textwrap.dedent(text).lstrip("\n")),))
        return Rules(source, Dictionary([*source.concepts, *concepts], source.language or "en"))

    return build
