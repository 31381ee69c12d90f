import re
from decimal import Decimal

from sayso.lang.numbers import HALF, NumberWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

_VAGUE = word_set("cientos cientas miles")
_UNITS = "uno dos tres cuatro cinco seis siete ocho nueve"
_KNOWN_AS = {"veintiun": "veintiuno", "veintidos": "veintidós", "veintitres": "veintitrés"}


def _with_accents(word: str) -> str:
    if word in _VAGUE:
        return ""
    word = re.sub("(dec|es|sept)(?=im[oa]$)", lambda stem: stem[0].replace("e", "é"), word)
    return _KNOWN_AS.get(word, word)


TABLE = NumberWords(
    respell=_with_accents,
    vague=_VAGUE | {"millones"},
    round=word_set("mil millon millones"),
    never_first=word_set("millon millones"),
    scales=PhraseTable(
        {"cientos|cientas": 100, "mil|k": 10**3, "millon|millones": 10**6, "mil millones": 10**9}
        | {"docena|docenas": 12}
    ),
    link="y",
    link_after=word_set("treinta cuarenta cincuenta sesenta setenta ochenta noventa"),
    link_before=word_set(f"un una {_UNITS}"),
    zeros=word_set("cero"),
    minus=phrase_set("menos|negativo"),
    no_sign_after=word_set("al lo o a de en mediodia medianoche"),
    point=phrase_set("coma|punto"),
    plus=phrase_set("y|con"),
    and_a_half=phrase_set("y medio|y media"),
    fractions=PhraseTable(
        {"media docena": Decimal(6), "medio millon": Decimal(500_000), "un medio": HALF}
        # The older spellings, which recognisers still give.
        | {f"diez y {unit}": Decimal(16 + n) for n, unit in enumerate(_UNITS.split()[5:])}
        | {f"veinte y {unit}": Decimal(21 + n) for n, unit in enumerate(_UNITS.split())}
    ),
    denominators=PhraseTable({"tercio|tercios": 3, "cuarto|cuartos": 4}),
    of=phrase_set("de"),
    rough=PhraseTable({"un par|un par de": 2}),
    ordinal_suffixes=phrase_set("o|a|er|ro|ra|do|da|to|ta|mo|ma|vo|va|no|na|°"),
    ordinal_word=re.compile(
        r"\w*(?:primer|tercer)[oa]?|\w*(?:segund|cuart|quint|sext|septim|octav|noven|decim|esim)[oa]"
    ),
    other_numeric=word_set("medio media par docena"),
    other_ordinals=PhraseTable({"segundo": 2, "tercer": 3, "primer": 1}),
    unit_ordinals=word_set("segundo"),
    unit_leads=word_set("un por"),
)
