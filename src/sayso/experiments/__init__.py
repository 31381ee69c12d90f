"""Seeded experiments that yield rows, plots and a report."""
