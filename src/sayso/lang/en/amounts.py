from sayso.lang.amounts import DOLLAR, AmountWords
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
        }
    ),
    cents=PhraseTable({"cent|cents": None, "pence|penny|p": "GBP", "euro cents|euro cent": "EUR"}),
    cents_padding=word_set("oh zero"),
    not_sums=phrase_set("a p|p m"),
    goods=phrase_set("pound of|pounds of"),
)
