"""Slot taggers."""
