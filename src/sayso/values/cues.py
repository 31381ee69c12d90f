"""A language's words that deny or correct a value, compiled. Each word ends with a space."""

import re
from functools import cache
from typing import NamedTuple

from sayso.lang import language_of
from sayso.lang.negation import NegationCues
from sayso.lang.polarity import PolarityCues
from sayso.values.negation import compile_cues


class CuePatterns(NamedTuple):
    """`PolarityCues` says what each is."""

    triggers: frozenset[str]
    glue: re.Pattern[str]
    harmless: re.Pattern[str]
    rules_out: re.Pattern[str]
    willing: re.Pattern[str]
    denies: re.Pattern[str]
    removes: re.Pattern[str]
    takes: re.Pattern[str]
    away: re.Pattern[str]
    excepts: re.Pattern[str]
    refuses: re.Pattern[str]
    lacking: re.Pattern[str]
    faults: re.Pattern[str]
    moment: re.Pattern[str]
    lacks: re.Pattern[str]
    day_part: re.Pattern[str]
    corrects: re.Pattern[str]
    either: re.Pattern[str]
    both: re.Pattern[str]
    supposes: re.Pattern[str]
    anywhere: re.Pattern[str]
    """For `find_cues`: those that can stand between or before values, whatever follows."""


@cache
def cues_of(language: str) -> CuePatterns | None:
    if (table := language_of(language).get(PolarityCues)) is None:
        return None
    source = table._asdict()
    part = {name: "(?:" + re.sub(r"\n\s*", "", text) + ") " for name, text in source.items()}
    glue = f"(?:{part['glue']})*"
    willing = f"(?:{part['willing']}|{part['glue']})*"
    negation = language_of(language).get(NegationCues)
    kinds = "harmless", "corrects", "denies", "excepts", "removes"
    return CuePatterns(
        triggers=frozenset(table.triggers.split()).union(negation.triggers if negation else ()),
        glue=re.compile(f" {glue}"),
        harmless=re.compile(f" {part['harmless'].rstrip()}(?= )"),
        rules_out=re.compile(f" {part['rules_out']}{willing}$"),
        willing=re.compile(f" {willing}"),
        removes=re.compile(f" {part['removes']}{glue}$"),
        takes=re.compile(f" {part['takes']}{glue}$"),
        away=re.compile(f" {part['away']}"),
        denies=re.compile(f" {part['denies']}{glue}$"),
        excepts=re.compile(f" {part['excepts']}{glue}$"),
        refuses=re.compile(f" {part['refuses']}"),
        lacking=re.compile(f" {part['lacking']}"),
        faults=re.compile(f" {part['faults']}"),
        moment=re.compile(f" {part['moment']}"),
        lacks=re.compile(f" {part['lacks']}$"),
        day_part=re.compile(f" {part['day_part']}"),
        corrects=re.compile(f" {part['corrects']}(?:{part['editing']}|{part['glue']})*$"),
        either=re.compile(f" {part['either']}{glue}"),
        both=re.compile(f" {part['both']}{glue}"),
        supposes=re.compile(f" {part['supposes']}$"),
        anywhere=compile_cues(**{kind: source[kind] for kind in kinds}),
    )
