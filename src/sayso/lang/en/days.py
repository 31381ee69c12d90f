from sayso.lang.days import DayWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DayWords(
    near_days=PhraseTable(
        {
            "today|tonight|this morning|this afternoon|this evening": 0,
            "tomorrow|tmrw": 1,
            "day after tomorrow|the day after tomorrow": 2,
            "yesterday|last night": -1,
            "day before yesterday|the day before yesterday": -2,
        }
    ),
    unplaced=phrase_set("black|cyber|bank holiday|before last"),
    before_weekday=PhraseTable(
        {
            "next|this|this coming|coming|this next|upcoming|current": 1,
            "last|this past|past|previous": -1,
        }
    ),
    plural_ending="s",
    weeks=PhraseTable(
        {
            "this week|current week": 0,
            "next week|next week s|coming week|this coming week|upcoming week": 1,
        }
        | {"following week": 1, "week after next": 2}
        | {"last week|last week s|previous week": -1, "week before last": -2}
    ),
    weeks_on=PhraseTable({"week|after next": 7}),
    counted_from=PhraseTable({"from|after|on": 1, "before": -1}),
    counted_without_link=phrase_set("week today|week tomorrow"),
    next_to=PhraseTable({"day before": -1, "day after": 1}),
    of_each_month=phrase_set("of each month|of every month"),
    relative_to=PhraseTable({"after": 1, "before": -1}),
    recurs=word_set("every each"),
    stay_leads=word_set("for"),
    stay_units=word_set("night nights"),
)
