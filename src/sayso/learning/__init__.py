"""Training: evidence in, model out."""
