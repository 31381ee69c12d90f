from sayso.lang.polarity import PolarityCues

TABLE = PolarityCues(
    triggers="""
        pas non ni sauf sans hormis excepte part lieu place plutot pardon enfin dire jamais plus
        eviter evitez evite evitant autre ailleurs desole desolee excusez excuse attendez
        attends fait finalement trompe trompee impossible oubliez oublie deteste dehors
        exception rectification aucun aucune allergique trop oups rien retirer retirez retire
        retirant enlever enlevez enleve enlevant supprimer supprimez supprime supprimant oter otez
        ote otant tomber moins remplacer remplacez remplace""",
    glue="""
        a|au|aux|de|d|du|des|en|pour|par|vers|sur|dans|depuis|chez|avec|via|le|la|l|les|un|une|
        ce|cet|cette|mon|ma|mes|aller|partir|arriver|passer|voyager|rentrer|revenir|venir|
        prendre|manger|payer|changer|etre|ecouter|entendre|reserver|me rendre|m arreter|
        destination|depart|gare|trains?|billets?|vols?|places?|restaurant|cuisine|celui|celle""",
    harmless=r"""
        (?:ai|a|avez|vois|trouve) (?:\w+ )?(?:aucune?|rien)(?! envie | besoin )|
        (?:peux|peut|pouvez) pas (?:\w+ ){1,3}sans|pourquoi pas|est ce pas|
        si (?:c|ce n) est pas|ou pas|sinon|sans (?:doute|faute|probleme)|
        (?<! qui n )(?:sais|sait|savais|trouve|trouvez|vois|arrive|comprends|connais|oublie|
            oubliez|oublier|ai|as|a|avez|auriez|avait|avais|marche|fonctionne|recois|derange|
            importe|hesitez|rate|rater) (?:toujours |vraiment |meme )?(?:pas|plus|jamais)
            (?! dit | demande | envie | besoin | parle | commande )|
        (?!(?<= qui )n (?:a|ait|ont) )(?:ne|n) (?:(?:me|m|te|t|se|s|nous|vous|le|la|les|l|y|en) )?
        (?!(?:veux|veut|voulons|
            voulais|voudrais|souhaite|souhaitons|desire|aime|aimerais|aimons|est|etait|sera|
            suis|serai|sommes|ai|vais|va|allons|irai|pars|part|partons|peux|peut|pouvons|
            pourrai|prends|prend|mange|voyage|rentre|passe|compte|prefere|mets|met|mettez|joue|
            jouez|reserve|reservez|ajoute|ajoutez|reveille|reveillez|jamais|surtout|
            contient|contiennent|debitez|envoyez|utilisez) )\w+ pas|
        non pas du tout|
        pas (?:sur|sure|certain|certaine)(?! le | la | les | l | mon | ma | mes | un | une )|
        pourquoi ne pas|pas (?:oublier?|rater|manquer)|rien (?:d autre que|sauf|a part)|
        quelque part|nulle part|(?:au|du|le|la|les) moins""",
    rules_out=r"(?:\w+ ){0,4}(?:pas|jamais|plus|aucune?)",
    willing="""
        pas|plus|jamais|du tout|vraiment|trop|question|envie|besoin|dit|demande|parle|commande|
        disponible|dispo|libre|possible|interessee?|moi""",
    denies="""
        ni|jamais|rien de?(?= $)|aucune?(?= $)|c est non pour|au lieu|a la place|plutot qu?e?|
        oubliez?|je deteste""",
    removes="""
        (?:retir|enlev|supprim|ot)(?:er|ez|e|ant)(?: moi)?|laiss(?:ez|e) tomber|remplac(?:er|ez|e)|
        moins(?= (?:le|la|les|l) )""",
    excepts=r"""
        sauf|sans|hormis|excepte|a part|en dehors|a l exception|evit(?:er|ez|e|ant)|
        (?:autre|ailleurs)(?: \w+)? que?|allergique""",
    refuses="""
        (?:(?:ca|cela|ce|c) )?(?:(?:ne |n )?(?:me|m|nous) (?:va|convient|arrange|ira|conviendra|
            interesse|plait|dit) (?:pas|plus)|(?:est|sera|fait) (?:un peu |
            beaucoup )?trop (?:tard|tot|loin))""",
    faults="""
        (?:(?:ca|cela|ce|c) )?(?:(?:ne |n )?(?:va|convient|ira|marche) (?:pas|
            plus)(?! a | au | etre )|(?:n )?(?:est|sera) (?:pas (?:possible|bon|ca)|
            impossible))|
        impossible(?! de | d )|
        (?:je|on) (?:ne )?(?:peux|peut|pourrai) pas(?= $| mais | plutot )|non plus""",
    moment=r"""
        \w+dis?|dimanche|demain|hui|matin|soir|minuit|semaine|week|heures?|\d\w*|janvier|fevrier|
        mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre""",
    day_part=r"""
        (?:le |l |au |en |dans la |dans l |a )?(?:matin|matinee|apres midi|aprem|soir|soiree|midi)|
        (?:a|vers|avant|apres) (?:.+ )?(?:heures?|h|\d+h\d*|midi|minuit)(?: .+)?""",
    corrects="""
        non|pardon|enfin|plutot|je (?:veux|voulais) dire|desolee?|excusez? moi|attendez|attends|
        en fait|finalement|je me suis trompee?|je me trompe|c est pas ca|ce n est pas ca|
        rectification|oups""",
    editing="""
        je|j|ai|dit|veux|voudrais|prefere|vais|pars|c|est|etait|mettez|disons|alors|bien|oh|ben|
        bon|plutot|ca|sera""",
    either=r"(?:\w+ )?(?:ou|ni|ou meme)",
    both="et",
    supposes="si",
)
