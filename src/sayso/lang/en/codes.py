from sayso.lang.codes import RADIO_ALPHABET, CodeWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = CodeWords(
    letter_names=PhraseTable(
        RADIO_ALPHABET
        | {"double u|double you": "W", "zed|zee": "Z", "bee": "B", "cee": "C", "dee": "D"}
        | {"gee": "G", "aitch": "H", "jay": "J", "kay": "K", "pee": "P", "tee": "T", "vee": "V"}
    ),
    o_names=word_set("oh"),
    digit_leads=word_set("oh double"),
    not_digits=phrase_set("o clock|oh clock"),
    round_groups=word_set("hundred thousand"),
    repeats=PhraseTable({"double": 2, "triple|treble": 3, "quadruple": 4}),
    as_in=phrase_set("as in|as|for|like|like in"),
    case=phrase_set("capital|uppercase|upper case|letter"),
    dash=phrase_set("dash|hyphen"),
)
