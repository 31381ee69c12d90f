from sayso.lang.phrases import word_set
from sayso.lang.read_back import ReadBackWords

TABLE = ReadBackWords(
    day="{weekday}, {month} {day}",
    day_of_year="{month} {day}, {year}",
    ordinals={"one": "{}st", "two": "{}nd", "few": "{}rd", "other": "{}th"},
    ranked_days=("one", "two", "few", "other"),
    clock="h:mm a",
    full_hour="h a",
    named_times={"00:00": "midnight", "12:00": "noon"},
    day_and_time="{} at {}",
    between="between {} and {}",
    since="from {}",
    until="until {}",
    yes="yes",
    no="no",
    signs={"@": "at", ".": "dot", "-": "dash", "_": "underscore", "+": "plus"},
    type_names={
        "date": "date day",
        "time": "time hour",
        "datetime": "date day time",
        "period": "date dates day days time",
        "number": "number",
        "amount": "amount sum",
        "name": "name surname spelling",
        "birth_date": "birth birthday",
        "phone": "phone telephone",
        "email": "email mail address",
    },
    question_words=word_set(
        "what which who whom when where how many much a an the and or at on in for of to from "
        "with by under about is are s be it that this there do does did would will shall should "
        "can could may have has i me my we us you your like want need suit suits prefer please "
        "tell say give put make get no not yes right wrong change"
    ),
    objections=word_set("wrong incorrect mistake instead change meant undo"),
    conditions=word_set(
        "if unless provided providing assuming except only not t yet earlier later"
    ),
    thanks=word_set("thanks thank cheers"),
    hints={
        "yes_no": ("yes", "no", "that's right"),
        "date": ("today", "tomorrow", "next week"),
        "time": ("o'clock", "half past", "quarter past", "quarter to", "a.m.", "p.m.", "noon"),
        "digits": ("zero", "oh", "double", "triple"),
        "email": ("at", "dot", "dot com", "underscore"),
    },
)
