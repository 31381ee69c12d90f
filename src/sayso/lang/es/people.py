from sayso.lang.people import PeopleWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = PeopleWords(
    cues=phrase_set(
        "me llamo|se llama|nombre es|nombre completo es|apellido es|apellidos son|me apellido|"
        "a nombre de"
    ),
    weak_cues=phrase_set("soy|habla|le habla|de parte de"),
    titles=phrase_set("senor|senora|senorita|sr|sra|srta|don|dona|dr|dra"),
    leads=phrase_set(
        "yo|mi|mis|su|el|la senora|nombre|apellido|es|seria|si|no|pues|bueno|vale|claro|hola|"
        "perdon|para|doctor|doctora|hijo|hija|esposo|esposa|marido|mujer|madre|padre"
    ),
    tails=phrase_set("al habla|al telefono|por favor|gracias"),
    links=phrase_set("de apellido|apellido|y mi apellido es|y de apellido"),
    spelled=phrase_set(
        "se escribe|que se escribe|escrito|se deletrea|se lo deletreo|lo deletreo|o sea|es decir|"
        "no|perdon"
    ),
    hints=PhraseTable({"con|con una|con una sola": 1, "con dos|con doble": 2, "sin": 0}),
    marks=PhraseTable(
        {"guion": "-", "apostrofo": "'", "espacio": " ", "con dieresis": "\u0308"}
        | {"con acento|con tilde|acentuada": "\u0301"}
    ),
    accented={"eñe": "ñ"},
    not_names=word_set(
        "yo me mi mis tu te usted su nos ella lo un una pero que quien como cual cuando donde "
        "porque no si se es soy esta estoy tengo quiero en con sin por para aqui ya gracias favor "
        "perdon hola adios vale mal nada nadie ninguno agente operador operadora persona factura "
        "cancelar repita espere cita reserva nombre apellido hoy manana ayer lunes martes "
        "miercoles jueves viernes sabado buenos buenas dias tardes noches disculpe perdone diga "
        "digame mande oiga oigo escucho entiendo repite necesito quisiera quiere puedo puede "
        "prefiero recuerdo olvide estaba llamo llamaba correcto incorrecto urgencias"
    ),
    word_names=word_set(
        "maria juan rosa luz sol paz cruz blanca blanco angel pilar dolores gloria victoria "
        "esperanza mar alba clara flor flores rey reyes rios campos castillo leon santos santo "
        "domingo julio abril marco marcos franco moreno rubio bravo bueno calle guerra luna vega "
        "iglesias fuentes mesa rico salas sierra soto valle jesus cesar diana estrella nieves "
        "consuelo soledad amparo mercedes guerrero pastor ramos torres cortes salvador marta mario "
        "rocio marin cano"
    ),
    born=phrase_set("naci|nacio|nacido|nacida|nacimiento|cumpleanos"),
    birth_leads=phrase_set("yo|mi|fecha de|es|el|en|si|pues|vale|claro|no"),
    date_marks=phrase_set("barra|guion|ano|en"),
)
