from sayso.lang.codes import RADIO_ALPHABET, CodeWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = CodeWords(
    letter_names=PhraseTable(
        RADIO_ALPHABET
        | {"double v|double ve": "W", "i grec|igrec": "Y", "zed|zede": "Z", "ache|hache": "H"}
        | {"effe": "F", "ge": "G", "ji": "J", "ka": "K", "emme": "M", "enne": "N", "pe": "P"}
        | {"ku": "Q", "erre": "R", "esse": "S", "ve": "V", "ixe|iks": "X"}
        | {"uniforme": "U", "zoulou": "Z"}
    ),
    o_names=word_set("oh"),
    digit_leads=word_set("oh double"),
    repeats=PhraseTable({"double|deux fois": 2, "triple|trois fois": 3, "quatre fois": 4}),
    plurals=PhraseTable({"zeros": "0"}),
    as_in=phrase_set("comme|comme dans"),
    as_for=phrase_set("de|pour"),
    case=phrase_set("majuscule|lettre"),
    dash=phrase_set("tiret|trait d union"),
    pauses=phrase_set("puis|et puis|ensuite|et ensuite|suivi de|espace"),
    word_letters=word_set("a y"),
    after_string=word_set(
        "merci s svp voila au et ou mais puis donc oui non pas pardon c je j mon ma est arobase"
    ),
    pronouns_before=word_set("il"),
    pronouns_after=word_set("il elle"),
)
