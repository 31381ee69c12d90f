from sayso.lang.amounts import DOLLAR, UNNAMED, AmountWords
from sayso.lang.phrases import PhraseTable, phrase_set

TABLE = AmountWords(
    currencies=PhraseTable(
        {
            "dollar|dollars": DOLLAR,
            "dollar americain|dollars americains|dollars us": "USD",
            "livre|livres": "GBP",
            "franc|francs": "CHF",
            "yen|yens": "JPY",
            "yuan|yuans": "CNY",
            "balles": "EUR",
            "peso|pesos|dinar|dinars|dirham|dirhams": UNNAMED,
        }
    ),
    cents=PhraseTable(
        {"centime|centimes|cts": None, "centime d euro|centimes d euro|centimes d euros": "EUR"}
    ),
    of=phrase_set("de|d"),
    goods=phrase_set("livre|livres"),
)
