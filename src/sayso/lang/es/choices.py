from sayso.lang.choices import ChoiceWords, Position
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

_RANKS = (
    "primero|primera|primer segundo|segunda tercero|tercera|tercer cuarto|cuarta quinto|quinta "
    "sexto|sexta septimo|septima octavo|octava"
)
_NUMBERS = "uno|1 dos|2 tres|3 cuatro|4 cinco|5 seis|6 siete|7 ocho|8"

TABLE = ChoiceWords(
    ranks=PhraseTable[Position](
        {rank: index for index, rank in enumerate(_RANKS.split())}
        | {
            "ultimo|ultima": -1,
            "penultimo|penultima": -2,
            "del medio|de en medio|de enmedio": "middle",
            "mas temprano|mas temprana|mas pronto|mas proxima|mas proximo": "earliest",
            "mas tarde": "latest",
        }
    ),
    numbers=PhraseTable({number: index for index, number in enumerate(_NUMBERS.split())}),
    numbering=phrase_set("numero|opcion|opcion numero"),
    articles=word_set("el la lo al"),
    nouns=word_set("opcion cita hueco turno horario disponible"),
    carriers=word_set(
        "me quedo con quiero quisiera prefiero elijo tomo ver para es seria que viene va bien esta "
        "perfecto por favor gracias si no vale ok bueno pues mejor creo puede ser posible pero "
        "perdon digo o y a de del las"
    ),
    titles=word_set("dr dra doctor doctora sr sra senor senora senorita don dona"),
)
