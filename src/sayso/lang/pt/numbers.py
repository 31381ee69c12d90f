from sayso.lang.numbers import NumberWords
from sayso.lang.phrases import word_set

TABLE = NumberWords(
    link="e",
    zeros=word_set("zero"),
)
