from sayso.lang.descriptions import DescriptionRules

_CALLER = (
    r"(?:el |la |una? )?(?:usuari[oa]|client[ea]|paciente|abonad[oa]|persona(?: que llama)?)"
    r"|quien llama|alguien"
)

TABLE = DescriptionRules(
    first_person={
        rf"^(?:cuando |si )?(?:{_CALLER})": "yo",
        r"^yo (?:pregunta(?: por| si)?|(?:quiere|desea|necesita) (?:saber|conocer)(?: si)?)": "",
        r"^yo (?:dice|indica|avisa(?: de)?|informa(?: de)?)(?: que)?": "",
        r"^(?:yo )?(?:quiere|desea|pide|solicita)": "quiero",
        r"^yo necesita": "necesito",
        r"^yo tiene": "tengo",
        r"^yo no puede": "no puedo",
        r"^yo ha": "he",
        r"^yo está": "estoy",
        "su": "mi",
        "sus": "mis",
    }
)
