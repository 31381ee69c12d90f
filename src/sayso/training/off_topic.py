"""Speech that no bot is built for, to try the reject on when the rows hold too few rejects."""

from functools import cache
from importlib.resources import files

import numpy as np

_GIBBERISH = 40


@cache
def off_topic_texts(language: str) -> list[str]:
    """Model-written sentences in `language` if there are any, else in English; and gibberish."""
    name = f"off_topic_{language if language == 'fr' else 'en'}.txt"
    sentences = files(__package__).joinpath(name).read_text("utf-8").splitlines()
    random = np.random.default_rng(0)
    letters = list("abcdefghijklmnopqrstuvwxyz")
    gibberish = [
        " ".join("".join(random.choice(letters, random.integers(3, 9))) for _ in range(1 + n % 4))
        for n in range(_GIBBERISH)
    ]
    return sentences + gibberish
