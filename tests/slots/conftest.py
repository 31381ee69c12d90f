import re
import zlib
from functools import cache

import numpy as np
import pytest

from sayso.features.tokens import tokenize
from sayso.utterance import UNKNOWN, Marker, Slot, Utterance


def marked_up(markup, intent=UNKNOWN, **fields):
    """A row from `[words](slot)`, `[words](slot=value)`, `[words](-denied)`, `[words](m:slot)`."""
    text, slots, markers = "", [], []
    for plain, said, kind, name, value in re.findall(
        r"([^[]+)|\[(.*?)\]\((-|m:|)([^=)]*)=?(.*?)\)", markup
    ):
        start, text = len(text), text + plain + said
        if kind == "m:":
            markers.append(Marker(name, start, len(text)))
        elif said:
            slots.append(Slot(name, value or None, start, len(text), negated=kind == "-"))
    return Utterance(text, intent, tuple(slots), tuple(markers), **fields)


class WordEncoder:
    """Gives each word a fixed random vector, so that the network runs without a download."""

    size = 16

    def word_states(self, texts, language):
        return [
            np.array([self.vector(t.word) for t in tokenize(text, language)]).reshape(-1, self.size)
            for text in texts
        ]

    @staticmethod
    @cache
    def vector(word):
        random = np.random.default_rng(zlib.crc32(word.encode()))
        return random.standard_normal(WordEncoder.size, np.float32)


@pytest.fixture(scope="session")
def row():
    return marked_up


@pytest.fixture(scope="session")
def encoder():
    return WordEncoder()


@pytest.fixture(scope="session")
def trips():
    cities = ["Paris", "Lyon", "Nice", "Le Mans", "Lille", "Brest"]
    frames = [
        ("book", "a ticket from [{}](from) to [{}](to) please"),
        ("book", "i want to go to [{1}](to) from [{0}](from)"),
        ("book", "[two](count) seats to [{}](to)"),
        ("book", "book [three](count) seats leaving from [{}](from)"),
        ("weather", "what is the weather in [{}](place)"),
        ("greet", "hello how are you"),
        (None, "i do not know"),
    ]
    return [
        marked_up(frame.format(city, cities[number - 1]), intent)
        for number, city in enumerate(cities)
        for intent, frame in frames
    ]
