from sayso.lang.dates import DateWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DateWords(
    month_abbreviations={"jan": 1, "fev": 2},
    feasts=PhraseTable(
        {
            "jour de noel|noel": (12, 25),
            "veille de noel|reveillon de noel": (12, 24),
            "saint sylvestre": (12, 31),
            "jour de l an|nouvel an|premier de l an": (1, 1),
            "saint valentin": (2, 14),
            "toussaint|jour de la toussaint": (11, 1),
        }
    ),
    from_easter=PhraseTable(
        {"vendredi saint": -2, "paques|dimanche de paques": 0, "lundi de paques": 1}
        | {"ascension|jeudi de l ascension": 39, "pentecote": 49, "lundi de pentecote": 50}
    ),
    which=PhraseTable({"prochain|qui vient": 1, "dernier|passe": -1}),
    months_on=PhraseTable(
        {
            "ce mois|ce mois ci": 0,
            "mois prochain|mois suivant": 1,
            "mois dernier|mois passe|mois precedent": -1,
        }
    ),
    years_on=PhraseTable(
        {
            "cette annee": 0,
            "annee prochaine|an prochain": 1,
            "annee derniere|annee passee|an dernier|an passe": -1,
        }
    ),
    month_ends=phrase_set("fin du mois"),
    end_of=phrase_set("fin du|fin de"),
    last=phrase_set("dernier|derniere"),
    the_month=phrase_set("mois"),
    the=phrase_set("le"),
    articles=phrase_set("le|la|l|les|ces"),
    of=phrase_set("de|du|d"),
    in_month=word_set("de du d"),
    day_marks=word_set("du au les"),
    one_as_article=word_set("un une"),
)
