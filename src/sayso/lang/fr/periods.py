from sayso.lang.durations import MONTH, WEEK, YEAR
from sayso.lang.periods import Bound, PeriodWords, Portion
from sayso.lang.phrases import PhraseTable, phrase_set

TABLE = PeriodWords(
    other_parts=PhraseTable(
        {
            "apres le dejeuner|apres dejeuner": (13, 18),
            "avant le dejeuner|avant dejeuner": (6, 12),
            "apres le travail|apres le boulot": (17, 21),
            "debut de journee|debut de la journee|en debut de journee|a la premiere heure": (7, 10),
            "milieu de journee|milieu de la journee|en milieu de journee": (11, 14),
            "fin de journee|en fin de journee|fin de la journee": (17, 20),
            "dans la journee|en journee": (8, 18),
        }
    ),
    weekend=phrase_set("week end|weekend"),
    quarter=phrase_set("trimestre|trimestres"),
    numbered_quarters=PhraseTable({f"t {number}": number for number in range(1, 5)}),
    seasons={
        3: phrase_set("printemps"),
        6: phrase_set("ete"),
        9: phrase_set("automne"),
        12: phrase_set("hiver"),
    },
    present=PhraseTable({"semaine|la semaine": WEEK, "mois|le mois": MONTH, "annee|l annee": YEAR}),
    this=phrase_set("ce|cet|cette"),
    portions=PhraseTable(
        {
            "debut|en debut|au debut|tot|tres tot|tot dans": Portion.EARLY,
            "mi|milieu|en milieu|au milieu": Portion.MIDDLE,
            "fin|en fin|a la fin|tard|tard dans": Portion.LATE,
            "premiere quinzaine|premiere moitie": Portion.FIRST_HALF,
            "deuxieme quinzaine|seconde quinzaine|deuxieme moitie": Portion.SECOND_HALF,
            "tout|toute|courant|dans le courant|mois de|mois d": Portion.WHOLE,
            "reste|plus tard|plus tard dans|un peu plus tard dans": Portion.REST,
        }
    ),
    closing_portions=PhraseTable({"tot|tres tot": Portion.EARLY, "tard": Portion.LATE}),
    calendar_leads=phrase_set("en|pour|de|d|courant|pendant"),
    from_now=PhraseTable({"d ici|sous|dans les": 1, "depuis": -1}),
    before_count=PhraseTable({"prochains|prochaines": 1, "derniers|dernieres": -1}),
    after_count=PhraseTable(
        {"prochains|prochaines|suivants|suivantes|a venir|qui viennent": 1}
        | {"derniers|dernieres|passes|passees": -1}
    ),
    bounds=PhraseTable(
        {
            "a partir de|a partir d|a partir du|a compter de|a compter du|des|depuis": Bound.FROM,
            "pas avant|au plus tot": Bound.FROM,
            "apres|plus tard que": Bound.AFTER,
            "jusqu a|jusqu au|jusqu en|jusque|pas apres": Bound.UNTIL,
            "avant|plus tot que": Bound.BEFORE,
            "d ici|d ici a|au plus tard|pas plus tard que": Bound.BY,
        }
    ),
    closing_bounds=PhraseTable(
        {"au plus tot|ou apres|ou plus tard": Bound.FROM, "au plus tard|ou avant": Bound.BY}
    ),
    both=phrase_set("et|mais"),
    lasting=phrase_set("pour|pendant|durant"),
)
