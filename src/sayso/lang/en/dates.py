from sayso.lang.dates import DateWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DateWords(
    month_abbreviations={"sept": 9},
    weekday_abbreviations={"tues": 1, "weds": 2, "thur": 3, "thurs": 3},
    feasts=PhraseTable(
        {
            "christmas day|christmas|xmas": (12, 25),
            "christmas eve": (12, 24),
            "boxing day": (12, 26),
            "new year s eve|new years eve": (12, 31),
            "new year s day|new years day": (1, 1),
            "valentine s day|valentines day": (2, 14),
            "halloween": (10, 31),
        }
    ),
    from_easter=PhraseTable(
        {"ash wednesday": -46, "palm sunday": -7, "good friday": -2, "easter saturday": -1}
        | {"easter|easter sunday|easter day": 0, "easter monday": 1}
    ),
    which=PhraseTable({"coming": 1, "just gone": -1}),
    months_on=PhraseTable(
        {"this month|current month": 0, "next month|coming month": 1, "month after next": 2}
        | {"last month|previous month": -1}
    ),
    years_on=PhraseTable(
        {"this year|current year": 0, "next year|coming year": 1, "year after next": 2}
        | {"last year|previous year": -1, "year before last": -2}
    ),
    month_ends=phrase_set("end of the month|end of month|month end"),
    end_of=phrase_set("end of"),
    last=phrase_set("last|final"),
    the_month=phrase_set("the month"),
    the=phrase_set("the"),
    articles=phrase_set("the"),
    of=phrase_set("of|on|in"),
    in_month=word_set("of in"),
    day_leads=word_set("on for by until till from before after since to"),
    said_as_ordinals=True,
    month_may_lead=True,
    order_needs_region=True,
    years_in_pairs=True,
    verb_months=word_set("may"),
    subjects=word_set("i we you"),
)
