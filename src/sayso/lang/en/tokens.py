from sayso.lang.phrases import word_set
from sayso.lang.tokens import TokenRules

TABLE = TokenRules(
    fillers=word_set("um ah ahh eh"),
    contractions=word_set(
        "aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't shouldn't "
        "wasn't weren't won't wouldn't i'm i've it's that's there's they're what's where's who's "
        "how's you're you've we've let's"
    ),
    apostrophe_before=word_set("s t m d ll re ve"),
)
