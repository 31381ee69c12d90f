from sayso.lang.phrases import word_set
from sayso.lang.replies import ReplyPhrases

_VERY = "((totalmente|completamente|exactamente|justo|muy|del todo|todo) )?"
_MY_REQUEST = (
    "lo que (yo )?(quiero|queria|necesito|busco|pido|pedi|he (dicho|pedido)|dije)( decir)?"
)

TABLE = ReplyPhrases(
    lookalike="""
        si o no|si (es posible|puede ser|fuera|pudiera|tuviera|acaso|hay|alguien)
        si no (me|se|le|lo|tengo|puedo|hay|pago)|cierto (dia|tiempo)|perfecto estado""",
    doubt="""
        no (lo )?se|no sabria( decirle)?|ni idea|no tengo (ni )?idea|no (me acuerdo|recuerdo)
        no estoy (muy |tan )?segur[oa]|quizas?( no)?|tal vez( no)?|a lo mejor|puede (ser|que no)
        no (le |te |lo )?(he entendido|entiendo|entendi|he oido|oigo|escuche)( bien)?
        depende|mas o menos|si (y|pero) no|no (asi )?esta bien|(vale|ok|bueno) (gracias )?adios""",
    yes=f"""
        si+|sip|afirmativo|{_VERY}(correcto|exacto|cierto)|exactamente|efectivamente|en efecto
        claro( que si)?|por supuesto( que si)?|desde luego( que si)?|como no|sin duda|adelante
        (eso|asi) (es|mismo)|es (eso|asi)|es {_VERY}(correcto|verdad|cierto|{_MY_REQUEST})
        eso es {_VERY}(correcto|{_MY_REQUEST})|(tiene|tienes) razon|(lo )?confirmo|confirmado""",
    no=f"""
        no+|nop|negativo|incorrecto|falso|para nada|que va|en absoluto|ni hablar
        nada (de eso|que ver)
        de ninguna manera|(claro|por supuesto|desde luego|creo|me temo) que no|al contrario
        (eso )?no (es|era) {_VERY}(eso|asi|correcto|cierto|verdad|{_MY_REQUEST})|eso no( es)?
        no (exactamente|del todo)|(es|esta) (incorrecto|falso|mal)|se (equivoca|ha equivocado)
        no me (ha|has) entendido|no me entendio|(yo )?no (he dicho|dije|he pedido|pedi|quiero) eso
        no (llamo|llamaba|es) por eso|queria decir|quise decir|no estoy de acuerdo""",
    bare_yes="""
        vale|ok|okay|de acuerdo|perfecto|genial|estupendo|(muy |esta )?bien|dale|venga|listo|sale
        andale|orale|eso|seguro|ya|me (parece|viene|va) bien|por que no|no hay problema|sin problema
        (creo|supongo|pienso) que si|estoy de acuerdo|hagalo|aja""",
    bare_no="""
        nunca|jamas|tampoco|(es )?otra cosa|ninguno|ninguna|no (lo )?(creo|quiero)|mejor no|ahora no
        no me (viene|va|parece) bien""",
    but="pero|excepto|salvo|aunque|sin embargo",
    padding="""
        oh|ay|uy|este|pues|bueno|entonces|y|a ver|mire|oiga|espere|espera|un momento|en realidad
        la verdad( es)?( que)?|perdon|perdone|disculpe|lo siento|(muchas )?gracias|por favor|porfa
        adios|senora?|senorita|hola|(ya )?(le |te )?(he dicho|dije|digo)( que)?|o sea|que""",
    second_thought="no (no|espere|espera|perdon|mejor)|(espere|espera|perdon|bueno|digo) no(?= $)"
    "|pero no(?= $)",
    last_word="(?<! (o|que|dijo|dice|decir|dije|ya|todavia|aun) )(si|no|eso es)",
    courtesy="gracias|por favor",
    hum="uju?m|mm+ ?hm+|mhm+",
    carriers=word_set(
        "yo quiero quisiera queria gustaria necesito me el la los las un una de a mi mis es que "
        "por favor para dije dicho he no si pues bueno"
    ),
    plural_ending="s",
    negated="""
        me|te|se|le|les|lo|nos|quiero|queria|necesito|tengo|tiene|puedo|puede|he|ha|han|hay|es|era
        esta|estoy|soy|va|voy|veo|funciona|llega|llamo|recibo|encuentro|consigo|hace|podre
        (cancel|anul|cambi|cort|borr|quit|llam|mand|envi|cobr)en?""",
)
