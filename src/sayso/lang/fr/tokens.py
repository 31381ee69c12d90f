from sayso.lang.phrases import word_set
from sayso.lang.tokens import TokenRules

TABLE = TokenRules(
    fillers=word_set("um ah ahh eh heu hum bah beh"),
    contractions=word_set(
        "c'est d'accord j'ai j'aimerais n'ai n'est qu'est qu'il s'il aujourd'hui"
    ),
    apostrophe_after=word_set("c d j l m n s t qu jusqu quelqu aujourd"),
)
