from sayso.lang.days import DayWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DayWords(
    near_days=PhraseTable(
        {
            "hoy|hoy mismo|esta manana|esta tarde|esta noche|esta madrugada": 0,
            "manana|manana mismo": 1,
            "pasado manana": 2,
            "ayer|anoche": -1,
            "anteayer|antier|antes de ayer|anteanoche|antes de anoche": -2,
        }
    ),
    not_near_days=phrase_set(
        "la manana|una manana|media manana|cada manana|esa manana|esta manana"
    ),
    unplaced=phrase_set("otro|anterior|antepasado|santo"),
    before_weekday=PhraseTable({"este|esta|proximo|proxima|este proximo": 1, "pasado|pasada": -1}),
    weeks=PhraseTable(
        {
            "esta semana": 0,
            "semana que viene|semana proxima|proxima semana|semana que entra|otra semana": 1,
            "siguiente semana|semana siguiente": 1,
            "semana pasada|pasada semana|semana anterior": -1,
            "semana antepasada": -2,
        }
    ),
    weeks_on=PhraseTable({"en ocho|en ocho dias": 7, "en quince|en quince dias": 14}),
    counted_from=PhraseTable({"despues de|despues del": 1, "antes de|antes del": -1}),
    next_to=PhraseTable({"vispera de|vispera del": -1, "dia siguiente a|dia siguiente al": 1}),
    of_each_month=phrase_set("de cada mes"),
    relative_to=PhraseTable({"despues de|despues del": 1, "antes de|antes del": -1}),
    recurs=word_set("cada los"),
    stay_leads=word_set("por para durante"),
    stay_units=word_set("noche noches"),
)
