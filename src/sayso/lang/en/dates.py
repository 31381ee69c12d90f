from sayso.lang.dates import DateWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DateWords(
    month_abbreviations={"sept": 9},
    weekday_abbreviations={"tues": 1, "weds": 2, "thur": 3, "thurs": 3},
    feasts=PhraseTable(
        {
            "christmas day|christmas": (12, 25),
            "christmas eve": (12, 24),
            "boxing day": (12, 26),
            "new year s eve|new years eve": (12, 31),
            "new year s day|new years day": (1, 1),
            "valentine s day|valentines day": (2, 14),
        }
    ),
    which=PhraseTable({"coming": 1}),
    months_on=PhraseTable({"this month": 0, "next month": 1, "last month": -1}),
    years_on=PhraseTable({"this year": 0, "next year": 1, "last year": -1}),
    last_day=PhraseTable({"the end of|end of": False, "the last day of|last day of": True}),
    the_month=phrase_set("the month"),
    the=phrase_set("the"),
    of=phrase_set("of|on|in"),
    in_month=word_set("of in"),
    range_leads=word_set("from between the"),
    range_links=phrase_set("to|until|till|through|thru|and|or"),
    day_leads=word_set("on for by until till from before after since to"),
    said_as_ordinals=True,
    month_may_lead=True,
    order_needs_region=True,
    years_in_pairs=True,
    verb_months=word_set("may"),
    subjects=word_set("i we you"),
)
