from sayso.lang.dates import DateWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = DateWords(
    the=phrase_set("el"),
    of=phrase_set("de|del"),
    one_as_article=word_set("un"),
)
