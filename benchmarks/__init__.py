"""Measurements of Sayso. `python -m benchmarks --help` says how to run them."""
