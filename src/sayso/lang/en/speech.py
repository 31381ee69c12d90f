from sayso.lang.speech import SpeechForms

TABLE = SpeechForms(
    spoken_types={
        "amount": "${n}|£{n}|€{n}|{n} dollars and {n} cents",
        "date": "{month} {day}th|the {day}th of {month}|{weekday}|next {weekday}|today|tomorrow",
        "time": "{hour}:{minute}|{hour} a m|{hour} p m|half past {hour}|quarter to {hour}|noon",
        "duration": "{n} minutes|{hour} hours|{hour} days|{hour} weeks|half an hour|a month",
        "ordinal": "{day}th",
    },
    clitics="'(?:s|d|m|ll|re|ve)$|.*n't$",
    contracted_endings={"nt": "n't"},
    sphinx_model="en-us",
)
