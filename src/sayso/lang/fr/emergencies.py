from sayso.lang.emergencies import Emergencies, sentences

_MEDICAL = """
    il y a urgence|il me faut de l'aide tout de suite|il nous faut une ambulance|appelez le SAMU
    je crois qu'il est en train de mourir|au secours|c'est très urgent, il y a un blessé
    ça me serre dans la poitrine|des douleurs thoraciques|la douleur descend dans le bras gauche
    il est en arrêt cardiaque|c'est peut-être un infarctus|il n'a plus de pouls
    mon cœur s'emballe et je me sens partir|j'ai du mal à respirer|il a cessé de respirer
    je manque d'air|une grosse crise d'asthme|ses lèvres sont bleues|le petit s'étrangle
    on l'a sorti de l'eau|son visage est paralysé d'un côté|d'un coup il n'arrive plus à parler
    ça ressemble à un AVC|je ne sens plus mon bras|je ne vois plus rien tout à coup
    un mal de tête brutal et atroce|elle est confuse et délire|il s'est évanoui
    elle a perdu connaissance|je n'arrive pas à la réveiller|il a fait un malaise
    il est par terre et ne bouge plus|une crise d'épilepsie|elle convulse
    le saignement ne s'arrête pas|il y a du sang partout|je vomis du sang|une plaie très profonde
    il a reçu un coup de couteau|on a eu un accident de voiture|elle est tombée dans l'escalier
    je suis tombé et je ne peux pas me relever|un choc violent à la tête|j'ai la jambe cassée
    une brûlure grave|il s'est électrocuté|elle a fait une overdose|mon bébé a bu un produit toxique
    il a avalé toute la boîte de comprimés|un choc anaphylactique|ma gorge et ma langue gonflent
    une douleur insupportable au ventre|je suis enceinte et je saigne|j'ai perdu les eaux
    le bébé est tout mou|mon nourrisson a une très forte fièvre|un coma diabétique
    j'ai des idées suicidaires|je veux en finir|je vais me faire du mal|je ne veux plus vivre
    je n'ai plus de raison de continuer|j'ai pris beaucoup trop de médicaments|venez vite
    il a été renversé|on m'a agressé et je suis blessé|elle s'est ébouillantée"""
_HAZARD = """
    il y a urgence|nous sommes en danger|appelez les pompiers|ça sent le gaz|une fuite de gaz
    un tuyau siffle|on a percé une conduite|le détecteur de monoxyde de carbone sonne
    la maison est en feu|il y a un incendie|la pièce est pleine de fumée|ça sent le brûlé
    quelque chose a explosé|la prise fait des étincelles|une ligne électrique est tombée
    une canalisation a éclaté|l'appartement est inondé|l'eau coule du plafond
    le toit s'est écroulé|quelqu'un est coincé dans l'ascenseur|on est en train de me cambrioler"""
_FRAUD = """
    c'est une fraude|je suis victime d'une arnaque|on m'a volé ma carte|je me suis fait escroquer
    quelqu'un est entré dans mon compte|j'ai été piraté|je n'ai jamais fait ces achats
    il y a une opération que je ne reconnais pas|je n'ai pas autorisé ce retrait
    il manque de l'argent sur mon compte|on a vidé mon compte|ma carte a été copiée
    on a usurpé mon identité|j'ai donné mon code à un escroc|un faux conseiller m'a appelé
    j'ai saisi mes coordonnées sur un faux site|des débits suspects"""
_ROUTINE = """
    je tousse depuis quelques jours|j'ai le nez qui coule|j'ai un peu mal au dos
    j'ai mal à l'oreille|j'ai parfois mal à la tête|ça me gratte|ma fille a un peu de fièvre
    je dors mal|je suis fatigué en ce moment|j'ai mal aux dents|j'ai le rhume des foins
    je voudrais montrer un grain de beauté|je ne suis pas très en forme|faire prendre ma tension
    c'est quand mon échographie du cœur|le suivi de mon asthme|je n'ai plus d'antalgiques
    combien de comprimés je dois prendre|il me faut de l'insuline|un test d'allergie
    les vaccins du bébé|je suis enceinte et je cherche une sage-femme|voir un psychologue
    un contrôle après mon opération|faire retirer mes points|je voudrais voir un cardiologue
    le résultat de mon scanner thoracique|il me faut un arrêt de travail
    la personne à prévenir en cas d'urgence|la facture des urgences|la facture de l'ambulance
    ça peut attendre|rien ne presse|ça va mieux|j'ai besoin d'un renseignement|vous pouvez m'aider
    j'ai un problème|je ne pourrai pas être à l'heure|je n'arrive pas à ouvrir le site
    je ne trouve pas le courrier|j'appelle pour mon mari|c'est au sujet de ma mère
    c'est pour mon fils|je m'appelle Camille Durand|bonsoir|oui merci|non merci|un instant
    c'est ça|jeudi prochain à dix heures|j'ai quelque chose à demander|je veux parler à quelqu'un
    je voudrais savoir|j'ai déménagé|le chauffage est tiède|le robinet goutte
    changer la pile du détecteur de fumée|un contrôle de sécurité|ma consommation de gaz
    je voudrais payer par carte|ma carte est abîmée|mon virement est-il arrivé
    j'ai oublié mon mot de passe|c'est quoi ces frais mensuels|je veux être remboursé
    il a un rhume|elle a des poux|il tousse un peu|elle fait ses dents|j'ai la gorge qui gratte
    j'ai mal au genou|je suis stressé|une prise de sang|j'ai fait un AVC il y a des années
    je vous entends mal|je n'ai presque plus de batterie|je suis en voiture|le bus est en panne
    sept|douze|deux heures et demie|le premier|docteur Petit|comment|on recommence|allô"""

TABLE = Emergencies(
    kinds={
        "medical": sentences(_MEDICAL),
        "hazard": sentences(_HAZARD),
        "fraud": sentences(_FRAUD),
    },
    routine=sentences(_ROUTINE),
    breaks=r"""
        (?:(?:et|mais|car|parce que?|puisque|donc|aussi|puis|sinon|au fait) )+|
        (?:(?:non attendez|enfin non|en fait|pardon) )+|
        (?<! si )(?<! s )(?<! que )(?<! qu )(?<! quand )(?<! puis )
            (?=(?:je|j|il|elle|on|pouvez vous|est ce que) \w|
            (?:mon|ma) \w+ (?:a|est|s|ne|fait) )""",
)
