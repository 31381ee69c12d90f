from sayso.lang.contacts import ContactWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = ContactWords(
    regions=("FR", "BE", "CH", "CA"),
    phone_leads=phrase_set("indicatif"),
    signs=PhraseTable(
        {"arobase|arrobase|arobas|arrobas|a commercial|at|chez": "@", "point": ".", "plus": "+"}
        | {"tiret bas|tiret du bas|tiret du huit|tiret du 8|underscore|souligne": "_"}
        | {"tiret|tiret du six|tiret du 6|trait d union": "-"}
    ),
    common_signs=word_set("chez"),
    asides=phrase_set(
        "tout attache|attache|en un seul mot|en un mot|sans espace|sans accent|en minuscules|"
        "tout en minuscules|en minuscule|le chiffre|en chiffres"
    ),
    openers=word_set(
        "a est etait sur mail email courriel adresse oui non pas pardon alors donc voici voila "
        "plutot mais et ou contactez"
    ),
    small_words=word_set(
        "je moi me mon ma nous notre vous votre il elle lui ce ca le la les au de du pour avec "
        "merci bien maintenant suis envoyez ecrivez"
    ),
)
