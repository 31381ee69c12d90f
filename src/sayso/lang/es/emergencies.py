from sayso.lang.emergencies import Emergencies, sentences

_MEDICAL = """
    es una emergencia|necesito ayuda ahora mismo|necesitamos una ambulancia|socorro
    creo que se está muriendo|es muy urgente, hay un herido|siento una presión fuerte en el pecho
    dolores en el pecho|el dolor me baja por el brazo izquierdo|está en paro cardíaco
    puede ser un infarto|no tiene pulso|el corazón me va muy rápido y me mareo
    me cuesta respirar|ha dejado de respirar|me falta el aire|un ataque de asma muy fuerte
    tiene los labios morados|el niño se ha atragantado|lo hemos sacado del agua
    tiene la cara torcida|de repente no puede hablar|parece un ictus|es un derrame cerebral
    no siento el brazo|de pronto no veo nada|un dolor de cabeza repentino y terrible
    está confusa y delira|se ha desmayado|ha perdido el conocimiento|no consigo despertarla
    está en el suelo y no se mueve|un ataque epiléptico|está convulsionando
    la hemorragia no para|hay sangre por todas partes|estoy vomitando sangre|una herida muy profunda
    le han disparado|hemos tenido un accidente de tráfico|se ha caído por las escaleras
    me he caído y no puedo levantarme|un golpe fuerte en la cabeza|me he roto la pierna
    una quemadura grave|se ha electrocutado|ha tomado una sobredosis|mi bebé ha bebido algo tóxico
    se ha tragado toda la caja de pastillas|un choque anafiláctico|se me hinchan la lengua y la cara
    un dolor insoportable en el vientre|estoy embarazada y sangro|he roto aguas
    el bebé no reacciona|mi recién nacido tiene fiebre muy alta|un coma diabético
    tengo pensamientos suicidas|quiero quitarme la vida|voy a hacerme daño|ya no quiero vivir
    no tengo motivos para seguir|he tomado demasiadas pastillas|vengan rápido
    lo han atropellado|me han agredido y estoy herido|se ha quemado con agua hirviendo"""
_HAZARD = """
    es una emergencia|estamos en peligro|llamen a los bomberos|huele a gas|una fuga de gas
    una tubería silba|hemos perforado una tubería|suena el detector de monóxido de carbono
    la casa está en llamas|hay un incendio|la habitación está llena de humo|huele a quemado
    algo ha explotado|el enchufe echa chispas|se ha caído un cable de la luz
    ha reventado una cañería|se está inundando la casa|cae agua del techo
    se ha hundido el tejado|hay alguien atrapado en el ascensor|están entrando a robar"""
_FRAUD = """
    es un fraude|soy víctima de una estafa|me han robado la tarjeta|me han engañado
    alguien ha entrado en mi cuenta|me han hackeado|yo nunca hice estas compras
    hay un movimiento que no reconozco|no autoricé este retiro|falta dinero en mi cuenta
    me han vaciado la cuenta|han copiado mi tarjeta|han suplantado mi identidad
    le di mi clave a un estafador|me llamó alguien haciéndose pasar por el banco
    puse mis datos en una página falsa|unos cargos sospechosos"""
_ROUTINE = """
    llevo unos días con tos|tengo mocos|me duele un poco la espalda|me duele el oído
    a veces me duele la cabeza|me pica la piel|mi hija tiene unas décimas|duermo mal
    últimamente estoy cansado|me duele una muela|tengo alergia al polen|quiero que me miren un lunar
    no me encuentro muy bien|quiero tomarme la tensión|cuándo es mi ecografía del corazón
    la revisión del asma|se me acabaron los calmantes|cuántas pastillas debo tomar
    necesito más insulina|una prueba de alergia|las vacunas del bebé
    estoy embarazada y busco matrona|ver a un psicólogo|una revisión después de mi operación
    quitarme los puntos|quiero ver a un cardiólogo|el resultado de mi radiografía de tórax
    necesito un justificante médico|mi contacto de emergencia|la factura de urgencias
    la factura de la ambulancia|puede esperar|no hay prisa|ya estoy mejor|necesito información
    me puede ayudar|tengo un problema|no llegaré a tiempo|no puedo entrar en la web
    no encuentro la carta|llamo por mi marido|es sobre mi madre|es para mi hijo
    me llamo Carmen Ruiz|buenas tardes|sí por favor|no gracias|un momento|eso es
    el próximo jueves a las diez|quería preguntar una cosa|quiero hablar con alguien
    quisiera saber|me he mudado|la calefacción calienta poco|el grifo gotea
    cambiar la pila del detector de humo|una inspección de seguridad|mi consumo de gas
    quiero pagar con tarjeta|mi tarjeta está dañada|ha llegado mi transferencia
    olvidé mi contraseña|qué es esta comisión mensual|quiero que me devuelvan el dinero
    está resfriado|tiene piojos|tose un poco|le están saliendo los dientes|me pica la garganta
    me duele la rodilla|estoy estresado|un análisis de sangre|tuve un ictus hace años
    le oigo mal|casi no me queda batería|estoy en el coche|se ha averiado el autobús
    siete|doce|las dos y media|el primero|doctor García|cómo|empecemos de nuevo|oiga"""

TABLE = Emergencies(
    kinds={
        "medical": sentences(_MEDICAL),
        "hazard": sentences(_HAZARD),
        "fraud": sentences(_FRAUD),
    },
    routine=sentences(_ROUTINE),
    breaks=r"""
        (?:(?:y|pero|porque|es que|ya que|asi que|tambien|ademas|luego|por cierto) )+|
        (?:(?:no espere|mejor dicho|perdon) )+|
        (?<! no )(?<! que )(?<! si )(?<! me )
            (?=(?:no )?(?:quiero|quisiera|queria|necesito|tengo|estoy|creo|me duele|se ha) \w|
            mi \w+ (?:se|no|esta|tiene|ha) )""",
)
