"""`sayso.train` and `sayso.select`, which turn to `lab` only for a published method."""

import logging
from typing import Any

from sayso import training
from sayso.lazy import importing
from sayso.model import Model
from sayso.options import checks_options
from sayso.selection.choice import Choice, choose
from sayso.training.evidence import Data


@checks_options
def train(data: Data = (), *, method: str = "default", **options: Any) -> Model:
    """Learn intents and slots from whatever the rows and rules say.

    `options` are those of `sayso.settings.Settings`. `method` says how unlabelled rows are used:
    "default", "supervised" (not at all), "self-training" or "co-training".
    """
    if method == "default":
        return training.train(data, **options)
    with importing:
        from sayso.lab.classical.methods import train_by

    return train_by(method, data, **options)


@checks_options
def select(data: Data, count: int, strategy: str = "default", **options: Any) -> list[Choice]:
    """The `count` unlabelled rows most worth labelling, best first. `options` are `train`'s.

    `strategy` is "default", "committee", "margin", "random", "oldest" or "newest".
    """
    if strategy == "default":
        choices = choose(data, count, **options)
    else:
        with importing:
            from sayso.lab.classical.active import choose_by

        choices = choose_by(strategy, data, count, **options)
    if len(choices) < count:
        logging.getLogger("sayso").warning(
            f"Asked for {count:,} rows, but only {len(choices):,} have no label."
        )
    return choices
