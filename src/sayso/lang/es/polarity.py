from sayso.lang.polarity import PolarityCues

TABLE = PolarityCues(
    triggers="""
        no ni sin menos excepto salvo aparte vez lugar nunca jamas tampoco nada ningun ninguna
        perdon perdone disculpe digo decir mejor bien espere espera realidad equivoque equivocado
        equivocada corrijo imposible evitar evite evitando olvide olvida odio alergico alergica
        demasiado muy mal quitar quite quita quiten quitale quitele quiteme quitame eliminar elimine
        elimina sacar saque saca uy sea ocupado ocupada""",
    glue="""
        a|al|de|del|en|para|por|hacia|hasta|desde|con|el|la|los|las|un|una|este|esta|mi|mis|ir|
        salir|llegar|pasar|viajar|volver|venir|tomar|comer|pagar|usar|ser|escuchar|reservar|
        tren|trenes|billetes?|boletos?|vuelos?|restaurante|comida""",
    harmless=r"""
        por que no|como no|o no|si no|sin (?:duda|falta|problema|embargo)|(?:al|por lo|o|lo) menos|
        menos(?= (?:cuarto|cinco|diez|veinte|veinticinco|de) )|
        no (?:puedo|puede) (?:\w+ ){1,3}sin|no (?:hay problema|importa)|nada (?:mas|excepto|salvo)|
        no (?:(?:me|te|se|le|lo) )?(?:se|encuentro|veo|entiendo|olvide|olvidar|tengo|tiene|hay|
            funciona|llega|recibo|he recibido|ha llegado)""",
    rules_out=r"""
        (?:ya )?(?:no|nunca|tampoco)(?: me| nos| le)?
            [ ](?:es|era|son|estoy|puedo|podre|podemos|gustan?|dije|he dicho|pedi|
            he pedido|como|voy|lleven?|pong(?:a|as|an)|ech(?:e|es|en))""",
    willing="""
        dicho|dije|pedido|pedi|puedo|podre|podemos|gustan?|voy|como|libre|disponible|nada|
        ponga|pongan|lleve""",
    denies="ni|nada de|ningun|ninguna|en vez|en lugar|olvide|olvida|odio",
    removes="quit(?:ar|e|a|en)(?:le|me)?|elimin(?:ar|e|a)|sacar|saque|saca",
    excepts="sin|menos|excepto|salvo|aparte|evit(?:ar|e|ando)|alergic[oa]",
    refuses="""
        no (?:me|nos) (?:viene|va|conviene|sirve|queda|interesa|gusta)(?: bien)?(?! (?:el|la|a) )|
        (?:me|nos) (?:viene|va|queda) mal|
        (?:es|seria) (?:demasiado|muy) (?:tarde|temprano|pronto|lejos)""",
    faults="""
        no (?:puedo|podre|podemos|puede ser|es posible)(?= $| pero | mejor )|
        (?:es )?imposible|estoy ocupad[oa]|tampoco(?= $)""",
    moment=r"""
        lunes|martes|miercoles|jueves|viernes|sabado|domingo|hoy|manana|tarde|noche|mediodia|
        semana|horas?|\d\w*|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce""",
    day_part=r"(?:por|en|de) la (?:manana|tarde|noche)|al? mediodia|(?:a|sobre|hacia) las? .+",
    corrects="""
        (?:bueno |ay |ah )?no|o sea|perdon|perdone|disculpe|digo|
        (?:quiero|queria|quise) decir|mejor(?: dicho)?|mas bien|
        espere|espera|en realidad|me (?:equivoque|he equivocado)|corrijo|uy""",
    editing="dije|he|dicho|prefiero|es|era|que|sea|sean|ponga|digamos|pues|bueno|mejor",
    either=r"(?:\w+ )?(?:o|u|ni|ni siquiera)",
    both="y|e",
    supposes="si",
)
