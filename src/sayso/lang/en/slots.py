from sayso.lang.phrases import word_set
from sayso.lang.slots import SlotWords

TABLE = SlotWords(
    padding=word_set(
        "yes yeah no not ok okay well oh so but just please thanks thank you it that s is"
    ),
    one_as_pronoun=word_set("one"),
    pointers=word_set("the this that other another which no any new"),
)
