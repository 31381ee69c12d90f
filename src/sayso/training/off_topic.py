"""Speech that no bot is built for, to try the reject on when the rows hold too few rejects."""

from functools import cache

import numpy as np

from sayso.lang import language_of
from sayso.lang.off_topic import OffTopic

_GIBBERISH = 40


@cache
def off_topic_texts(language: str) -> list[str]:
    """The sentences of `language`, or else of the default language; and gibberish."""
    sentences = language_of(language).get_or_default(OffTopic).sentences
    random = np.random.default_rng(0)
    letters = list("abcdefghijklmnopqrstuvwxyz")
    gibberish = [
        " ".join("".join(random.choice(letters, random.integers(3, 9))) for _ in range(1 + n % 4))
        for n in range(_GIBBERISH)
    ]
    return [*sentences, *gibberish]
