"""Sayso tells a voice bot what the caller meant."""
