from sayso.lang.acts import ActPhrases, ActWordings
from sayso.lang.phrases import word_set

_UN = "((un|una|el|la|su|algun|alguna|otro|otra|uno de sus) )?"
_REAL = "( real| de verdad| human[oa]| de carne y hueso| fisica| en vivo)"
_DESK = "((atencion|servicio) (al cliente|a clientes)|recepcion|centralita)"
_STAFF = (
    "(agente|(operador|asesor|supervisor|gestor)a?|representante|(ser )?humano|emplead[oa]"
    f"|ejecutiv[oa]|responsable|encargad[oa]|recepcionista|gerente)(e?s)?{_REAL}?"
)
_PERSON = f"({_UN}({_STAFF}|persona{_REAL}?|{_DESK})|alguien{_REAL}?(?! de mi ))"
_MACHINE = f"{_UN}(robot|bot|maquina|contestador|grabacion|computadora|ordenador)s?"
_I_WANT = "(quiero|quisiera|necesito|prefiero|exijo|deme|dame)"
_INSTANT = "(momento|momentito|momentico|segundo|segundito|minuto|minutito|instante)"
_A_MOMENT = f"((un|1) {_INSTANT}|(dos|unos) {_INSTANT}s)"
_NO_REQUEST = "(?! (que )?(quiero|queria|prefiero|necesito un|no|mejor|es) )"
_LOOK = "(busc|mir|revis|comprueb|piens|apunt|anot)[oe]"
_SAID = (
    "(eso|lo que (ha dicho|dijo|acaba de decir)|lo ultimo|(la|el|las) (ultim[oa] )?"
    "(pregunta|frase|opciones|numero|direccion|fecha|hora|respuesta|menu))"
)
_REPEAT = "(repetir|repita|repite|repiteme|repitame|repetirme)(me)?(lo|la)?"
_BYE = (
    "(adios|chao|chau|hasta (luego|pronto|la proxima|otra)"
    "|que (tenga|pase|tengas) (un )?buen(a)? (dia|tarde|noche)|que le vaya bien)"
)
_BEGIN = "(empezar|empecemos|empiece|empieza|empezamos|comenzar|comencemos)"
_ANEW = "(de nuevo|otra vez|desde el principio|desde el inicio|(de|desde) cero)"

TABLE = ActPhrases(
    agent=ActWordings(
        word_set(
            "agente agentes operador operadora operadores asesor asesora asesores supervisor "
            "supervisora gestor gestora gestores representante representantes humano humanos "
            "empleado empleada empleados ejecutivo ejecutiva ejecutivos responsable encargado "
            "encargada recepcionista gerente persona alguien cliente clientes recepcion centralita "
            "robot robots bot maquina maquinas contestador grabacion computadora ordenador "
            "transfierame transferirme"
        ),
        firm=f"""
            (hablar|platicar|comunicarme|contactar) (directamente )?con {_PERSON}
            (pas(e|a|ar|en)|pon(ga|er)?)me (con|a) {_PERSON}
            (comuni(que|ca|car)|transf(iera|iere|erir))me (con|a) {_PERSON}
            me (pasa|pasas|pase|pone|comunica|transfiere) (con|a) {_PERSON}
            me (puede|podria) (pasar|poner|comunicar|transferir) (con|a) {_PERSON}
            {_I_WANT} {_UN}({_STAFF}|persona{_REAL}|{_DESK})(?! (inmobiliario|de viajes) )
            que me atienda {_PERSON}|{_PERSON} con quien (pueda )?hablar
            no quiero (seguir hablando|hablar) con {_MACHINE}
            hart[oa] de (hablar con |esta |este )?{_MACHINE}""",
        bare=f"""
            (con |hay )?{_PERSON}( disponible| ahi)?|transfierame|transferirme
            no quiero {_MACHINE}""",
    ),
    start_over=ActWordings(
        word_set(
            "olvidelo olvidalo dejelo dejalo eso empezar empecemos empiece empieza empezamos "
            "comenzar comencemos principio inicio cero menu reiniciar todo"
        ),
        firm=f"""
            ({_BEGIN} (todo )?{_ANEW}|(volver|volvamos|vuelva) a (empezar|comenzar))(?= $)
            (volver|volvamos|vuelva|regresar|regrese) al (principio|inicio|menu( principal)?)(?!
                del? )""",
        bare="""
            (olvide|olvida|deje|deja)lo|(olvide|olvida|cancele|cancela) eso
            desde (el principio|el inicio|cero)|menu principal|reiniciar
            (borre|olvide|olvidelo) todo""",
    ),
    repeat=ActWordings(
        word_set(
            "ahi oye escucha repetir repetirlo repetirla repetirme repetirmelo repita repitalo "
            "repite repitelo repiteme repitame repitamelo dicho dijo dijiste dice decir decirlo "
            "oido oi oigo escuche escuchado escucho entendido entendi entiendo perdon perdone "
            "disculpe como que mande vez nuevo alto fuerte despacio lento corta corto"
        ),
        firm=f"""
            {_REPEAT} {_SAID}(?= $| (por favor|otra vez|mas) )
            (puede|podria|puedes|podrias) {_REPEAT}(?= $| (por favor|otra vez|mas) )
            no (le |te |lo )?(he oido|oi|he escuchado|escuche)( bien)?(?= $| (puede|repita) )
            ^(perdon|perdone|disculpe|como|que|mande|perdon que)(?= $)""",
        bare=f"""
            {_REPEAT}( {_SAID})?|(decirlo |digalo )?(otra vez|de nuevo|una vez mas)
            (que|como) (ha dicho|has dicho|dijo|dijiste|dice)|cual(es)? eran? {_SAID}
            no (le |te |lo )?(he
                (oido|escuchado|entendido)|oi|oigo|escuche|escucho|entendi|entiendo)( bien| nada|
                {_SAID})?
            (hable |habla |hablar )?mas (alto|fuerte|despacio|lento)|se (corta|corto)
            (sigue|esta) ahi|me (oye|escucha)""",
    ),
    wait=ActWordings(
        word_set(
            "espere espera espereme esperame esperar esperese aguarde momento momentito momentico "
            "segundo segundito segundos minuto minutito minutos instante cuelgue dejeme dejame "
            "busco miro reviso compruebo pienso apunto anoto buscando mirando pensando vuelvo voy"
        ),
        firm=f"""
            ^((espere|espera|espereme|esperame|deme|dame|permitame|solo) {_A_MOMENT}|un
                moment(it)?o|no cuelgue){_NO_REQUEST}
            ^(espere|espera|{_A_MOMENT}) (que )?(lo |la )?({_LOOK}|voy a (buscar|mirar|por))
            ^(dejeme|dejame) (buscar|pensar|encontrar)""",
        bare=f"""
            (esper(e|a|ar|eme|ame|ese)|aguarde)( {_A_MOMENT}| un poco)?|{_A_MOMENT}|momentito
            momento
            no cuelgue|(ahora|ya|enseguida) vuelvo|(lo )?estoy (buscando|mirando|pensando)
            (dejeme|dejame|voy a) (ver|mirar|revisar|comprobar|pensar|buscar)(lo)?
            (ahora )?lo {_LOOK}""",
    ),
    goodbye=ActWordings(
        word_set(
            "adios chao chau hasta buen buena vaya todo nada terminado termine colgar cuelgo irme "
            "ir vemos dejo"
        ),
        firm=f"""
            (?<! (decir|dice|dijo|un|el) ){_BYE}(?= $)
            (eso )?(es|seria|era) todo por (hoy|ahora)(?= $)""",
        bare=f"""
            {_BYE}|nos vemos|(eso )?(es|seria|era) todo|(no necesito )?nada mas
            (he terminado|termine)
            (voy a )?colgar|cuelgo|tengo que (irme|ir|colgar)|(le|te) dejo""",
    ),
    courtesies=word_set("oh ok vale bueno pues por favor porfa gracias muchas senor senora oiga"),
    carriers=word_set(
        "yo me lo le un una el la de a y pero que es quiero quisiera necesito prefiero gustaria "
        "puede puedo podria puedes usted solo mejor si no ya ahora muy bien perfecto su ayuda "
        "perdon perdone disculpe hola buenos buenas dias tardes dije dicho he ver mismo"
    ),
    not_asked="""
        sin( tener que)?|(tuve|he tenido|hay) que|acabo de|intente|no (puedo|pude)
        (no|tampoco)(?= (quiero|necesito|quisiera) )""",
    reply_cues=word_set(
        "si no correcto exacto cierto exactamente efectivamente efecto claro supuesto luego eso "
        "asi razon nada absoluto hablar manera incorrecto mal equivoca equivocado decir vale "
        "acuerdo bien perfecto problema cosa adelante quiero queria necesito"
    ),
    clause_openers=word_set("yo mi mis el la los las un una mejor por para gracias que"),
)
