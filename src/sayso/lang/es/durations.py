from decimal import Decimal

from sayso.lang.durations import (
    DAY,
    HOUR,
    MINUTE,
    MONTH,
    SECOND,
    WEEK,
    YEAR,
    DurationWords,
    HourOrLength,
)
from sayso.lang.numbers import HALF
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DurationWords(
    units=PhraseTable(
        {
            "ano|anos": YEAR,
            "mes|meses": MONTH,
            "semana|semanas": WEEK,
            "dia|dias|noche|noches": DAY,
            "hora|horas|horita|horitas|h|hs|hrs": HOUR,
            "minuto|minutos|minutito|minutitos|min|mins": MINUTE,
            "segundo|segundos|seg": SECOND,
        }
    ),
    counts=PhraseTable(
        {
            "medio|media": HALF,
            "un cuarto de|cuarto de|1 cuarto de|1 4 de": HALF / 2,
            "tres cuartos de|3 cuartos de|3 4 de": Decimal("0.75"),
        }
    ),
    quarters=PhraseTable({"y cuarto": HALF / 2, "y tres cuartos": Decimal("0.75")}),
    ahead=phrase_set("en|dentro de|en unos|en unas|dentro de unos|dentro de unas|de aqui a"),
    back=phrase_set("hace|hace unos|hace unas"),
    from_now=PhraseTable({"atras": -1}),
    idioms=phrase_set("un segundo"),
    hour_or_length=HourOrLength(
        length_leads=word_set("durante en de dura hace por"),
        step_leads=word_set("cada"),
        back_marks=word_set(""),
        clock_leads=word_set("las"),
        range_leads=word_set(""),
        clock_tails=phrase_set("de la manana|de la tarde|de la noche|de la madrugada"),
        length_is_usual=True,
    ),
)
