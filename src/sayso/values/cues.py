"""A language's words that deny or correct a value, compiled. Each word ends with a space."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from sayso.lang import language_of
from sayso.lang.polarity import PolarityCues


class CuePatterns(NamedTuple):
    """`PolarityCues` says what each is."""

    triggers: frozenset[str]
    glue: re.Pattern[str]
    harmless: re.Pattern[str]
    denies: re.Pattern[str]
    excepts: re.Pattern[str]
    refuses: re.Pattern[str]
    faults: re.Pattern[str]
    moment: re.Pattern[str]
    lacks: re.Pattern[str]
    day_part: re.Pattern[str]
    corrects: re.Pattern[str]
    either: re.Pattern[str]
    both: re.Pattern[str]
    supposes: re.Pattern[str]


@cache
def cues_of(language: str) -> CuePatterns | None:
    if (table := language_of(language).get(PolarityCues)) is None:
        return None
    source = table._asdict()
    part = {name: "(?:" + re.sub(r"\n\s*", "", text) + ") " for name, text in source.items()}
    glue = f"(?:{part['glue']})*"
    return CuePatterns(
        triggers=frozenset(table.triggers.split()),
        glue=re.compile(f" {glue}"),
        harmless=re.compile(f" {part['harmless'].rstrip()}(?= )"),
        denies=re.compile(f" {part['denies']}{glue}$"),
        excepts=re.compile(f" {part['excepts']}{glue}$"),
        refuses=re.compile(f" {part['refuses']}"),
        faults=re.compile(f" {part['faults']}"),
        moment=re.compile(f" {part['moment']}"),
        lacks=re.compile(f" {part['lacks']}$"),
        day_part=re.compile(f" {part['day_part']}"),
        corrects=re.compile(f" {part['corrects']}(?:{part['editing']}|{part['glue']})*$"),
        either=re.compile(f" {part['either']}{glue}"),
        both=re.compile(f" {part['both']}{glue}"),
        supposes=re.compile(f" {part['supposes']}$"),
    )
