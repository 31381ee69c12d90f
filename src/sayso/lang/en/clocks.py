from sayso.lang.clocks import ClockWords, DayPart
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = ClockWords(
    parts=PhraseTable(
        {
            "am|a m|in the am|in the morning|morning|this morning": DayPart.AM,
            "lunchtime|lunch time|at lunchtime|at lunch|lunch": DayPart.MIDDAY,
            "pm|p m|in the pm|in the afternoon|afternoon|this afternoon|noon|at noon": DayPart.PM,
            "in the evening|evening|this evening": DayPart.EVENING,
            "at night|night|tonight|last night|in the night|midnight": DayPart.NIGHT,
        }
    ),
    bound_parts=word_set("am pm a p noon midnight"),
    bare_parts=word_set("night morning evening lunch"),
    greetings=word_set("good"),
    named_hours=PhraseTable({"noon|midday|mid day": 12, "midnight|mid night": 24}),
    oclock=phrase_set("o clock|oclock|h"),
    glued_parts=PhraseTable({"a": DayPart.AM, "p": DayPart.PM}),
    minutes_follow_oclock=False,
    minutes_follow_hour=True,
    minutes=phrase_set("minute|minutes|min|mins"),
    no_minutes=phrase_set("oh oh|o oh|zero oh"),
    fractions=PhraseTable({"quarter|a quarter": 15, "half": 30}),
    past=PhraseTable({"past|after": 1, "to|till|til|before|of": -1}),
    sure_past=word_set("past"),
    past_unsaid=word_set("half"),
    military_hours=word_set("hours hrs"),
    at=phrase_set("at|around|about|at about|at around|by|for|before|after|until|till|from|between"),
    at_named_hour=word_set("at"),
    at_or_count=word_set("for"),
    on=phrase_set("on"),
    announces=phrase_set("at|at about|around|by|before|after|until|till|than"),
    now=phrase_set(
        "now|right now|right away|just now|immediately|straight away|at the moment|at this time"
    ),
    this_time=phrase_set("this time|same time|the same time"),
    zones=phrase_set(
        "utc|gmt|bst|cet|cest|est|edt|cst|cdt|mst|mdt|pst|pdt|ist|aest|eastern|eastern time|"
        "pacific|pacific time|central time|mountain time|uk time"
    ),
    hour_cues=PhraseTable(
        {
            "wake|wakeup|alarm|breakfast|morning": (4, 12),
            "dinner|supper|tonight|evening|last night": (16, 24),
        }
    ),
    day_starts=7,
)
