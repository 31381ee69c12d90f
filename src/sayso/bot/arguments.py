"""Checks on what a program hands to a bot, beyond its type."""

import os
import re
from collections.abc import Iterable, Mapping

from sayso.bot.store.turns import LONGEST_NAME
from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.formats import checks, read, to_corpus
from sayso.formats.files import PathLike
from sayso.model.inputs import Item
from sayso.utterance import Utterance

type Id = str | int
type Rows = PathLike | Iterable[Item]

_CONTROL = re.compile(r"[\x00-\x1f]")
_KEYS = r"[0-9*#A-D]{1,64}"
_LARGEST = 10**9


def id_of(given: Id, key: str) -> str:
    """To look a turn or dialogue up by."""
    return checks.name(given, key)


def check_storable(name: str | None, key: str) -> None:
    if name is None:
        return
    checks.text(name, key)
    if len(name) > LONGEST_NAME or _CONTROL.search(name):
        raise OptionError(
            f"`{key}` must have at most {LONGEST_NAME} characters, and no control character."
        )


def check_count(number: int | None, key: str, most: int = _LARGEST) -> None:
    if number is not None and not 1 <= number <= most:
        raise OptionError(f"{key}={number} cannot be used. Give a number from 1 to {most:,}.")


def corpus_of(data: Rows, language: str | None, *, respelt: bool) -> Corpus:
    """With `respelt`, intents that differ only in spelling become one."""
    intents = () if respelt else None
    if isinstance(data, str | os.PathLike):
        return read(data, language=language, intents=intents)
    if isinstance(data, Mapping):
        raise DataError("this is one row. Put it in a list.")
    return to_corpus(data, intents)


def check_keys(keys: str | None, row: Utterance) -> None:
    if keys and not re.fullmatch(_KEYS, keys):
        raise OptionError('`key` must be up to 64 keys of a phone, as "1" or "4821#".')
    if keys and row.text.strip():
        raise OptionError("give either words or `key`.")
