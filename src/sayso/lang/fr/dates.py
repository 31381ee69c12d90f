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
        }
    ),
    which=PhraseTable({"prochain|qui vient": 1, "dernier|passe": -1}),
    months_on=PhraseTable({"ce mois|ce mois ci": 0, "mois prochain": 1, "mois dernier": -1}),
    years_on=PhraseTable(
        {
            "cette annee": 0,
            "l annee prochaine|l an prochain": 1,
            "l annee derniere|l an dernier": -1,
        }
    ),
    last_day=PhraseTable({"fin du|dernier jour du|dernier jour de": True}),
    the_month=phrase_set("mois"),
    the=phrase_set("le"),
    of=phrase_set("de|du"),
    in_month=word_set("de du d"),
    range_leads=word_set("du le les entre"),
    range_links=phrase_set("au|jusqu au|et|ou"),
    links_with_article=word_set("au"),
    one_as_article=word_set("un une"),
)
