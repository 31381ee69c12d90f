from sayso.lang.phrases import word_set
from sayso.lang.slots import SlotWords

TABLE = SlotWords(
    padding=word_set(
        """yes yeah yep no not ok okay well oh so but just please thanks thank you it that s is
        i m d think guess suppose believe reckon maybe perhaps probably possibly preferably ideally
        definitely if possible let say would be like fine sure then actually"""
    ),
    bounds=frozenset(("before", "after", "than", "under", "over", "at least", "at most", "up to")),
    one_as_pronoun=word_set("one"),
    pointers=word_set("this that other another which any new"),
    vague_pointers=word_set("the no"),
)
