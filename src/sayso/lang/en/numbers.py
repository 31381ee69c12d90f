import re
from decimal import Decimal

from sayso.lang.numbers import HALF, NumberWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

_VAGUE = word_set("o hundreds thousands millions billions")

TABLE = NumberWords(
    respell=lambda word: "" if word in _VAGUE else word,
    vague=_VAGUE,
    round=word_set("hundred thousand million billion"),
    never_first=word_set("hundred thousand million millions"),
    scales=PhraseTable(
        {
            "hundred": 100,
            "thousand|k|grand": 10**3,
            "million|millions": 10**6,
            "billion|billions|bn": 10**9,
        }
        | {"dozen|dozens": 12, "lakh|lakhs|lac|lacs": 10**5, "crore|crores": 10**7}
    ),
    one_as_article={"a": "one"},
    counted_by_article=word_set("hundred thousand million billion cent cents"),
    link="and",
    link_after=word_set("hundred thousand million billion"),
    zeros=word_set("oh o zero"),
    letter_zeros=word_set("oh o"),
    minus=phrase_set("minus|negative"),
    point=phrase_set("point|dot"),
    plus=phrase_set("and"),
    and_a_half=phrase_set("and a half|and half|and one half"),
    fractions=PhraseTable(
        {"half a dozen|a half dozen": Decimal(6), "a dozen": Decimal(12), "a half|one half": HALF}
        | {"half a million|half million": Decimal(500_000), "quarter million": Decimal(250_000)}
        | {"a grand": Decimal(1000), "half a grand": Decimal(500), "nil|naught": Decimal(0)}
    ),
    denominators=PhraseTable({"third|thirds": 3, "quarter|quarters": 4, "fifths": 5}),
    of=phrase_set("of a|of an|of"),
    rough=PhraseTable({"a couple|a couple of|couple|couple of": 2}),
    drops_hundred=True,
    ordinal_suffixes=phrase_set("st|nd|rd|th"),
    ordinal_word=re.compile("first|second|third|.+th"),
    other_numeric=word_set("dozen half grand couple quarter nil naught"),
    ordinal_stand_ins={"sixtieth": ("fiftieth", 10)},
    unit_ordinals=word_set("second"),
    unit_leads=word_set("a one per"),
)
