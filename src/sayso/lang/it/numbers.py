from sayso.lang.numbers import NumberWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = NumberWords(
    round=word_set("mille"),
    link="e",
    zeros=word_set("zero"),
    point=phrase_set("virgola"),
    minus=phrase_set("meno"),
    and_a_half=phrase_set("e mezzo|e mezza"),
)
