"""Refusals, corrections and several requests in one turn, learnt from plain examples."""

from sayso.phrasing.parts import Guess, Part
from sayso.phrasing.phraser import Phraser, Phrasing

__all__ = ["Guess", "Part", "Phraser", "Phrasing"]
