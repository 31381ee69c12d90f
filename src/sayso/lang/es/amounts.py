from sayso.lang.amounts import DOLLAR, UNNAMED, AmountWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = AmountWords(
    currencies=PhraseTable(
        {
            "dolar|dolares": DOLLAR,
            "dolar americano|dolares americanos": "USD",
            "libra|libras": "GBP",
            "franco|francos": "CHF",
            "yen|yenes": "JPY",
            "sol|soles": "PEN",
            "peso|pesos|pavos": UNNAMED,
        }
    ),
    cents=PhraseTable(
        {"centimo|centimos|centavo|centavos": None, "centimo de euro|centimos de euro": "EUR"}
    ),
    cents_padding=word_set("cero"),
    cents_links=phrase_set("con"),
    of=phrase_set("de"),
    goods=phrase_set("libra de|libras de|sol|peso de|pavos de"),
)
