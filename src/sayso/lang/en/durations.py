from decimal import Decimal

from sayso.lang.durations import DAY, HOUR, MINUTE, MONTH, SECOND, WEEK, YEAR, DurationWords
from sayso.lang.numbers import HALF
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = DurationWords(
    units=PhraseTable(
        {
            "year|years|yr|yrs": YEAR,
            "month|months": MONTH,
            "week|weeks": WEEK,
            "day|days|night|nights": DAY,
            "hour|hours|hr|hrs|h": HOUR,
            "minute|minutes|min|mins": MINUTE,
            "second|seconds|sec|secs": SECOND,
        }
    ),
    counts=PhraseTable(
        {
            "a|an": Decimal(1),
            "half a|half an|a half|half": HALF,
            "a quarter of an|one quarter of an|1 4 of an|quarter of an|a quarter|quarter": HALF / 2,
            "three quarters of an|3 quarters of an|3 4 of an": Decimal("0.75"),
        }
    ),
    quarters=PhraseTable({"and a quarter": HALF / 2}),
    fortnight=phrase_set("a fortnight|one fortnight|fortnight"),
    more=phrase_set("more|extra|full|whole|further|additional"),
    ahead=phrase_set("in|in about|in another|in exactly"),
    step_tails=phrase_set("time|s time"),
    from_now=PhraseTable({"from now|from right now|time|s time|hence": 1, "ago|back": -1}),
    articles=word_set("a an"),
    rate_leads=word_set("once twice times pounds dollars euros"),
)
