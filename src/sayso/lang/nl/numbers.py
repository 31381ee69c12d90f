from sayso.lang.numbers import NumberWords

TABLE = NumberWords(
    link="en",
)
