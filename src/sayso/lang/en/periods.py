from sayso.lang.durations import MONTH, WEEK, YEAR
from sayso.lang.periods import Bound, PeriodWords, Portion
from sayso.lang.phrases import PhraseTable, phrase_set

TABLE = PeriodWords(
    other_parts=PhraseTable(
        {
            "after lunch": (13, 18),
            "before lunch": (6, 12),
            "early hours|early hours of the morning|small hours": (0, 6),
            "after work": (17, 21),
            "after school": (15, 19),
            "first thing|first thing in the morning": (7, 9),
            "end of day|end of the day|the end of the day|eod|close of business": (16, 18),
        }
    ),
    weekend=phrase_set("weekend|week end|wkend"),
    quarter=phrase_set("quarter|quarters|qtr"),
    numbered_quarters=PhraseTable({f"q {number}": number for number in range(1, 5)}),
    seasons={
        3: phrase_set("spring"),
        6: phrase_set("summer"),
        9: phrase_set("autumn|fall"),
        12: phrase_set("winter"),
    },
    present=PhraseTable({"the week|week": WEEK, "the month|month": MONTH, "the year|year": YEAR}),
    this=phrase_set("this|current"),
    portions=PhraseTable(
        {
            "early|very early|early in|early on|beginning of|start of": Portion.EARLY,
            "mid|middle of": Portion.MIDDLE,
            "late|late in|late on|end of": Portion.LATE,
            "first half of": Portion.FIRST_HALF,
            "second half of": Portion.SECOND_HALF,
            "all|all of|all day|whole of|throughout|month of": Portion.WHOLE,
            "rest of|remainder of|later|later in": Portion.REST,
        }
    ),
    closing_portions=PhraseTable({"early": Portion.EARLY}),
    calendar_leads=phrase_set("in|for|during|of|through|over"),
    from_now=PhraseTable({"within|the coming|the upcoming": 1}),
    before_count=PhraseTable({"next": 1, "last|past|previous": -1}),
    bounds=PhraseTable(
        {
            "from|since|starting|starting from|as of|as from|on or after": Bound.FROM,
            "not before|no earlier than|not earlier than|no sooner than|not until": Bound.FROM,
            "after|later than": Bound.AFTER,
            "until|till|til|up to|up until|through|on or before|not after": Bound.UNTIL,
            "before|earlier than|prior to|sooner than": Bound.BEFORE,
            "by|no later than|not later than": Bound.BY,
        }
    ),
    closing_bounds=PhraseTable(
        {
            "onwards|onward|or later|or after|at the earliest": Bound.FROM,
            "or earlier|or before|or sooner|at the latest": Bound.BY,
        }
    ),
    both=phrase_set("and|but"),
    lasting=phrase_set("for"),
)
