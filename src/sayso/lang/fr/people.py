from sayso.lang.people import PeopleWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = PeopleWords(
    cues=phrase_set(
        "m appelle|s appelle|me nomme|nom est|nom c est|prenom est|prenom c est|au nom de|au nom d|"
        "nom de famille est|nom de famille c est"
    ),
    weak_cues=phrase_set("je suis|ici|de la part de"),
    titles=phrase_set("monsieur|madame|mademoiselle|mme|mlle|mr|dr"),
    leads=phrase_set(
        "je|moi|mon|son|le nom|nom de famille|nom|prenom|c est|ce sera|oui|ouais|non|alors|ben|"
        "bon|donc|bonjour|pardon|bien sur|pour|docteur|et"
    ),
    tails=phrase_set("a l appareil|voila|au telephone"),
    links=phrase_set("nom de famille|et mon nom c est|et mon nom est|prenom|nom"),
    spelled=phrase_set(
        "ca s ecrit|qui s ecrit|cela s ecrit|s ecrit|ecrit|ca s epelle|j epelle|je vous l epelle|"
        "je l epelle|c est|donc|alors|non|pardon"
    ),
    hints=PhraseTable({"avec un|avec un seul|avec": 1, "avec deux": 2, "sans": 0}),
    marks=PhraseTable(
        {"tiret|trait d union": "-", "apostrophe": "'", "espace|plus loin": " "}
        | {"accent aigu": "\u0301", "accent grave": "\u0300", "accent circonflexe": "\u0302"}
        | {"trema": "\u0308", "cedille": "\u0327"}
    ),
    not_names=word_set(
        "je moi me mon ma mes tu vous votre nous notre il elle ils on ce ca cela les une des et ou "
        "mais donc si que qui quoi comment pourquoi quand ne pas non oui ouais ok est suis ai sais "
        "au aux en pour avec sans sur dans par chez ici merci pardon bonjour bonsoir allo voila "
        "faux mal rien personne aucun conseiller operateur agent humain facture annuler repeter "
        "repetez attendez rendez nom prenom aujourd demain hier lundi mardi mercredi jeudi "
        "vendredi samedi dimanche deja incorrect urgence"
    ),
    word_names=word_set(
        "pierre marie jean claire rose petit grand blanc brun roux roi roy comte marchand berger "
        "boulanger fontaine riviere bois lac prince chevalier ange aime constant juste noel "
        "olivier clement pascal victoire prudence celeste aurore marine france lucas bon fort "
        "louis anne"
    ),
    born=phrase_set("suis ne|suis nee|est ne|est nee|nee|ne le|naissance|anniversaire"),
    birth_leads=phrase_set("je|ma|mon|date de|c est|est|le|oui|alors|ben|donc|non"),
    date_marks=phrase_set("slash|barre|tiret|point|en"),
)
