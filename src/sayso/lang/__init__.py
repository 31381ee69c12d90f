"""All that Sayso knows of each language: a folder per language, and in it a file per topic.

    from sayso.lang.off_topic import OffTopic
    language_of("fr-CA").get(OffTopic).sentences[0]  # None if there is no such table
    every(OffTopic)  # {"en": OffTopic(...), "fr": OffTopic(...)}

A *topic* is the words and grammar that one job needs. To add one:

1. Write `lang/<topic>.py`, with one `NamedTuple` that documents each field.
2. Write `lang/<code>/<topic>.py` for each language, with `TABLE = <that class>(...)`.

To add a language, make the folder `lang/<code>/`, with `NAME = "Spanish"` in its `__init__.py`,
and a file for each topic that it has. Nothing is registered: folders and files are found by their
names, and a file is imported when its table is first asked for. Any topic may be left out, so the
code that reads a table also says what a language without it gets.

`phrases.py` has the forms that word lists take. No module outside this package names a language or
holds its words. Where grammars differ, the difference is a named field of the topic.
"""

import pkgutil
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

__all__ = [
    "DEFAULT_LANGUAGE",
    "Language",
    "base_language",
    "every",
    "installed",
    "language_of",
    "names_with",
]


DEFAULT_LANGUAGE = "en"
"""Taken when nothing says which language is meant."""


class Language(NamedTuple):
    """Any language, from `language_of`. One that has no folder has no tables."""

    code: str
    """Without a region: fr for fr-CA."""

    @property
    def name(self) -> str:
        """In English, for messages; the code itself if the language has no folder."""
        return import_module(f"{__name__}.{self.code}").NAME if self in installed() else self.code

    def get[Topic](self, topic: type[Topic]) -> Topic | None:
        return _table(self.code, _file_of(topic))

    def get_or_default[Topic](self, topic: type[Topic]) -> Topic:
        """This language's table, or else that of the default language."""
        return self.get(topic) or _table(DEFAULT_LANGUAGE, _file_of(topic))


def base_language(tag: str) -> str:
    """The code without its region: fr for FR, fr-CA or fr_CA."""
    return tag.lower().replace("_", "-").partition("-")[0]


@lru_cache(maxsize=1024)
def language_of(tag: str) -> Language:
    return Language(base_language(tag))


@cache
def installed() -> tuple[Language, ...]:
    """The languages that have a folder: the default one, then the others by code."""
    codes = {module.name for module in pkgutil.iter_modules(__path__) if module.ispkg}
    return tuple(map(Language, sorted(codes, key=lambda code: (code != DEFAULT_LANGUAGE, code))))


def every[Topic](topic: type[Topic]) -> Mapping[str, Topic]:
    """The table of each language that has `topic`, by code, in the order of `installed`."""
    tables = {language.code: language.get(topic) for language in installed()}
    return {code: table for code, table in tables.items() if table is not None}


def names_with(topic: type) -> str:
    """The languages that have `topic`, for a message: "English and French"."""
    *others, last = sorted(language_of(code).name for code in every(topic))
    return f"{', '.join(others)} and {last}" if others else last


def _file_of(topic: type) -> str:
    return topic.__module__.rpartition(".")[2]


@lru_cache(maxsize=4096)
def _table(code: str, file: str) -> Any:
    module = f"{__name__}.{code}.{file}"
    # Only the code of a folder is ever imported, whatever a user gave as the language.
    if Language(code) not in installed() or find_spec(module) is None:
        return None
    return import_module(module).TABLE
