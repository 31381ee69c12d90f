from sayso.lang.contacts import ContactWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = ContactWords(
    regions=("US", "GB", "AU", "IN"),
    phone_leads=phrase_set("area code|country code"),
    signs=PhraseTable(
        {"at|at sign|at symbol|at the rate|at the rate of": "@", "dot|period|full stop": "."}
        | {"underscore|under score": "_", "dash|hyphen|minus": "-", "plus|plus sign": "+"}
    ),
    common_signs=word_set("at"),
    asides=phrase_set(
        "all one word|one word|all together|no space|no spaces|all lowercase|all lower case|"
        "lowercase|lower case|the number|number|the letter|er|erm"
    ),
    openers=word_set(
        "is s was be to at on use try email mail address contact yes yeah yep no not sure ok okay "
        "so sorry mean actually or and but"
    ),
    small_words=word_set(
        "i me my we us our you your he him his she her they them it its that this the an am are m "
        "please thanks well now just still new for with from of in as but send write reach work"
    ),
)
