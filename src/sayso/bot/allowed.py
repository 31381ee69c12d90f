"""A turn's allowed intents, which have today's names, under those of the live model."""

import logging
from dataclasses import replace
from functools import lru_cache

from sayso.bot.store.renames import Renames
from sayso.labels import intents_in
from sayso.model import Model
from sayso.utterance import Utterance


def in_model_names(row: Utterance, model: Model, names: Renames) -> Utterance:
    """A name that the model lacks is left out, since a rollback must not fail every call."""
    if row.allowed_intents is None:
        return row
    own: dict[str | None, list[str]] = {}
    follow = names.at(names.live).follow
    for intent in {name for label in model.intents for name in (label, *intents_in(label))}:
        own.setdefault(follow(intent), []).append(intent)
    allowed = []
    for name in row.allowed_intents:
        if (today := names.follow(name)) is None:
            continue
        if today not in own and not model.rule_count:
            _warn_once(name[:100])
        allowed += own.get(today, [name] if model.rule_count else [])
    return replace(row, allowed_intents=tuple(allowed))


@lru_cache(maxsize=256)
def _warn_once(name: str) -> None:
    logging.getLogger("sayso").warning(
        "A turn allows the intent %r, which the live version does not have.", name
    )
