"""The concept dictionary, spoken values and polarity."""

from sayso.values.dictionary import Dictionary, Resolved
from sayso.values.matches import Match, one_per_span
from sayso.values.polarity import (
    Span,
    cue_words,
    may_be_denied,
    may_deny,
    negations,
    speaks_of_removal,
)
from sayso.values.spoken import find_spoken, read_spoken

__all__ = [
    "Dictionary",
    "Match",
    "Resolved",
    "Span",
    "cue_words",
    "find_spoken",
    "may_be_denied",
    "may_deny",
    "negations",
    "one_per_span",
    "read_spoken",
    "speaks_of_removal",
]
