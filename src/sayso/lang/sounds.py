"""Which words sound alike, or are forms of one another, for near misses of listed values."""

from collections.abc import Sequence
from typing import NamedTuple

from sayso.lang.phrases import NO_WORDS, WordSet


class SoundRules(NamedTuple):
    """Saved models hold the keys that `rules` gave, so a change to them needs a retraining."""

    rules: str = ""
    """Each is `pattern>replacement`, and they are applied in order to a folded word. Capitals are
    sounds, safe from later rules. Vowels stay, so that Bern and Born differ."""
    shorthands: WordSet = NO_WORDS
    """Words that names often shorten, in both of their forms."""
    plural_endings: Sequence[str] = ("s", "x")
