from sayso.lang.homophones import Homophones
from sayso.lang.phrases import phrase_set, word_set

TABLE = Homophones(
    numbers={"won": "one", "to": "two", "too": "two", "tree": "three", "free": "three"}
    | {"for": "four", "fore": "four", "sex": "six", "sicks": "six", "ate": "eight"}
    | {"niner": "nine", "nought": "zero", "naught": "zero", "owe": "zero"},
    letters={"ay": "a", "be": "b", "see": "c", "sea": "c", "ee": "e", "eye": "i", "em": "m"}
    | {"en": "n", "pea": "p", "cue": "q", "queue": "q", "are": "r", "tea": "t", "you": "u"}
    | {"ex": "x", "why": "y"},
    common=word_set("to for be are you free owe see"),
    idioms=phrase_set("see you|you see|for you|to you|for free|to be|you too|to see"),
    openers=word_set("is s was at on yes yeah ok okay"),
    sum_leads=word_set(
        "pay paid transfer send withdraw deposit me about around of for from want need owe"
    ),
    count_leads=word_set("for of"),
    after_count=word_set(
        "people persons adults children guests tickets seats hours days nights please thanks on at "
        "today tonight tomorrow"
    ),
    units=word_set("dollars euros pounds bucks minutes seconds"),
)
