from sayso.lang.clocks import ClockWords, DayPart
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = ClockWords(
    parts=PhraseTable(
        {
            "am|a m|in the morning|morning|this morning": DayPart.AM,
            "pm|p m|in the afternoon|afternoon|this afternoon|noon|at noon": DayPart.PM,
            "in the evening|evening|this evening": DayPart.EVENING,
            "at night|night|tonight|last night|in the night|midnight": DayPart.NIGHT,
        }
    ),
    bound_parts=word_set("am pm a p noon midnight"),
    bare_parts=word_set("night morning evening"),
    greetings=word_set("good"),
    named_hours=PhraseTable({"noon|midday": 12, "midnight": 24}),
    oclock=phrase_set("o clock|oclock|h"),
    minutes_follow_oclock=False,
    minutes=phrase_set("minute|minutes"),
    no_minutes=phrase_set("oh oh|o oh|zero oh"),
    fractions=PhraseTable({"quarter|a quarter": 15, "half": 30}),
    past=PhraseTable({"past|after": 1, "to|till|til|before|of": -1}),
    sure_past=word_set("past"),
    past_unsaid=word_set("half"),
    range_leads=word_set("from"),
    military_hours=word_set("hours hrs"),
    at=phrase_set("at|around|about|at about|at around|by|for|before|after|until|till"),
    at_named_hour=word_set("at"),
    at_or_count=word_set("for"),
    on=phrase_set("on"),
    announces=word_set("at around by before after until till than"),
    now=phrase_set("now|right now|right away"),
    this_time=phrase_set("this time|same time|the same time"),
    doubtful_before=7,
)
