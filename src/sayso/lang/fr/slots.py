from sayso.lang.phrases import word_set
from sayso.lang.slots import SlotWords

TABLE = SlotWords(
    padding=word_set(
        """oui ouais non pas ok alors ben bon oh mais juste merci s il vous te plait svp c est
        je pense crois dirais disons peut etre plutot si possible probablement idealement ce ca
        serait sera voila"""
    ),
    bounds=frozenset(("avant", "apres", "plus de", "moins de", "au moins", "au plus")),
    one_as_article=word_set("un une"),
    counted=word_set("personne seul seule"),
)
