from sayso.lang.descriptions import DescriptionRules

_CALLER = (
    r"(?:l['’]|le |la |une? )?"
    r"(?:appelante?|utilisat(?:eur|rice)|cliente?|patiente?|usag(?:er|ère)|personne|abonnée?)"
)

TABLE = DescriptionRules(
    first_person={
        rf"^(?:quand |lorsque |lorsqu['’]|si )?(?:{_CALLER}|il|elle)": "je",
        r"^je (?:demande|(?:veut|souhaite|voudrait) (?:savoir|connaître))(?: à| de| si)?": "",
        r"^je (?:dit|signale|indique)(?: que)?": "",
        r"^je (?:veut|souhaite|désire|voudrait)": "je veux",
        r"^je a": "j'ai",
        r"^je est": "je suis",
        r"^je n['’]a": "je n'ai",
        "son": "mon",
        "sa": "ma",
        "ses": "mes",
    }
)
