from sayso.lang.links import LinkWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = LinkWords(
    range_leads=phrase_set("from|between|between the hours of|since|starting"),
    ranges=phrase_set("to|until|till|til|through|thru|up to|up until|through to|through until"),
    led_ranges=phrase_set("and"),
    choices=phrase_set("or|or maybe|or else|not|and not|but not|rather than|instead of"),
    lists=phrase_set("and|but"),
    fillers=phrase_set("the|at|on|for|by|in|about|around|roughly|say|like"),
    count_leads=phrase_set("for|party of|group of"),
    changes=word_set(
        "move moved moving change changed changing switch switched reschedule rescheduled push "
        "pushed bring shift postpone postponed"
    ),
)
