from sayso.lang.edges import EdgeWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = EdgeWords(
    leads=phrase_set(
        "el|la|los|las|a|al|de|del|en|para|por|sobre|hacia|durante|desde|a partir de|a partir del|"
        "a eso de|como|unos|unas|alrededor de|aproximadamente|exactamente|solo|es|son|somos|"
        "seremos|seria|numero|ano|quizas|tal vez|otro|otra|otros|otras"
    ),
    tails=phrase_set(
        "por favor|gracias|exactamente|aproximadamente|mas o menos|en punto|personas|persona|"
        "adultos|billetes|billete|boletos|entradas|plazas|creo|mas"
    ),
    closers=word_set(
        "por gracias y e o u pero sino no ni perdon digo mejor pues entonces si a al para hacia en "
        "con sin sobre hasta desde antes despues de del el la los las un una yo me mi nos se te le "
        "lo que porque cuando es esta seria va tengo quiero puedo necesito estoy voy hay mas "
        "aproximadamente vale"
    ),
    vague_leads=phrase_set("varios|varias|unos cuantos|unos pocos|algunos|cientos de|miles de"),
    vague_tails=phrase_set("y pico|y tantos|y tantas|y algo"),
    list_leads=phrase_set("el|la|los|las|un|una|unos|unas|a|al|de|del|en|para|desde|mi|mis"),
    articles=("el", "la", "los", "las"),
)
