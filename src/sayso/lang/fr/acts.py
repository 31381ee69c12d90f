from sayso.lang.acts import ActPhrases, ActWordings
from sayso.lang.phrases import word_set

_UN = "((un|une|le|la|l|votre|des|du|un autre|une autre|une? de vos) )?"
_VRAI = "((vraie?s?|veritable) )?"
_SERVICE = "(service (clients?|clientele)|accueil|standard|secretariat)"
_METIER = (
    "(conseill(er|ere)|agent|operat(eur|rice)|(etre )?humain|responsable|superviseur|employee?"
    "|teleconseill(er|ere)|representante?|secretaire|standardiste|collegue|interlocuteur)s?"
    "( humaine?| reel(le)?| clientele)?"
)
_QUELQU_UN = "(quelqu un|quelquun)( d autre| de (vrai|reel|vivant|chez vous))?(?! de (ma|mon) )"
_PERSONNE = (
    f"({_UN}{_VRAI}({_METIER}|{_SERVICE})|(une|la|des) {_VRAI}personnes?"
    f"( reelle| physique| humaine)?|{_QUELQU_UN})"
)
_MACHINE = f"{_UN}(robot|machine|ordinateur|repondeur|automate|boite vocale|serveur vocal)s?"
_JE_VEUX = (
    "(je (veux|voudrais|souhaite|prefere|demande)|j (aimerais|exige)|il me faut|j ai besoin d)"
)
_INSTANT = "(instant|moment|seconde|minute)"
_UN_INSTANT = (
    f"((une?|1) (petite? |tout petit )?{_INSTANT}|(deux|2|quelques) (petites )?{_INSTANT}s)"
)
_PAS_DE_DEMANDE = "(?! (je (veux|voudrais|voulais|prefere)|j aimerais|non|plutot|en fait|c est) )"
_CHERCHE = "(cherche|regarde|verifie|reflechis|note|prends|vais (chercher|voir|regarder|verifier))"
_DIT = (
    "(ca|cela|ce que vous (avez dit|venez de dire)|(la|le|l|les|votre) (derniere? )?"
    "(question|phrase|options|choix|numero|adresse|date|heure|fin|reponse|menu))"
)
_AU_REVOIR = (
    "(au revoir|aurevoir|a bientot|adieu|bye( bye)?|a la prochaine"
    "|bonne (fin de )?(journee|soiree|nuit|continuation|apres midi)( a vous)?|bon week ?end)"
)
_DEBUT = "((depuis|des) le debut|du debut|au (tout )?debut|(a|de) zero)"
_RECOMMENCER = "(recommenc(er|e|ez|ons)|repren(dre|d|ds|ez|ons)|repart(ir|ons)?)"

TABLE = ActPhrases(
    agent=ActWordings(
        word_set(
            "conseiller conseillers conseillere agent agents operateur operateurs operatrice "
            "humain humains responsable responsables superviseur employe employes employee "
            "teleconseiller teleconseillers teleconseillere representant representants "
            "representante secretaire secretaires standardiste collegue collegues interlocuteur "
            "service accueil standard secretariat personne personnes quelqu quelquun robot robots "
            "machine machines ordinateur repondeur automate boite serveur transferez transferer"
        ),
        firm=f"""
            (parler|discuter|echanger|m entretenir) (directement |plutot )?(a|au|avec) {_PERSONNE}
            (passez moi|passe moi|me passer|donnez moi|trouvez moi|(?<!nous )joindre) {_PERSONNE}
            (mettez moi|me mettre|etre mise?|mise) en (relation|contact|ligne|communication) avec
                {_PERSONNE}
            (transferez moi|me transferer|etre transferee?|redirigez moi|basculez moi)
                (a|au|vers|sur) {_PERSONNE}
            {_JE_VEUX} (avoir )?{_UN}({_VRAI}({_METIER}|{_SERVICE})|vraie personne)(?!
                (immobilier|de voyage) )
            {_PERSONNE} (a qui (je (peux|pourrais) )?parler|au (telephone|bout du fil))(?= $)
            (veux|souhaite|envie de) (pas |plus )+parler (a|avec) {_MACHINE}
            marre (de parler a|de ce|de cette|des|du) {_MACHINE}""",
        bare=f"""
            {_PERSONNE}|vraie personne|(y a t il|il y a|y a) {_PERSONNE}( de disponible)?
            transferez moi|me transferer|(veux )?pas (de |d )?{_MACHINE}""",
    ),
    start_over=ActWordings(
        word_set(
            "tomber oublie oubliez recommencer recommence recommencez recommencons debut zero menu "
            "depart tout reinitialiser redemarrer"
        ),
        firm=f"""
            {_RECOMMENCER} (tout )?{_DEBUT}(?! (de|du) )
            (tout recommencer|on recommence( tout)?|recommencons)(?= $)
            (revenir|retourner|retour|revenons|revenez|ramenez moi)
                (au (tout )?debut(?! (de|du) )|au menu principal|a la case depart)""",
        bare=f"""
            (tout )?recommenc(er|e|ez|ons)( tout)?|(tout )?{_RECOMMENCER} (tout )?{_DEBUT}|{_DEBUT}
            laissez? tomber|oubliez? (ca|cela)
            (retour au )?menu principal|retour au menu
            (effacez|oubliez|on (efface|oublie|reprend)) tout""",
    ),
    repeat=ActWordings(
        word_set(
            "etes entendez repeter repetez repete redire redites dit dites disiez entendu entends "
            "compris comprends saisi pardon comment quoi hein encore plait fort lentement vite "
            "excusez coupe etait reformuler"
        ),
        firm=f"""
            (repet(er|ez|e)|redi(re|tes)( moi)?|reformuler) {_DIT}(?= $| (s il|plus|encore|je) )
            (pouvez|pourriez|peux|voulez)( vous| tu)? (me |le )*(repeter|redire|reformuler)(?= $|
                (s il|plus|encore|je) )
            (pas|mal|rien) (bien |tout )?entendu( {_DIT})?(?= $| (vous|pouvez|repetez) )
            ^(pardon|comment|quoi|hein|excusez moi|plait il|pardon quoi|encore)(?= $)""",
        bare=f"""
            (repet(er|ez|e)|redi(re|tes)|reformuler)( {_DIT})?|encore une fois|une fois de plus
            (qu est ce que vous|qu avez vous|vous) (avez )?(dit|dites|disiez)( quoi)?
            que (dites|disiez) vous
            (n )?(ai )?(pas|mal|rien) (bien |tout )?(entendu|compris|saisi)( {_DIT})?
            (ne )?(vous )?(entends|comprends) (pas|mal|rien)( bien)?|(c|quelle) etait (quoi )?{_DIT}
            (parle[rz] )?(plus (fort|lentement)|moins vite)|ca a coupe
            vous (etes (toujours |encore )?la|m entendez)""",
    ),
    wait=ActWordings(
        word_set(
            "attendez attends attendre patientez patienter instant instants moment seconde "
            "secondes minute minutes quittez bougez restez cherche regarde verifie reflechis note "
            "prends vais laissez laisse reviens arrive"
        ),
        firm=f"""
            ^((juste |attendez |patientez |(donnez|laissez|accordez) moi ){_UN_INSTANT}|un
                (petit )?(instant|moment)|ne quittez pas){_PAS_DE_DEMANDE}
            ^(attendez|attends|{_UN_INSTANT}) (que )?je (le |la |les )?{_CHERCHE}
            (un instant|ne quittez pas|attendez( {_UN_INSTANT})?)(?<!(pour|dans|vous|qu)
                [a-z ]{{8,10}})(?= $)
            ^laissez moi (le temps de )?(chercher|trouver|retrouver|reflechir|regarder)
            ^je vais chercher m(a|on|es)""",
        bare=f"""
            (attendez|attends|attendre|patientez|patienter)( {_UN_INSTANT}| un peu)?|minute
            ((donnez|laissez|accordez) moi )?{_UN_INSTANT}|(ne )?(quittez|bougez) pas
            restez en ligne
            je (le |la )?{_CHERCHE}( ca)?|je reviens( tout de suite)?|j arrive
            laissez? moi (voir|verifier|reflechir|regarder|chercher)""",
    ),
    goodbye=ActWordings(
        word_set(
            "revoir aurevoir bientot adieu bye prochaine bonne bon tout rien fini termine "
            "raccroche raccrocher laisse laisser aller ciao tchao plus"
        ),
        firm=f"""
            (?<! (dire|dit|une|un|pour) ){_AU_REVOIR}(?= $)
            (ce sera|ca sera|c est) tout pour (aujourd hui|le moment|moi)(?= $)""",
        bare=f"""
            {_AU_REVOIR}|ciao|tchao|a plus( tard)?
            (ce sera|ca sera|c est|c etait) tout( ce qu il me fallait)?
            rien (d autre|de plus)|(n )?(ai )?(plus )?besoin de rien( d autre)?
            (ai|avons|a) (fini|termine)
            (vais )?raccroche[rz]?|(dois |vais )?vous laisser?|dois y aller""",
    ),
    courtesies=word_set("oh ok bon ben alors euh merci svp madame monsieur s il vous te plait"),
    carriers=word_set(
        "je j on nous me moi m tu le la l un une de d a et mais que qu est ce c ca veux voudrais "
        "aimerais souhaite prefere peux peut puis pouvez pourriez pourrais avoir faut juste plutot "
        "oui ouais non accord tres bien parfait super beaucoup pour votre aide pardon desole "
        "desolee excusez bonjour allo en fait maintenant possible ai dit encore aussi vite"
    ),
    not_asked="""
        sans( (avoir a|devoir))?|(me|nous)(?= conseiller )
        faut il|dois je|ai (du|pu|essaye de)|viens de""",
    reply_cues=word_set(
        "oui ouais non nan si pas ca cela exact exactement absolument fait effectivement effet sur "
        "accord ok parfait correct faux raison compris trompez erreur voulais voila bien bon "
        "probleme souci chose ni rien jamais confirme"
    ),
    clause_openers=word_set(
        "je j c ce ca il elle on mon ma mes le la l les un une pas plutot pour vous merci en mais"
    ),
)
