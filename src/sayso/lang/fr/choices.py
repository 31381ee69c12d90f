from sayso.lang.choices import ChoiceWords, Position
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

_RANKS = (
    "premier|premiere|1er|1re|1ere deuxieme|second|seconde|2e|2eme troisieme|3e|3eme "
    "quatrieme|4e|4eme cinquieme|5e|5eme sixieme|6e septieme|7e huitieme|8e"
)
_NUMBERS = "un|une|1 deux|2 trois|3 quatre|4 cinq|5 six|6 sept|7 huit|8"

TABLE = ChoiceWords(
    ranks=PhraseTable[Position](
        {rank: index for index, rank in enumerate(_RANKS.split())}
        | {
            "dernier|derniere|tout dernier": -1,
            "avant dernier|avant derniere": -2,
            "du milieu|au milieu": "middle",
            "plus tot|plus proche": "earliest",
            "plus tard": "latest",
        }
    ),
    numbers=PhraseTable({number: index for index, number in enumerate(_NUMBERS.split())}),
    numbering=phrase_set("numero|option|choix|option numero"),
    articles=word_set("le la l au votre celui celle"),
    nouns=word_set("choix option creneau proposition horaire disponible"),
    carriers=word_set(
        "je j prends prendre vais veux voudrais prefere choisis voir avec pour c est ce sera ca me "
        "va ira convient tres bien parfait s il vous plait svp merci oui ouais non pas ok d accord "
        "bon ben alors plutot disons si possible mais pardon enfin en fait ou et a"
    ),
    titles=word_set("dr docteur docteure m monsieur mme madame mlle mademoiselle pr professeur"),
)
