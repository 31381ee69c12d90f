"""Slots as (polarity, concept, normalised value), from a CRF or the concept decoder."""

from sayso.slots.filler import SlotFiller
from sayso.slots.markers import Markers

__all__ = ["Markers", "SlotFiller"]
