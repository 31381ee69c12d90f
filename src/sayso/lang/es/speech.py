from sayso.lang.speech import SpeechForms

TABLE = SpeechForms(
    spoken_types={
        "amount": "{n} €|{n} pesos|{n} dólares|{n} euros con {n}",
        "date": "el {day} de {month}|el {weekday}|el {weekday} que viene|hoy|mañana|pasado mañana",
        "time": "las {hour} y {minute}|las {hour} y media|las {hour} menos cuarto|mediodía",
        "duration": "{n} minutos|{hour} horas|{hour} días|{hour} semanas|un mes",
        "ordinal": "{day}º",
    },
)
