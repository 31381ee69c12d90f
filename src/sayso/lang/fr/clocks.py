from sayso.lang.clocks import ClockWords, DayPart
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = ClockWords(
    parts=PhraseTable(
        {
            "du matin|le matin|matin|ce matin|au matin|du mat|a m": DayPart.AM,
            "dans la matinee|en matinee|matinee": DayPart.AM,
            "a l heure du dejeuner|pendant le dejeuner|entre midi et deux": DayPart.MIDDAY,
            "de l apres midi|l apres midi|apres midi|cet apres midi|cette apres midi": DayPart.PM,
            "dans l apres midi|d apres midi|de l aprem|cet aprem|aprem|p m|pm": DayPart.PM,
            "du soir|le soir|soir|ce soir|au soir|dans la soiree|en soiree|soiree": DayPart.EVENING,
            "de la nuit|cette nuit|dans la nuit": DayPart.NIGHT,
        }
    ),
    bound_parts=word_set("pm a p"),
    named_hours=PhraseTable({"midi|ce midi": 12, "minuit": 24}),
    not_named_hours=phrase_set("apres midi"),
    oclock=phrase_set("heure|heures|h"),
    minutes=phrase_set("minute|minutes|min|mn"),
    after_hour=PhraseTable(
        {"et quart|un quart|et un quart": 15, "et demi|et demie": 30, "trois quarts": 45}
        | {"moins le quart|moins quart|moins un quart": -15}
    ),
    signs=PhraseTable({"moins": -1}),
    at=phrase_set(
        "a|a environ|vers|plutot vers|pour|a partir de|avant|apres|des|"
        "aux alentours de|autour de|de|entre"
    ),
    at_or_count=word_set("pour de entre"),
    on=phrase_set("le|du"),
    now=phrase_set("maintenant|tout de suite|immediatement|en ce moment"),
    this_time=phrase_set("meme heure|la meme heure"),
    zones=phrase_set("utc|gmt|cet|heure de|heure francaise"),
    hour_cues=PhraseTable(
        {
            "reveil|reveille|reveillez|reveiller|alarme|petit dejeuner|matin": (4, 12),
            "diner|souper|soir|soiree": (16, 24),
        }
    ),
)
