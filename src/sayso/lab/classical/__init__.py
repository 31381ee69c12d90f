"""The classical ways to learn from few labels, kept as baselines and for study."""
