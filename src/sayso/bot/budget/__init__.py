"""Keeps the error budget on a bot's own callers, by measuring it."""
