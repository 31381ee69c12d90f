from sayso.lang.codes import RADIO_ALPHABET, CodeWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = CodeWords(
    letter_names=PhraseTable(
        RADIO_ALPHABET
        | {"double u|double you": "W", "zed|zee": "Z", "bee": "B", "cee": "C", "dee": "D"}
        | {"gee": "G", "aitch": "H", "jay": "J", "kay": "K", "pee": "P", "tee": "T", "vee": "V"}
        | {"eff|ef": "F", "haitch": "H", "el|ell": "L", "ess": "S"}
    ),
    o_names=word_set("oh"),
    digit_leads=word_set("oh double"),
    not_digits=phrase_set("o clock|oh clock"),
    round_groups=word_set("hundred thousand"),
    repeats=PhraseTable({"double": 2, "triple|treble": 3, "quadruple": 4}),
    plurals=PhraseTable(
        {"zeros|zeroes|ohs|noughts": "0", "ones": "1", "twos": "2", "threes": "3", "fours": "4"}
        | {"fives": "5", "sixes": "6", "sevens": "7", "eights": "8", "nines": "9"}
    ),
    as_in=phrase_set("as in|like in"),
    as_for=phrase_set("as|for|like|is for"),
    case=phrase_set("capital|uppercase|upper case|letter"),
    dash=phrase_set("dash|hyphen"),
    pauses=phrase_set("then|and then|followed by|space|er|erm"),
    word_letters=word_set("a i"),
    after_string=word_set(
        "please thanks thank cheers bye goodbye and or but so then ok okay yes yeah yep right mate "
        "no not sorry that is was i my it at"
    ),
)
