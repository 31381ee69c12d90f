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
            "an|ans|annee|annees": YEAR,
            "mois": MONTH,
            "semaine|semaines": WEEK,
            "jour|jours|journee|journees|nuit|nuits": DAY,
            "heure|heures|h": HOUR,
            "minute|minutes|min|mins|mn": MINUTE,
            "seconde|secondes|sec": SECOND,
        }
    ),
    counts=PhraseTable(
        {
            "une demi|une demie|un demi|demi": HALF,
            "un quart d|quart d|1 quart d|1 4 d": HALF / 2,
            "trois quarts d|trois quart d|3 quarts d|3 4 d": Decimal("0.75"),
        }
    ),
    quarters=PhraseTable(
        {"et quart|un quart|et un quart": HALF / 2, "trois quarts": Decimal("0.75")}
    ),
    more=phrase_set("petites|petite|bonnes|bonne"),
    ahead=phrase_set("dans|d ici|dans environ"),
    back=phrase_set("il y a|y a"),
    of=word_set("de d"),
    idioms=phrase_set("une seconde"),
    hour_or_length=HourOrLength(
        length_leads=word_set("pendant durant dans en dure"),
        step_leads=word_set("ici les depuis"),
        back_marks=word_set("y"),
        clock_leads=word_set("a vers"),
        range_leads=word_set("de"),
        clock_tails=phrase_set("du matin|du soir"),
    ),
)
