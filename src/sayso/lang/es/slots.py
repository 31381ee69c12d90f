from sayso.lang.phrases import word_set
from sayso.lang.slots import SlotWords

TABLE = SlotWords(
    padding=word_set(
        """si no vale ok bueno pues oh pero solo gracias por favor es seria creo que supongo digamos
        quizas quiza tal vez mejor posible puede ser probablemente"""
    ),
    bounds=frozenset(
        ("antes de", "antes del", "despues de", "despues del", "mas de", "menos de", "al menos")
    ),
    one_as_article=word_set("un una"),
    counted=word_set("persona solo sola"),
)
