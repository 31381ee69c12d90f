"""Seeded experiments that yield rows, plots and a report."""

from sayso.lab.experiments.runner import EXPERIMENTS, Results, run

__all__ = ["EXPERIMENTS", "Results", "run"]
