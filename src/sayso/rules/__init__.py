"""Hand-written rules."""
