from sayso.lang.contacts import ContactWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = ContactWords(
    regions=("ES", "MX", "US", "AR", "CO", "CL", "PE"),
    phone_leads=phrase_set("prefijo|lada|codigo de area"),
    signs=PhraseTable(
        {"arroba": "@", "punto": ".", "guion bajo|barra baja": "_", "guion|guion medio": "-"}
        | {"mas": "+"}
    ),
    asides=phrase_set(
        "todo junto|todo seguido|sin espacios|sin acento|sin tilde|en minusculas|"
        "todo en minusculas|el numero|con numero"
    ),
    openers=word_set(
        "a es sino pero era seria correo electronico email mail direccion "
        "si no perdon pues vale claro digo"
    ),
    small_words=word_set("yo me mi su tu el la lo al del en con para por favor gracias ahora que"),
)
