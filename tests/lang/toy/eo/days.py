from sayso.lang.days import DayWords
from sayso.lang.phrases import PhraseTable

TABLE = DayWords(near_days=PhraseTable({"hodiau": 0, "morgau": 1, "postmorgau": 2}))
