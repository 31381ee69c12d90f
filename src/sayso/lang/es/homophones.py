from sayso.lang.homophones import Homophones
from sayso.lang.phrases import word_set

TABLE = Homophones(
    letters={"de": "d", "ese": "s", "te": "t", "ve": "v", "se": "c"},
    common=word_set("de te se ese"),
    openers=word_set("es escribe"),
)
