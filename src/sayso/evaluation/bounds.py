"""Bounds on an evaluation's figures, for a check that fails a build."""

import difflib
from collections.abc import Mapping
from dataclasses import fields
from math import isfinite
from numbers import Real

from sayso.errors import OptionError
from sayso.evaluation.figures import Figures

_NAMES = [entry.name for entry in fields(Figures)]
_ERRORS = {name for name in _NAMES if {"error", "ier", "ser", "wer"} & set(name.split("_"))}
_EITHER_WAY = {"accepted", "confirmed"}


def check_bounds(fail_under: Mapping[str, float], fail_over: Mapping[str, float]) -> None:
    """A bound that could never fail a bad model is refused, since nobody would notice it."""
    for name, bound in (*fail_under.items(), *fail_over.items()):
        if name not in _NAMES:
            close = difflib.get_close_matches(str(name), _NAMES, 1)
            hint = f"Did you mean `{close[0]}`?" if close else f"Give one of {', '.join(_NAMES)}."
            raise OptionError(f"there is no figure `{name}`. {hint}")
        if not (isinstance(bound, Real) and isfinite(bound) and 0 <= float(bound) <= 100):
            raise OptionError(f"the bound on `{name}` must be a percentage, from 0 to 100.")
    for name, bound in fail_under.items():
        if name in _ERRORS:
            raise OptionError(f"`{name}` is better when low. Fail over it, not under it.")
        if 0 < bound <= 1:
            raise OptionError(f"figures are in percent. For `{name}`, give {100 * bound:g}.")
    for name in fail_over.keys() - _ERRORS - _EITHER_WAY:
        raise OptionError(f"`{name}` is better when high. Fail under it, not over it.")


def shortfalls(
    figures: Figures, fail_under: Mapping[str, float], fail_over: Mapping[str, float]
) -> list[str]:
    """A sentence for each bound that is missed, or that the rows cannot show to be kept."""
    check_bounds(fail_under, fail_over)
    found = []
    for side, sign, bounds in ("under", -1, fail_under), ("over", 1, fail_over):
        for name, bound in bounds.items():
            if (figure := getattr(figures, name)) is None:
                found.append(f"`{name}` cannot be measured on these rows.")
            elif sign * round(figure.value - bound, 9) > 0:
                found.append(f"`{name}` is {figure.value:.6g}, which is {side} {bound:g}.")
    return found
