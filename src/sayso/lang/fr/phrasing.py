from sayso.lang.phrases import word_set
from sayso.lang.phrasing import PhrasingCues

TABLE = PhrasingCues(
    joins=word_set("et oh mais"),
    adds=word_set("aussi puis ensuite egalement"),
    opens=word_set(
        """je j peux pouvez pourriez pourrais quel quelle quels quelles comment combien quand
        pourquoi qu qui est dis dites donne donnez montre montrez veuillez y"""
    ),
    dangles=word_set(
        """le la les l un une des du de d mon ma mes ton ta votre vos notre ce cet cette ces a au
        aux en pour par sur dans avec chez vers je j tu il on vous me m te se s c n ne que qu qui
        si est sont ai suis quel quelle quels quelles comment combien ou moi veux voudrais peux
        savoir dire entre"""
    ),
    subordinates=word_set("si lorsque comme puisque pour en dans avec apres avant sur a"),
    speaker=word_set("je j mon ma"),
    refers=word_set("ca cela"),
    padding="""
        et|oh|mais|aussi|puis|ensuite|egalement|alors|donc|bon|ben|oui|bonjour|bonsoir|salut|allo|
        merci(?: beaucoup)?|au fait|par ailleurs|en plus|ainsi que|apres ca|d abord|au passage|
        (?:une )?autre (?:chose|question)|tant qu on y est|s il (?:te|vous) plait""",
    triggers=word_set(
        """non pardon enfin plutot dire desole desolee excusez excuse attendez attends fait
        finalement trompe trompee oups rectification oubliez oublie tomber avis reflexion dit"""
    ),
    harmless=r"""
        (?:ou|que|de|dit|dis|mails?|messages?|courriels?|sont|est|les|des) non|non plus|non lu\w*|
        (?:desolee?|pardon|excusez? moi) (?:de|d|pour)|(?:j|n|tu|vous|qui) (?:attends|attendez)|
        (?:est|c est|suis|fait) (?:plutot|enfin)|plutot (?:que|qu)""",
    retracts="""
        laissez? tomber|oubliez? (?:ca|cela|ce que j ai dit)|j ai change d avis|
        (?:je n|j) ai rien dit""",
    repairs="""
        je (?:veux|voulais) dire|ou plutot|rectification|je me (?:suis )?trompee?|
        (?:toute )?reflexion faite|(?:c|ce n) est pas ca""",
    hesitates="""
        non|pardon|enfin|plutot|desolee?|excusez? moi|attendez|attends|en fait|finalement|oups""",
)
