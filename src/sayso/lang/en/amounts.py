from sayso.lang.amounts import DOLLAR, UNNAMED, AmountWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = AmountWords(
    currencies=PhraseTable(
        {
            "dollar|dollars|buck|bucks": DOLLAR,
            "u s dollars|american dollars": "USD",
            "pound|pounds|quid|pounds sterling|pound sterling|sterling": "GBP",
            "franc|francs": "CHF",
            "yen": "JPY",
            "yuan": "CNY",
            "rupee|rupees|rs": "INR",
            "peso|pesos|dinar|dinars|dirham|dirhams|riyal|riyals|rial|rials|lira|kroner": UNNAMED,
        }
    ),
    cents=PhraseTable(
        {"cent|cents|¢": None, "pence|penny|pennies|p": "GBP", "euro cents|euro cent": "EUR"}
    ),
    cents_after_currency=word_set("c"),
    noun_is_last=True,
    cents_padding=word_set("oh zero"),
    not_sums=phrase_set("a p|p m"),
    goods=phrase_set("pound of|pounds of"),
)
