import re
from decimal import Decimal

from sayso.lang.numbers import HALF, NumberWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set


def _with_accents(word: str) -> str:
    return "zéro" if word == "zero" else word.replace("ieme", "ième").replace("iere", "ière")


TABLE = NumberWords(
    respell=_with_accents,
    vague=word_set("millions"),
    round=word_set("cent cents mille million billion"),
    never_first=word_set("million millions"),
    scales=PhraseTable(
        {"mille|k": 10**3, "million|millions": 10**6, "milliard|milliards": 10**9}
        | {"douzaine|douzaines": 12}
    ),
    link="et",
    link_before=word_set("un une onze unieme onzieme"),
    inseparable=phrase_set("quatre vingt|quatre vingts"),
    zeros=word_set("zero"),
    minus=phrase_set("moins"),
    no_sign_after=word_set("au du le en de heure heures h midi minuit"),
    point=phrase_set("virgule|point"),
    plus=phrase_set("et"),
    and_a_half=phrase_set("et demi|et demie"),
    fractions=PhraseTable(
        {"une demi douzaine": Decimal(6), "un demi": HALF, "un demi million": Decimal(500_000)}
    ),
    denominators=PhraseTable({"tiers": 3, "quart|quarts": 4}),
    of=phrase_set("de|d"),
    ordinal_suffixes=phrase_set("er|re|ere|e|me|eme|ieme|nd|nde"),
    ordinal_word=re.compile("premiere?|.+ieme"),
    other_numeric=word_set("zero second seconde demi"),
    other_ordinals=PhraseTable({"second|seconde": 2}),
    unit_ordinals=word_set("second seconde"),
    unit_leads=word_set("a une par"),
)
