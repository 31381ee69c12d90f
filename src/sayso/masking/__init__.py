"""Finds what callers say that must not be kept, and hides it."""
