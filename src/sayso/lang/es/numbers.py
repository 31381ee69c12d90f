from sayso.lang.numbers import NumberWords
from sayso.lang.phrases import phrase_set

TABLE = NumberWords(
    link="y",
    point=phrase_set("coma"),
)
