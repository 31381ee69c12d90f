from sayso.lang.dates import DateWords
from sayso.lang.phrases import phrase_set

TABLE = DateWords(
    of=phrase_set("de"),
)
