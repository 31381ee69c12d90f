"""The settings of training. The commands' options and a bot's `[training]` follow from here."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Final, Literal, Protocol, get_type_hints, runtime_checkable

from sayso.corpus import Concept
from sayso.errors import OptionError
from sayso.options import check_name, check_type
from sayso.utterance import Utterance

CLASSIFIERS: Final = {
    "default": "sayso.intents.words:WordClassifier",
    "logistic": "sayso.intents.logistic:Logistic",
    "boosting": "sayso.intents.boosting:Boosting",
}
"""Each classifier's class. It goes by name, so that a command's help need not import it."""
LARGEST_BUDGET: Final = 0.5
LARGEST_ORDER: Final = 5
"""Of markers on either side, and of the word history."""

type Values = str | os.PathLike[str] | Mapping[str, Any] | Collection[Concept]
"""A concept dictionary: its file, the mapping that such a file holds, or the concepts."""


@runtime_checkable
class RuleFiles(Protocol):
    """Rules that were read already, as `sayso.rules.read_rules` gives them."""

    @property
    def files(self) -> tuple[tuple[str, str], ...]: ...


def _about(section: str, form: str, help: str, choices: Collection[str] = ()) -> dict[str, Any]:
    """What the commands' help says of a setting: under which heading, and how it is written."""
    return {"section": section, "form": form or "|".join(choices), "help": help, "choices": choices}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keyword arguments of `train`, and of everything that trains."""

    language: str | None = field(
        default=None,
        metadata=_about("Reading", "CODE", "Such as en or fr. By default, from the data."),
    )
    seed: int = field(
        default=0, metadata=_about("Intents", "N", "The same seed gives the same model.")
    )
    encoder: str | os.PathLike[str] | None = field(
        default=None,
        metadata=_about(
            "Intents", "NAME|PATH|none", "A Hugging Face name or a folder. none needs no download."
        ),
    )
    classifier: str = field(
        default="default",
        metadata=_about("Intents", "", "none leaves intents to --rules.", (*CLASSIFIERS, "none")),
    )
    error_budget: float = field(
        default=0.03,
        metadata=_about(
            "Intents",
            "[INTENT=]PERCENT",
            "How many accepted turns may be wrong, overall or for an intent. Can be repeated.",
        ),
    )
    intent_budgets: Mapping[str, float] = field(default_factory=dict)
    """The commands take these with `--error-budget`."""
    joined_labels: Literal["auto", "cut", "whole"] = field(
        default="auto",
        metadata=_about(
            "Intents",
            "",
            "A label a+b is cut into two requests, or is an answer as a whole if such are common.",
            ("auto", "cut", "whole"),
        ),
    )
    traffic_sample: str | os.PathLike[str] | Collection[Utterance] | None = field(
        default=None,
        metadata=_about(
            "Intents", "DATA", "Labelled turns, drawn at random, on which the budget is measured."
        ),
    )
    rules: str | os.PathLike[str] | RuleFiles | None = field(
        default=None, metadata=_about("Intents", "PATH", "A rule file or folder.")
    )
    values: Values | None = field(
        default=None, metadata=_about("Slots", "FILE", "A concept dictionary.")
    )
    tagger: Literal["crf", "hmm"] = field(
        default="crf", metadata=_about("Slots", "", "hmm is the concept decoder.", ("crf", "hmm"))
    )
    markers: tuple[int, int] | Literal["manual"] = field(
        default=(2, 1),
        metadata=_about("Slots", "P,S|manual", "For hmm: marker words before and after a slot."),
    )
    history: int = field(
        default=0, metadata=_about("Slots", "N", "For hmm: earlier words that count.")
    )
    lexical_classes: bool = field(
        default=True,
        metadata=_about("Slots", "true|false", "Let the words of a slot's values share a class."),
    )

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Settings:
        """From a caller's keyword arguments, of which any may be misspelt."""
        for name in options:
            check_name("option", name, SETTINGS)
        return cls(**options)

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if choices := setting.metadata.get("choices"):
                check_name(name, getattr(self, name), choices)
            check_type(name, getattr(self, name), _annotations()[name])
        if not 0 <= self.seed < 2**31:
            raise OptionError(f"the seed {self.seed!r} is not a whole number from 0 to 2^31 - 1.")
        for budget in self.error_budget, *self.intent_budgets.values():
            if not 0 < budget <= LARGEST_BUDGET:
                raise OptionError(
                    f"the error budget {budget!r} cannot be used. "
                    f"Give a share above 0 and at most {LARGEST_BUDGET}: 0.03 means 3%."
                )
        orders = (self.history,) if self.markers == "manual" else (self.history, *self.markers)
        if not all(0 <= order <= LARGEST_ORDER for order in orders):
            raise OptionError(
                f"markers {self.markers} and history {self.history} cannot be used. "
                f"Give whole numbers from 0 to {LARGEST_ORDER}."
            )
        if not isinstance(self.markers, str):  # JSON and TOML give a list
            object.__setattr__(self, "markers", tuple(self.markers))


SETTINGS: Final = {setting.name: setting for setting in fields(Settings)}


@cache
def _annotations() -> dict[str, Any]:
    return get_type_hints(Settings)
