from sayso.lang.clocks import ClockWords
from sayso.lang.phrases import phrase_set

TABLE = ClockWords(
    oclock=phrase_set("horas|h"),
)
