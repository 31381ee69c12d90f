"""From text to numbers: tokens with offsets, n-grams and the sentence encoder."""

from sayso.features.parts import name_as_words
from sayso.features.tokens import tokenize

__all__ = ["name_as_words", "tokenize"]
