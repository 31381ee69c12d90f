from sayso.lang.edges import EdgeWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = EdgeWords(
    leads=phrase_set(
        "a|au|le|la|l|en|du|pour|pendant|durant|vers|environ|exactement|juste|seulement|c est|"
        "numero|annee|an|de|d|les|on est|nous sommes|des|a partir de|encore|dans|ces|"
        "n importe quand|a peu pres|"
        "aux alentours de|aux environs de|autour de|au cours de|au cours des"
    ),
    tails=phrase_set(
        "s il vous plait|s il te plait|merci|environ|pile|precises|exactement|personnes|personne|"
        "adultes|billets|billet|places|place|seul|seule|je crois"
    ),
    closers=word_set(
        "s svp merci et ou mais non pas pardon puis donc si a au pour vers en avec sur par jusqu "
        "je j nous on c ca le la pile precises environ plutot enfin de du d avant apres depuis"
    ),
    vague_leads=phrase_set("quelques|plusieurs"),
    vague_tails=phrase_set("et quelques|et des poussieres"),
    list_leads=phrase_set("le|la|les|l|un|une|du|de|des|d|a|au|aux|en|pour|vers|mon|ma|mes"),
    articles=("le", "la", "les", "l"),
)
