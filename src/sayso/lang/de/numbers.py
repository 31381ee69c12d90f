from sayso.lang.numbers import NumberWords
from sayso.lang.phrases import phrase_set

TABLE = NumberWords(
    link="und",
    point=phrase_set("komma"),
)
