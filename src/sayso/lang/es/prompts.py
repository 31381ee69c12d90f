"""No prompt puts "de" or "a" before {about}, where it would have to merge with an article."""

from sayso.lang.prompts import DefaultPrompts

TABLE = DefaultPrompts(
    ask="Hola. En pocas palabras, ¿cuál es el motivo de su llamada?",
    again="Perdone, no le he entendido. Dígame qué necesita, o marque 0 para hablar con alguien.",
    confirm="¿Llama por {about}?",
    second="Perdone. ¿Llama entonces por {about}?",
    keys="Diga sí o no, o marque 1 para sí y 2 para no.",
    transfer="Le paso con quien atiende {about}.",
    person="Le paso con una persona que podrá ayudarle.",
    hold="No cuelgue, por favor.",
    closed="Lo siento, ahora nadie puede atenderle. Vuelva a llamar más tarde, por favor.",
    sorry="Perdone, no le he entendido.",
    read_back="He anotado {values}. ¿Es correcto?",
    change="¿Qué debo cambiar?",
    which="¿Quiere decir {values}?",
    refused="Lo siento, {values} no es posible.",
    offer="Puedo ofrecerle {values}. ¿Qué prefiere?",
    failed="Lo siento, ahora mismo no puedo confirmarlo.",
    more="¿Desea algo más?",
    go_on="¿En qué puedo ayudarle?",
    resume="¿Volvemos a su petición anterior, sobre {about}?",
    wait="Tómese su tiempo.",
    goodbye="Gracias por su llamada. Adiós.",
)
