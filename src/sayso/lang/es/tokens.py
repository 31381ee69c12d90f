from sayso.lang.phrases import word_set
from sayso.lang.tokens import TokenRules

TABLE = TokenRules(fillers=word_set("eh ehh eeh em emm ehm ah ahh"))
