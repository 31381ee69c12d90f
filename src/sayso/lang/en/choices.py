from sayso.lang.choices import ChoiceWords, Position
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

_RANKS = (
    "first|1st|former second|2nd third|3rd fourth|4th fifth|5th sixth|6th seventh|7th eighth|8th"
)
_NUMBERS = "one|1 two|2 three|3 four|4 five|5 six|6 seven|7 eight|8"

TABLE = ChoiceWords(
    ranks=PhraseTable[Position](
        {rank: index for index, rank in enumerate(_RANKS.split())}
        | {
            "last|final|latter|very last": -1,
            "second to last|second last|next to last|penultimate|last but one": -2,
            "middle|one in the middle": "middle",
            "earliest|earlier|soonest|sooner|early": "earliest",
            "latest|later|late": "latest",
        }
    ),
    numbers=PhraseTable({number: index for index, number in enumerate(_NUMBERS.split())}),
    numbering=phrase_set("number|option|choice|option number"),
    articles=word_set("the that this your either whichever"),
    nouns=word_set("one option choice slot appointment available suggestion offer"),
    carriers=word_set(
        "i ll d m let s us take have go with for like want prefer would will pick choose see it is "
        "that sounds works suits be me do fine good great best better perfect please thanks thank "
        "you yes yeah no not ok okay well oh so then maybe think guess if possible but sorry mean "
        "actually wait said mentioned give make or and at on in can anyone anything except"
    ),
    titles=word_set("dr doctor mr mister mrs ms miss mx prof professor nurse"),
)
