from sayso.lang.edges import EdgeWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = EdgeWords(
    leads=phrase_set(
        "at|on|in|for|the|about|around|approximately|exactly|just|only|it s|it is|that s|number|"
        "year|maybe|of|there are|there s|we are|another|a|later|from|starting|by|"
        "during|over|sometime|sometimes|some time|anytime|any time|towards|near|"
        "close to|almost|roughly"
    ),
    tails=phrase_set(
        "please|thanks|thank you|exactly|sharp|or so|people|persons|person|adults|tickets|ticket|"
        "of us|long|ish|i think|approximately|roughly"
    ),
    closers=word_set(
        "please thanks thank and or but no not sorry then so if to from for at on in with until "
        "till by is would will works i we it the sharp instead actually because around after "
        "before through rather onwards maybe was that"
    ),
    vague_leads=phrase_set("a few|few|several|some|many|hundreds of|tens of"),
    vague_tails=phrase_set("something|odd|and something|and a bit|and change"),
    list_leads=phrase_set("the|a|an|to|from|in|at|for|my|some"),
    articles=("the",),
)
