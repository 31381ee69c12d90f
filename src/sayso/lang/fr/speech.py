from sayso.lang.speech import SpeechForms

TABLE = SpeechForms(
    spoken_types={
        "amount": "{n} €|{n} $|{n} euros {n}",
        "date": "le {day} {month}|{weekday}|{weekday} prochain|aujourd'hui|demain",
        "time": "{hour}h{minute}|{hour}h et demie|{hour}h moins le quart|midi|minuit",
        "duration": "{n} minutes|{hour} heures|{hour} jours|{hour} semaines|un mois",
        "ordinal": "{day}e",
    },
    clitics="^(?:[cdjlmnst]|qu)'",
)
