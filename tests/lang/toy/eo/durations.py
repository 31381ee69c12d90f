from sayso.lang.durations import DAY, DurationWords
from sayso.lang.phrases import PhraseTable, phrase_set

TABLE = DurationWords(units=PhraseTable({"tago|tagoj": DAY}), ahead=phrase_set("post"))
