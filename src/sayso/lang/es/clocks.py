from sayso.lang.clocks import ClockWords, DayPart
from sayso.lang.phrases import PhraseTable, phrase_set, word_set


def _forms(part: str) -> str:
    return "|".join(f"{lead} {part}" for lead in ("de la", "por la", "en la", "a la", "la", "esta"))


_LEADS = "a|son|es|sobre|hacia|hasta|desde|de|para|entre|como a|a eso de"

TABLE = ClockWords(
    parts=PhraseTable(
        {
            "am|a m": DayPart.AM,
            f"{_forms('madrugada')}|de madrugada": DayPart.SMALL_HOURS,
            _forms("manana"): DayPart.MORNING,
            "del mediodia|al mediodia|a mediodia|a la hora de comer": DayPart.MIDDAY,
            f"{_forms('tarde')}|pm|p m": DayPart.PM,
            f"{_forms('noche')}|de noche|noche|anoche": DayPart.NIGHT,
        }
    ),
    bound_parts=word_set("am pm p"),
    bare_parts=word_set("noche"),
    greetings=word_set("buena buenas"),
    named_hours=PhraseTable({"mediodia|medio dia": 12, "medianoche|media noche": 24}),
    oclock=phrase_set("horas|hora|h|hs|hrs|en punto"),
    minutes_follow_hour=True,
    minutes=phrase_set("minuto|minutos|min"),
    after_hour=PhraseTable(
        {"y cuarto": 15, "y media": 30, "y tres cuartos": 45, "menos cuarto|menos un cuarto": -15}
    ),
    signs=PhraseTable({"y|con": 1, "menos": -1}),
    fractions=PhraseTable({"cuarto|un cuarto": 15}),
    past=PhraseTable({"para las|para la": -1}),
    at=phrase_set(
        "a las|a la|a|al|sobre las|sobre la|hacia las|hacia la|como a las|a eso de las|para las|"
        "para la|de|de las|de la|desde las|desde la|entre las|entre la|a partir de las|"
        "antes de las|despues de las|hasta las|hasta la"
    ),
    at_named_hour=word_set("a al"),
    at_or_count=word_set("de"),
    on=phrase_set("el|del|de"),
    announces=phrase_set(
        "|".join(f"{lead} {article}" for lead in _LEADS.split("|") for article in ("la", "las"))
    ),
    now=phrase_set("ahora|ahora mismo|ya|ya mismo|en este momento|ahorita|enseguida|en seguida"),
    this_time=phrase_set("a esta hora|a la misma hora|la misma hora"),
    zones=phrase_set("utc|gmt|cet|hora de|hora del este|hora del pacifico"),
    hour_cues=PhraseTable(
        {
            "despertar|despertarme|despiertame|despierteme|despertador|alarma|desayuno": (4, 12),
            "cena|cenar|esta noche|anoche": (17, 24),
        }
    ),
    day_starts=7,
)
