from sayso.lang.phrases import word_set
from sayso.lang.read_back import ReadBackWords

TABLE = ReadBackWords(
    day="{weekday} {day} {month}",
    day_of_year="{day} {month} {year}",
    ordinals={"one": "{}er", "other": "{}e"},
    ranked_days=("one",),
    clock="H 'h' mm",
    full_hour="H 'heures'",
    named_times={"00:00": "minuit", "01:00": "une heure", "12:00": "midi"},
    day_and_time="{} à {}",
    between="entre {} et {}",
    since="dès {}",
    until="jusqu'à {}",
    yes="oui",
    no="non",
    signs={"@": "arobase", ".": "point", "-": "tiret", "_": "tiret bas", "+": "plus"},
    type_names={
        "date": "date jour",
        "time": "heure horaire",
        "datetime": "date jour heure horaire",
        "period": "date dates jour jours periode",
        "number": "nombre",
        "amount": "montant somme",
        "name": "nom prenom orthographe",
        "birth_date": "naissance",
        "phone": "telephone portable",
        "email": "email mail courriel adresse",
    },
    question_words=word_set(
        "quel quelle quels quelles qui que qu quoi quand ou comment combien le la les l un une "
        "et a au aux de du des d en pour par avec sur est ce c sont sera serez etes il t je j me "
        "m nous vous votre vos mon ma voulez souhaitez preferez convient conviendrait dois puis "
        "pouvez avez s plait non ne n pas oui bien bon bonne"
    ),
    objections=word_set("faux erreur trompe trompee plutot changer changez modifier modifiez"),
    conditions=word_set("si sauf condition seulement pas avant apres tot tard"),
    thanks=word_set("merci remercie"),
    hints={
        "yes_no": ("oui", "non", "c'est ça"),
        "date": ("aujourd'hui", "demain", "après-demain", "la semaine prochaine"),
        "time": ("heures", "et demie", "et quart", "moins le quart", "midi"),
        "digits": ("zéro", "double"),
        "email": ("arobase", "point", "tiret"),
    },
)
