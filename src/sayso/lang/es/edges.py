from sayso.lang.edges import EdgeWords
from sayso.lang.phrases import phrase_set

TABLE = EdgeWords(
    leads=phrase_set("el|a las|a la"),
)
