from sayso.lang.phrases import phrase_set
from sayso.lang.tense import TenseCues

TABLE = TenseCues(
    polite=r"""
        (?:he |hemos |hab[ií]a )?(?:reserv|agend|program|decid|pens)(?:é|ó|í|ado|ido|aron)|
        (?:hice|hicimos|hecho|ped[ií]) (?:una |la )?(?:reserva|cita)|
        compr(?:é|amos) (?:\w+ )?(?:entradas?|billetes?|boletos?)(?= para )|
        recib[ií] una? (?:carta|mensaje|correo|aviso)(?= sobre | para )|
        (?:hacer|programar) una transacci[oó]n|
        estaba (?:pensando|buscando|mirando)|me (?:he )?equivo(?:qué|cado)|cambié de \w+|
        dije|dijo|dijeron|qué|café|josé|bebé|carné|puré|aquí|ahí|allí|así|\w+[aeidr]ré""",
    settled=r"""
        (?:cobr|carg|factur|descont)(?:aron|ó)|(?:han?|hab[ií]an?) (?:cobrado|cargado|facturado)|
        nac[ií]|nació|nacimiento|extractos?|movimientos|transacci[oó]n|transacciones|reconozco|
        (?:cargos?|cobros?)(?= del? | el )""",
    past=r"""
        (?:intenté|olvidé|pude|tuve que|quise) \w+|
        (?:he|has|ha|hemos|han|había|habían) (?:\w+[aií]do|hecho|visto|puesto|roto|escrito)|
        \w{3,}[éó]|\w{2,}(?:aron|ieron)|(?:perd|recib|ped|sal|volv|escrib|abr|vend|transfer)[ií]|
        fue|fui|fueron|fuimos|era|hubo|hice|hizo|hicimos|tuve|tuvo|tuvimos|ten[ií]a|estuve|estuvo|
        estuvimos|estaba|vino|vine|vi|puse""",
    ahead=r"""
        \w+r(?:á|án|ía|íamos|emos)|quiero|queremos|quisiera|necesito|necesitamos|puedo|puede|pueden|
        podemos|voy|va|vamos|tengo|tiene|tienen|hay|es|está|están|reservar|cambiar|enviar|llamar|
        ll[aá]meme|ll[aá]mame|env[ií]e|ir|venir|llegar|salir""",
    aims=phrase_set("para|hasta|al"),
    since=phrase_set("desde"),
)
