from sayso.lang.tables import TableWords

TABLE = TableWords(
    text=("texte", "enonce", "phrase", "requete", "exemple", "question message verbatim"),
    intent=("intention", "etiquette", "categorie", "classe motif"),
    transcript="transcription",
    description="description descriptif",
    other_keys={"state": "etat", "turn": "tour"},
    call_log="agent conseiller conseillere operateur operatrice appelant date jour mois annee "
    "heure duree attente canal langue pays ville region site statut telephone",
    reject="rejet horssujet",
    total="total totaux totalgeneral",
    value="valeur",
    name="nom",
    synonyms=r"synonym alias variant (autres?|alternat\w+)nom",
    errors="#VALEUR! #NOM? #NOMBRE! #NUL!",
)
