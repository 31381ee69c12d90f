from sayso.lang.masking import MaskingWords

TABLE = MaskingWords(
    homographs="k",
    secrets="nip|mon code(?! postal)|cryptogramme|mot de passe|(?:chiffres|code) au dos|"
    "numero (?:de )?(?:ma |mon )?(?:carte|compte|telephone|secu|securite sociale)|digicode|"
    "code (?:secret|confidentiel|sms|d acces|de (?:securite|verification|(?:ma |la )?carte))",
    labels="code|numero|chiffres|postal",
    holders="carte|compte|commande|reference|dossier|contrat|telephone",
    copulas="qui|se|termine|terminant|finit|par|en|est|c|etait|le|bien|maintenant",
    possessives="mon|ma|le|notre|nouveau",
    links="et|puis|ensuite|apres|suivi|tiret|espace|barre|virgule|alors|oui|non|pardon|heu|ben|"
    "fois|attendez|attends|instant|seconde|c est|je regarde",
    prepositions="a|au|le|la|les|de|du|en|ou|pour|vers|sur|avec|dans|avant",
    range_openers="entre",
    range_joiners="et|ou|a",
    before_year="en|depuis|de|pour|avant|apres|entre|an|annee|annees|debut|fin|printemps|ete|"
    "automne|hiver|noel",
    before_time="vers|pour|avant|apres|entre",
    before_amount="payer|paye|virer|vire|retirer|deposer|emprunter|verser|coute|"
    "(?:plus|moins|montant|virement|solde|plafond|prix|budget|total|pret|facture) de",
    after_time="h|heures?",
    hour_marks="h|heures?",
    days="aujourd'hui|demain|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|"
    "(?:du |ce )?(?:matin|soir)",
    currencies="(?:dollar|euro|livre|franc)s?|balles",
    units="(?:minute|jour|semaine|an|kilometre|point|personne)s|mois",
    decimal_points="virgule",
    ordinals="premier",
    ordinal_endings="er",
    date_fillers="de|du|en",
    year_names="annee",
    time_names="heure|horaire",
    date_names="date|jour",
    amount_names="montant|prix|somme",
    asking="demande|demander|saisie",
    births="naissance|datenaissance|ddn|(?:suis|es|est|sommes|etes|sont) nee?s?|nee|"
    "nes|ne (?:le|en) (?=\\d|premier|une? |deux|trois|qua|cinq|six|sept|huit|neuf|dix|"
    "onze|douze|treize|quinze|seize|vingt|trente|mil)\\w+|mon anniversaire(?! de)",
    anniversaries="anniversaire",
    at_signs="arobase|arrobase|arobas|arrobas|chez",
    dots="point",
    address_marks="tiret|bas",
    before_address="est|a|au|sur|moi|je|mail|email|courriel|adresse|et|ou|oui|non|alors|mon|ma|"
    "voici|voila|donc|pour|avec",
    domains="paris|bzh|quebec",
    providers="wanadoo|laposte",
    date_formats=("{day} {month} {year}", "{day} {month}"),
)
