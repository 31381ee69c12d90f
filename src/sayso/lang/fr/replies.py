from sayso.lang.phrases import word_set
from sayso.lang.replies import ReplyPhrases

_C_EST = "(c est|c etait|ca c est)"
_CE_N_EST_PAS = "(ce n est|c est|ce n etait|c etait) (vraiment |toujours )?pas"
_TRES = "((bien|tout a fait|exactement|vraiment|completement|du tout) )?"
_MA_DEMANDE = "ce que (je (veux|voulais|demande|souhaite|cherche)( dire)?|j ai (dit|demande))"

TABLE = ReplyPhrases(
    lookalike="""
        non (paye|recu|livre|resolu|reconnu|autorise|merite|valide|rembourse)e?s?|non seulement
        oui ou non|faux (numero|billet|message|compte)|voila (mon|ma|mes|le|la|ce|pourquoi)""",
    doubt="""
        (je |j )?(ne )?(sais|sait) (pas|plus)( trop)?|chai?s pas|aucune idee|j en sais rien
        (je (ne )?suis )?pas (tres |trop |vraiment )?(sure?|certaine?)|peut etre( pas)?
        (je n ai|j ai) pas (bien )?(compris|entendu)|je (ne )?comprends pas
        ca depend|plus ou moins|a peu pres|bof|mouais|oui et non|non (merci )?(c est bon|ca va)
        (ok|d accord) (merci )?au revoir""",
    yes=f"""
        oui+|ouais?|ouep|ouaip|voui|affirmatif|yes|si si|mais si|voila
        exact|exactement|absolument|tout a fait|effectivement|en effet|parfaitement|certainement
        bien (sur|entendu)( que oui| que si)?|evidemment|volontiers|avec plaisir
        correct|je confirme|allez y|vas y
        {_C_EST} {_TRES}(ca|cela|exact|correct|vrai|juste|parfait|{_MA_DEMANDE})
        (vous avez|tu as|t as) (bien |tout )?(compris|raison)|{_CE_N_EST_PAS} faux""",
    no=f"""
        no+n|nan|no|negatif|faux|incorrect|inexact|au contraire|(ca n a )?rien a voir
        pas (du tout|vraiment|exactement|tout a fait|question|ca|cela)|hors de question
        (absolument|certainement|surement|surtout|vraiment|evidemment|bien sur) (pas|que non)
        {_CE_N_EST_PAS} {_TRES}(ca|cela|exact|correct|vrai|(ca )?{_MA_DEMANDE})( du tout)?
        {_C_EST} {_TRES}(faux|incorrect|inexact)|vous vous trompez|vous faites erreur
        (vous (n )?avez|tu (n )?as|t as) (pas|rien|mal) (bien )?compris|je voulais dire
        {_CE_N_EST_PAS} pour (ca|cela)( que (j appelle|je vous appelle))?
        (je n ai|j ai) (pas|jamais) (dit|demande) (ca|cela)|(je (ne )?suis )?pas d accord""",
    bare_yes=f"""
        si|ok|okay|d accord|dac|entendu|parfait|super|tres bien|bien|impeccable|nickel
        {_C_EST} (bon|bien|tres bien|d accord|ok)|ca (marche|va|me va|me convient|roule)
        (y a |il n y a )?(pas de|aucun|sans) (probleme|souci)s?|pourquoi pas|si vous voulez
        je veux bien|je suis d accord|je (crois|pense) bien""",
    bare_no=f"""
        jamais|du tout|{_CE_N_EST_PAS}( bon)?|je (ne )?(crois|pense|veux) pas|pas maintenant
        ca (ne )?(me )?(va|convient) pas|(c est )?autre chose|erreur|ni l un ni l autre""",
    but="mais|sauf|par contre|cependant",
    padding="""
        oh|ben|bon|alors|donc|et|enfin|en fait|finalement|attendez|attends|ecoutez|hein|quoi
        pardon|desolee?|excusez moi|merci( beaucoup| bien)?|s il (vous|te) plait|svp|au revoir
        madame|monsieur|bonjour|allo|(j ai|je vous ai) (deja )?dit|je (vous )?dis|je veux dire
        je (crois|pense)( que)?""",
    second_thought="non (non|attendez|pardon|en fait|plutot)|(enfin|pardon|en fait|finalement) non"
    "|mais non(?= $)",
    last_word=f"(?<! (ou|dit|dire|repondu|que) )(oui|ouais|non|{_C_EST} bien ca)",
    courtesy="merci",
    hum="hm+ hm+|mm+ ?hm+|mhm+|hum hum",
    carriers=word_set(
        "je j ai dit dis veux voudrais aimerais souhaite le la les l un une de du d mon ma mes a "
        "c est que pour s il vous plait non oui bon ben alors mais"
    ),
    plural_ending="s",
)
