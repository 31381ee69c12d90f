"""The options of training, checked before any work is done."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from sayso.errors import OptionError
from sayso.formats.files import PathLike
from sayso.rules import RuleSource
from sayso.slots import Markers

CLASSIFIER_NAMES = ("default", "logistic", "boosting", "none")
LARGEST_BUDGET = 0.5


class Options(TypedDict, total=False):
    """The keyword arguments of `train`, and of everything that trains."""

    language: str | None
    """Such as "en" or "fr-CA". By default, what the data declares, or else what it looks like."""
    seed: int
    encoder: PathLike | None
    """A Hugging Face name, a folder, or "none". By default, the one for the language."""
    classifier: str
    error_budget: float
    """The share of accepted turns that may be wrong."""
    intent_budgets: Mapping[str, float]
    values: PathLike | None
    rules: PathLike | RuleSource | None
    tagger: Literal["crf", "hmm"]
    markers: Markers
    history: int
    lexical_classes: bool


@dataclass(frozen=True)
class Settings:
    """`Options` with the defaults. Type checkers take keywords only from a `TypedDict`, which
    cannot hold defaults, so the fields stand twice; a test keeps them alike."""

    language: str | None = None
    seed: int = 0
    encoder: PathLike | None = None
    classifier: str = "default"
    error_budget: float = 0.03
    intent_budgets: Mapping[str, float] = field(default_factory=dict)
    values: PathLike | None = None
    rules: PathLike | RuleSource | None = None
    tagger: Literal["crf", "hmm"] = "crf"
    markers: Markers = (2, 1)
    history: int = 0
    lexical_classes: bool = True

    def __post_init__(self) -> None:
        check_name("classifier", self.classifier, CLASSIFIER_NAMES)
        check_name("tagger", self.tagger, ("crf", "hmm"))
        if not isinstance(self.seed, int) or not 0 <= self.seed < 2**31:
            raise OptionError(f"the seed {self.seed!r} is not a whole number from 0 to 2^31 - 1.")
        for budget in self.error_budget, *self.intent_budgets.values():
            if not (isinstance(budget, int | float) and 0 < budget <= LARGEST_BUDGET):
                raise OptionError(
                    f"the error budget {budget!r} cannot be used. "
                    f"Give a share above 0 and at most {LARGEST_BUDGET}: 0.03 means 3%."
                )


def check_name(kind: str, name: str, known: Collection[str]) -> None:
    if name in known:
        return
    close = difflib.get_close_matches(str(name), list(known), 1)
    hint = f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(list(known)[:20])}."
    raise OptionError(f"there is no {kind} named {name!r}. {hint}")
