from sayso.lang.negation import NegationCues
from sayso.lang.phrases import word_set

_PRONOUNS = "(?:(?:me|te|se|nos|le|les|lo|la|los|las) ){0,2}"
_INFINITIVE = r"\w*(?:ar|er|ir)(?:me|te|se|nos|le|lo|la|los|las)? "
_WANT = """(?:quiero|quiere|queremos|queria|quisiera|necesito|necesitamos|deseo|pienso|pretendo|
    busco|interesa|gustaria|apetece|planeo)"""
_THAT = "(?: para nada| en absoluto)?(?: que| de| en)?"
# An order differs from a report only in its vowel: "no cargue" and "no carga".
_ORDER = """(?:(?:cancel|anul|cambi|cierr|borr|quit|cort|bloque|envi|mand|llam|cobr|activ|desactiv|
    pagu|reserv|elimin|renuev|pas|toqu|cargu|recargu|modifiqu|agend|program|apunt|apagu|us|
    contrat|tramit|cuelgu|comuniqu|compr)e|
    (?:hag|pong|muev|transfier|suspend|suprim|anad|abr|pid|repit|devuelv|enciend|traig|dig)a|
    de(?=[sn]? de (?:baja|alta)))[sn]? """
_FORMS = """
    cerr cierre cierren cierra, perd pierdo pierde, pag pague paguen, hac haga hagan hecho,
    pon ponga pongan puesto, mov mueva muevan, renov renueve renueven, romp roto rota,
    transfer transfiera transfieran, devolv devuelva devuelto"""
_NO = "(?:ya |tampoco |todavia |aun )?no"

TABLE = NegationCues(
    triggers=word_set("no nunca jamas tampoco ni vez lugar deje dejen deja nada"),
    harmless=rf"""
        (?:si(?! no (?:quiero|necesito) )|cuando|por que|para que|en caso de que|por si)
            (?: \w+){{0,3}}? (?:no|nunca)|
        no {_PRONOUNS}(?:olvide[sn]?|se(?! (?:me|le|lo|puede|ha) )|entiendo|recuerdo|acuerdo|
            importa|solo)|
        no {_WANT} (?:olvidar|perder)\w*|o no(?= $)|como no|no (?:hay problema|pasa nada|gracias)|
        no (?:perdon|espere|espera|mejor|digo|no)|de nada|nada mas|
        no(?= (?:puede|podria|podrian|pueden) (?:usted |ustedes )?\w+me )""",
    disowns="""
        (?:ya )?no (?:es necesari[oa]|hace falta|me interesa|es lo que (?:quiero|pido|busco))
            (?= $| gracias | pero )|
        (?:ya )?no l[oa]s? (?:quiero|necesito)(?= $| pero )""",
    refuses=rf"""
        (?:{_NO}|tampoco|nunca|ni) {_PRONOUNS}{_WANT}{_THAT}|
        {_NO} (?:hace falta|es necesario|hay (?:que|necesidad)|tiene[sn]? que|vale la pena|
            tengo (?:intencion|ganas|interes|necesidad|pensado)|estoy interesad[oa]){_THAT}|
        {_NO} {_PRONOUNS}(?:voy|vamos|vaya[sn]?) a(?! poder )|
        no (?:le |les |te )?(?:llamo|llamaba|estoy llamando|vengo|es) (?:para|por)|no se trata de|
        (?:no|nunca) {_PRONOUNS}(?:he (?:pedido|dicho)|pedi|dije) (?:que|(?={_INFINITIVE}))|
        (?:prefiero|preferiria|mejor|he decidido|decidi)(?: que)? no|
        (?:en vez de|en lugar de|dej(?:e|en|a) de|nada de)(?= {_INFINITIVE})|
        (?<! que )(?:no|nunca|jamas|ni)(?= {_PRONOUNS}{_ORDER})|
        (?:quiero|pido|necesito) que no|por favor no|(?<=^ )no(?= {_INFINITIVE})""",
    negates=rf"""
        (?:{_NO}|nunca|jamas|tampoco)
            (?! (?:el|la|los|las|un|una|mi|mis|a|al|de|del|en|para|por|con) )(?! {_INFINITIVE})
            [ ]{_PRONOUNS}
            (?:(?:he|ha|han|hemos|habia|esta|estan|estoy|es|son|tengo|hay) )?(?=\w)""",
    contrasts="(?:y )?no",
    states=r"""
        he|ha|han|hemos|tengo(?! que )|estoy|esta|estan|acabo de|acaba de|acaban de|
        (?=(?:perdi|olvide|rompi|pague|recibi|\w+aron|\w+ieron) )""",
    asks="si|cuando|como|cual|cuales|cuanto|cuanta|donde",
    ends=f"""
        pero|sino(?: que)?|porque|(?<! no )(?:solo|solamente|simplemente|mas bien)|
        (?:y )?(?<! no )(?<! que )(?<! si )(?<! me )(?<! lo )(?<! la )(?<! tampoco )(?<! ni )
            (?:lo que )?(?:quiero|quisiera|queria|necesito|prefiero|llamo|me gustaria)|
        (?<! no )(?<! se )(?:puede|podria|pueden)(?= {_INFINITIVE})""",
    negators=word_set("no nunca jamas tampoco"),
    determiners=word_set(
        "un una unos unas el la los las mi mis su sus este esta ese esa ningun ninguna"
    ),
    light=word_set("de a que me te se nos le les lo ya todavia aun mas muy sido estado nada"),
    undoing=word_set(
        """cancelar cancelacion anular anulacion baja cerrar cierre eliminar borrar quitar parar
        terminar desactivar apagar cortar bloquear suspender devolver dejar silenciar"""
    ),
    endings="(?:[aei]r(?:me|te|se|nos|l[oae]s?)?|[ai]d[oa]s?|ando|iendo|aron|ieron|[aeo][sn]?|io?)",
    irregular={form: base for base, *forms in map(str.split, _FORMS.split(",")) for form in forms},
)
