from sayso.lang.phrases import word_set
from sayso.lang.read_back import ReadBackWords

TABLE = ReadBackWords(
    day="{weekday} {day} de {month}",
    day_of_year="{day} de {month} de {year}",
    ordinals={"other": "{}.º"},
    clock="'las' H:mm",
    full_hour="'las' H",
    named_times={"00:00": "medianoche"}
    | {f"01:{minute:02}": f"la 1:{minute:02}" for minute in range(60)},
    day_and_time="{} a {}",
    between="entre {} y {}",
    since="desde {}",
    until="hasta {}",
    yes="sí",
    no="no",
    signs={"@": "arroba", ".": "punto", "-": "guion", "_": "guion bajo", "+": "más"},
    type_names={
        "date": "fecha dia",
        "time": "hora horario",
        "datetime": "fecha dia hora horario",
        "period": "fecha fechas dia dias periodo",
        "number": "numero cantidad",
        "amount": "importe monto cantidad",
        "name": "nombre apellido apellidos",
        "birth_date": "nacimiento",
        "phone": "telefono movil celular",
        "email": "email correo direccion",
    },
    question_words=word_set(
        "que cual cuales quien cuando donde como cuanto cuanta cuantos cuantas el la los las un "
        "una y a al de del en por para con es son seria esta yo me le lo se usted su sus mi quiere "
        "desea prefiere viene vendria va puedo puede tiene dice favor no si bien mal"
    ),
    objections=word_set("error equivocado equivocada equivoque incorrecto cambiar cambie"),
    conditions=word_set("salvo excepto siempre solo no antes despues"),
    thanks=word_set("gracias"),
    hints={
        "yes_no": ("sí", "no", "correcto"),
        "date": ("hoy", "mañana", "pasado mañana", "la semana que viene"),
        "time": ("en punto", "y media", "y cuarto", "menos cuarto", "de la tarde"),
        "digits": ("cero", "doble"),
        "email": ("arroba", "punto", "guion"),
    },
)
