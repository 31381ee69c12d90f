from sayso.lang.negation import NegationCues
from sayso.lang.phrases import word_set

_PRONOUNS = "(?:(?:me|m|te|t|se|s|nous|vous|le|la|les|l|lui|leur|y|en) ){0,2}"
_TRULY = "(?:surtout |vraiment |absolument |meme |toujours |donc |finalement )?"
_INFINITIVE = rf"{_PRONOUNS}\w+(?:er|ir|re)(?<! votre)(?<! notre)(?<! autre) "
_WANT = """(?:veux|veut|voulons|voulais|voudrais|souhaite|souhaitons|souhaiterais|desire|desirons|
    compte|comptons|tiens|cherche|demande|envisage|aimerais)"""
_THAT = "(?: du tout)?(?: (?:a|de|d|pour|que vous|que tu|qu on|que l on))?"
_SUBJECTS = sorted(word_set("je j tu il elle on nous vous ils elles ca cela ce c qui"))
_NO_SUBJECT = "".join(f"(?<! {word} )" for word in _SUBJECTS)
_AUXILIARY = "(?:ai|as|a|avons|avez|ont|avais|avait|suis|est|sommes|sont|etais|etait)"
_STATE = f"""(?:{_AUXILIARY}|marche|fonctionne|passe|peux|peut|arrive|trouve|vois|recois|va|
    affiche|apparait|repond|charge|allume)(?:nt)? """
_OPENING = "(?:(?<=^ )|(?<= surtout )|(?<= mais )|(?<= non )|(?<= plait )|(?<= et )|(?<= alors ))"

TABLE = NegationCues(
    triggers=word_set(
        "pas plus jamais rien aucun aucune inutile hors lieu plutot arrete arretez non"
    ),
    harmless=rf"""
        (?:si|quand|pourquoi|pour|sinon|au cas ou)(?: \w+){{0,4}}? (?:pas|jamais)|
        (?:(?:ne|n) )?(?:oublie|oubliez|hesite|hesitez|sais|comprends|souviens)
            [ ]{_TRULY}(?:pas|plus)|
        (?:ne )?(?:{_WANT} )?pas (?:oublier?|rater|manquer)|ou pas|(?:n )?est ce pas|
        pas (?:de probleme|de souci|grave|mal)""",
    disowns="""
        (?:n )?(?:est|sera) (?:pas|plus) (?:necessaire|utile|la peine|ce que je (?:veux|demande))
            (?! de | d )|
        (?:ne )?m interesse (?:pas|plus)""",
    refuses=rf"""
        (?:ne|n) {_PRONOUNS}{_WANT} {_TRULY}(?:pas|plus|jamais|aucune?){_THAT}|
        {_WANT} {_TRULY}(?:pas|jamais){_THAT}|{_WANT} plus(?= {_INFINITIVE})|
        (?:(?:ne|n) )?(?:vous )?(?:appelle|telephone|viens) pas (?:pour|au sujet d\w*)|
        (?:ne )?(?:vais|allons|faut) {_TRULY}(?:pas|plus)(?! pouvoir )(?= {_INFINITIVE})|
        (?:(?:n )?{_AUXILIARY} )?{_TRULY}(?:pas|plus|aucune?)(?: du tout| vraiment)?
            [ ](?:besoin|envie|la peine|question|l intention|intention|necessaire|demande|
            interessee? par){_THAT}|
        (?:n )?est pas (?:pour|au sujet d\w*)|(?:ne )?s agit pas{_THAT}|
        (?:inutile|hors de question|au lieu|arretez?|plutot que) (?:de|d)(?= {_INFINITIVE})|
        en aucun cas(?= \w)|
        ne (?:surtout )?(?:pas|plus|jamais)|(?:prefere|merci de|surtout) pas(?= {_INFINITIVE})|
        {_NO_SUBJECT}(?:ne|n)(?= {_PRONOUNS}\w+ez {_TRULY}(?:pas|plus|jamais|rien) )|
        {_OPENING}(?:ne|n)(?= {_PRONOUNS}(?!{_STATE})\w+ {_TRULY}(?:pas|plus|jamais|rien) )|
        {_OPENING}{_NO_SUBJECT}(?={_PRONOUNS}(?!{_STATE})(?:\w+ez|\w{{3,}}e|mets|fais)
            [ ](?:moi )?{_TRULY}(?:pas|jamais) (?!cher))""",
    negates=rf"""
        (?:(?:ne|n) {_PRONOUNS})?{_AUXILIARY} {_TRULY}(?:pas|jamais|aucune?)|
        (?:ne|n) {_PRONOUNS}{_AUXILIARY} plus|
        (?:ne|n)(?= {_PRONOUNS}\w+ {_TRULY}(?:pas|plus|jamais|rien) )|
        (?={_STATE}{_TRULY}(?:pas|plus|jamais) )""",
    contrasts="(?:et )?non pas|et non|pas",
    states=f"{_AUXILIARY}(?! besoin | envie | ce | il | elle | t )|viens de|vient de",
    asks="si|quand|comment|quel|quelle|quels|quelles|combien|est ce",
    ends=f"""
        mais|parce|car|plutot(?! que )|juste|seulement|simplement|
        (?:et )?(?<! que )(?<! si )(?:je|j) (?:(?:ne|n) )?(?:{_WANT}|prefere|appelle)|
        (?:pouvez|pourriez) vous|peux tu|(?<! que )c est (?:pour|mon|ma|le|la)""",
    negators=word_set("ne n pas jamais"),
    determiners=word_set("un une le la l les du des mon ma mes notre votre ce cet cette ces ca"),
    definite=word_set("le la l les mon ma mes notre ce cet cette"),
    light=word_set("de d me m te t se s nous vous lui y en ete encore tout vraiment bien etre"),
    undoing=word_set(
        """annuler annulation resilier resiliation supprimer suppression fermer cloturer arreter
        effacer enlever retirer desactiver eteindre eteins couper stopper bloquer desabonner
        suspendre quitter"""
    ),
    undo="annuler",
    endings="(?:ees|ee|es|er|ez|ent|e|re|ues|ue|us|u|ir|is|it|i|s)",
)
