from sayso.lang.clocks import ClockWords, DayPart
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = ClockWords(
    parts=PhraseTable(
        {
            "du matin|le matin|matin|ce matin|au matin|du mat|dans la matinee|a m": DayPart.AM,
            "de l apres midi|l apres midi|apres midi|cet apres midi|cette apres midi": DayPart.PM,
            "dans l apres midi|d apres midi|de l aprem|cet aprem|aprem|p m|pm": DayPart.PM,
            "du soir|le soir|soir|ce soir|au soir|dans la soiree|en soiree": DayPart.EVENING,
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
    less=word_set("moins"),
    at=phrase_set("a|vers|pour|a partir de|avant|apres|des|aux alentours de"),
    at_or_count=word_set("pour"),
    on=phrase_set("le|du"),
    now=phrase_set("maintenant|tout de suite"),
    this_time=phrase_set("meme heure|la meme heure"),
    doubtful_before=5,
)
