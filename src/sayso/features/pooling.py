"""Reads how sentence-transformers makes one vector of a text's states."""

import logging
from collections.abc import Callable
from typing import Any

_MODULES = "modules.json"
_PROMPTS = "config_sentence_transformers.json"
_POOLING = "1_Pooling/config.json"
# Before version 5.4, each mode had a flag.
_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
# Vectors are scaled to length 1, so it does not matter what a sum of states is divided by.
_RUNNABLE_MODES = (["cls"], ["mean"], ["mean_sqrt_len_tokens"])
_RUNNABLE_MODULES = ("Transformer", "Pooling", "Normalize")

log = logging.getLogger("sayso")


class UnsupportedError(Exception):
    """Its text completes "Sayso cannot run ..."."""


def pools_first_piece(read: Callable[[str], Any]) -> bool:
    """Whether the vector is the first piece's state, and not the mean of all.

    `read` gives the content of one of the encoder's JSON files, or None if there is no such file.
    """
    settings = read(_PROMPTS) or {}
    if prompt := (settings.get("prompts") or {}).get(settings.get("default_prompt_name")):
        raise UnsupportedError(f"its default prompt {prompt!r}")
    modules = read(_MODULES)
    file = _POOLING if modules is None else _pooling_file(modules)
    if (pooling := read(file)) is None:
        if modules is not None:
            raise UnsupportedError(f"its Pooling module without {file}")
        log.info("The encoder does not say how to pool its states, so their mean is used.")
        return False
    flagged = [
        _FLAGS.get(key, key) for key in pooling if key.startswith("pooling_mode_") and pooling[key]
    ]
    named = pooling.get("pooling_mode") or flagged or "mean"
    modes = [named] if isinstance(named, str) else named
    if modes not in _RUNNABLE_MODES:
        raise UnsupportedError(f"its pooling mode {' + '.join(modes)}, only mean or cls")
    return modes == ["cls"]


def _pooling_file(modules: list[dict[str, str]]) -> str:
    folders = {}
    for module in modules:
        package, _, kind = module["type"].rpartition(".")
        if not package.startswith("sentence_transformers") or kind not in _RUNNABLE_MODULES:
            raise UnsupportedError(f"its module {module['type']}")
        folders[kind] = module["path"]
    if "Pooling" not in folders:
        raise UnsupportedError(f"it with no Pooling module in {_MODULES}")
    return f"{folders['Pooling']}/config.json"
