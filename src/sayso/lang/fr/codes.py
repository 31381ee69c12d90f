from sayso.lang.codes import RADIO_ALPHABET, CodeWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = CodeWords(
    letter_names=PhraseTable(
        RADIO_ALPHABET
        | {"double v": "W", "i grec": "Y", "zed|zede": "Z", "ache": "H", "ixe": "X"}
        | {"uniforme": "U", "zoulou": "Z"}
    ),
    o_names=word_set("oh"),
    digit_leads=word_set("oh double"),
    repeats=PhraseTable({"double|deux fois": 2, "triple|trois fois": 3, "quatre fois": 4}),
    as_in=phrase_set("comme|comme dans|de"),
    case=phrase_set("majuscule|lettre"),
    dash=phrase_set("tiret|trait d union"),
    pronouns_before=word_set("il"),
    pronouns_after=word_set("il elle"),
)
