from sayso.lang.codes import RADIO_ALPHABET, CodeWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = CodeWords(
    letter_names=PhraseTable(
        RADIO_ALPHABET
        | {"be|be larga|be alta|be grande": "B", "ce": "C", "efe": "F", "ge": "G", "hache": "H"}
        | {"i latina": "I", "jota": "J", "ka": "K", "ele": "L", "eme": "M", "ene": "N", "pe": "P"}
        | {"cu": "Q", "erre|ere": "R", "uve|ve corta|ve baja|ve chica": "V", "equis": "X"}
        | {"uve doble|doble uve|doble ve|doble u": "W", "i griega|y griega|ye": "Y", "zeta": "Z"}
    ),
    digit_leads=word_set("doble"),
    repeats=PhraseTable({"doble|dos veces": 2, "triple|tres veces": 3, "cuatro veces": 4}),
    plurals=PhraseTable(
        {"ceros": "0", "unos": "1", "doses": "2", "treses": "3", "cuatros": "4", "cincos": "5"}
        | {"seises": "6", "sietes": "7", "ochos": "8", "nueves": "9"}
    ),
    as_in=phrase_set("como en|como"),
    as_for=phrase_set("de"),
    case=phrase_set("mayuscula|letra"),
    dash=phrase_set("guion"),
    pauses=phrase_set("luego|y luego|despues|y despues|seguido de|espacio"),
    plus=word_set("mas"),
    word_letters=word_set("a e o u y"),
    after_string=word_set("por gracias adios vale pero no si perdon es mi creo arroba"),
)
