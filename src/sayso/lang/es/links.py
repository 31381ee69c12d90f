from sayso.lang.links import LinkWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = LinkWords(
    range_leads=phrase_set("de|del|desde|entre|a partir de|a partir del"),
    ranges=phrase_set("al|hasta"),
    led_ranges=phrase_set("a|y"),
    choices=phrase_set("o|u|o bien|y no|sino|en vez de|en vez del|en lugar de|en lugar del"),
    lists=phrase_set("y|pero"),
    fillers=phrase_set("el|los|la|las|a|para|sobre|en|unos|unas"),
    count_leads=phrase_set("para|mesa de|grupo de|familia de|reserva de"),
    changes=word_set(
        "cambiar cambiarla cambiarlo cambia cambie mover moverla moverlo mueve mueva pasar pasarla "
        "pasarlo adelantar retrasar aplazar posponer"
    ),
)
