from sayso.lang.days import DayWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DayWords(
    near_days=PhraseTable(
        {
            "aujourd hui|ce jour|ce matin|ce midi|ce soir|cette nuit": 0,
            "cet apres midi|cette apres midi|cet aprem": 0,
            "demain": 1,
            "apres demain": 2,
            "apres apres demain": 3,
            "hier": -1,
            "avant hier": -2,
        }
    ),
    unplaced=phrase_set("suivant|precedent|gras"),
    before_weekday=PhraseTable({"ce|cet|prochain": 1}),
    weeks=PhraseTable(
        {
            "cette semaine": 0,
            "semaine prochaine|semaine qui vient|semaine qui suit|"
            "semaine suivante|semaine d apres": 1,
        }
        | {"semaine derniere|semaine passee|semaine precedente": -1}
    ),
    weeks_on=PhraseTable({"en huit|en 8": 7, "en quinze|en 15": 14}),
    counted_from=PhraseTable({"apres": 1, "avant": -1}),
    next_to=PhraseTable({"veille de|veille du|veille d": -1, "lendemain de|lendemain du": 1}),
    of_each_month=phrase_set("de chaque mois"),
    relative_to=PhraseTable({"apres|d apres": 1, "avant|d avant": -1}),
    recurs=word_set("chaque les"),
)
