from sayso.lang.phrases import word_set
from sayso.lang.phrasing import PhrasingCues

TABLE = PhrasingCues(
    joins=word_set("y e oh pero"),
    adds=word_set("tambien ademas luego aparte"),
    opens=word_set(
        """quiero quisiera queria necesito puedo puede podria puedes cual cuales como cuanto cuanta
        cuando donde quien dime digame dame deme tengo me hay"""
    ),
    dangles=word_set(
        """el la los las un una unos unas mi mis tu su sus este esta ese esa de del a al en por para
        con sin sobre entre hasta desde que si me te se le lo nos no es son he ha tengo quiero
        quisiera necesito puedo puede podria saber decir decirme cual como cuanto donde o porque"""
    ),
    subordinates=word_set("si como aunque para en con desde despues antes"),
    speaker=word_set("yo mi tengo he"),
    refers=word_set("eso esto"),
    padding="""
        y|oh|pero|tambien|ademas|luego|aparte|pues|bueno|vale|si|hola|oiga|mire|buenas|buenos dias|
        buenas (?:tardes|noches)|(?:muchas )?gracias|por cierto|de paso|por otro lado|
        despues de eso|primero|(?:una|otra) (?:cosa|pregunta)(?: mas)?|por favor""",
    triggers=word_set(
        """no perdon perdone disculpe digo decir mejor bien espere espera realidad equivoque
        equivocado equivocada corrijo uy olvide olvida olvidelo olvidalo dejelo dejalo opinion idea
        pensandolo"""
    ),
    harmless=r"""
        no(?= (?:me|te|se|le|lo|la|nos|he|ha|han|hay|es|esta|tengo|tiene|puedo|puede|funciona) )|
        (?:o|que|si|ya|todavia|aun) no|(?:perdon|perdone|disculpe) (?:por|que|la)|
        (?:el|la|lo|un|una|es|esta) mejor|(?:de|en|la) espera|no (?:olvide|olvida)""",
    retracts="""
        (?:olvide|olvida|deje|deja)lo|(?:olvide|olvida) (?:eso|lo que (?:he dicho|dije))|
        (?:he cambiado|cambie) de (?:opinion|idea)""",
    repairs="""
        (?:quiero|queria|quise) decir|mejor dicho|o mejor|mas bien|digo|corrijo|pensandolo bien|
        me (?:equivoque|he equivocado)""",
    hesitates="no|perdon|perdone|disculpe|espere|espera|mejor|en realidad|uy",
)
