from sayso.lang.phrases import word_set
from sayso.lang.slots import SlotWords

TABLE = SlotWords(one_as_article=word_set("un"))
