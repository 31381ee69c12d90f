"""Finds what callers say that must not be kept, masks it, and makes up stand-ins to train on."""

from sayso.masking.ids import is_personal
from sayso.masking.masker import Masker
from sayso.masking.masks import could_be, has_mask, versions_of
from sayso.masking.public import listed_numbers
from sayso.masking.stand_ins import with_stand_ins

__all__ = [
    "Masker",
    "could_be",
    "has_mask",
    "is_personal",
    "listed_numbers",
    "versions_of",
    "with_stand_ins",
]
