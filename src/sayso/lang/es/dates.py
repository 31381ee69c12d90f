from sayso.lang.dates import DateWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set


def _counted(unit: str) -> PhraseTable[int]:
    return PhraseTable(
        {
            f"este {unit}": 0,
            f"{unit} que viene|{unit} proximo|proximo {unit}|{unit} que entra": 1,
            f"{unit} pasado|pasado {unit}|{unit} anterior": -1,
        }
    )


TABLE = DateWords(
    month_abbreviations={"sep": 9, "setiembre": 9},
    feasts=PhraseTable(
        {
            "navidad|dia de navidad": (12, 25),
            "nochebuena": (12, 24),
            "nochevieja": (12, 31),
            "ano nuevo|dia de ano nuevo": (1, 1),
            "dia de reyes": (1, 6),
            "san valentin|dia de san valentin": (2, 14),
        }
    ),
    from_easter=PhraseTable(
        {"miercoles de ceniza": -46, "domingo de ramos": -7, "jueves santo": -3}
        | {"viernes santo": -2, "sabado santo": -1, "lunes de pascua": 1}
        | {"domingo de pascua|domingo de resurreccion": 0}
    ),
    which=PhraseTable({"proximo|proxima|que viene|que entra": 1, "pasado|pasada": -1}),
    months_on=_counted("mes"),
    years_on=_counted("ano"),
    month_ends=phrase_set("fin de mes|fin del mes|final de mes|final del mes"),
    last=phrase_set("ultimo|ultima"),
    the_month=phrase_set("mes"),
    the=phrase_set("el|el dia|dia"),
    articles=phrase_set("el|la|los|las"),
    of=phrase_set("de|del"),
    in_month=word_set("de"),
    day_marks=word_set("del al los"),
    month_may_lead=True,
    one_as_article=word_set("un"),
)
