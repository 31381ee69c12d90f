from sayso.lang.people import PeopleWords
from sayso.lang.phrases import PhraseTable, phrase_set, word_set

TABLE = PeopleWords(
    cues=phrase_set(
        "name is|name s|names|surname is|surname s|surname|last name|first name|family name|"
        "name is spelled|name is spelt|name of|under the name|i m called|i am called"
    ),
    weak_cues=phrase_set("this is|under|call me"),
    titles=phrase_set("mr|mrs|ms|mx|mister|missus|dr|prof"),
    leads=phrase_set(
        "my|the|his|her|full|first|last|family|name|i m|i am|it s|it is|that s|that is|is|"
        "it would be|that would be|it ll be|yes|yeah|yep|no|sure|ok|okay|oh|so|well|hi|hello|"
        "sorry|actually|er|erm|put it|book it|for|miss|doctor|professor|of course|and|i go by|"
        "son|daughter|wife|husband|mother|father"
    ),
    tails=phrase_set("speaking|here|calling|is my name|is the name|bye"),
    links=phrase_set(
        "last name|last name is|surname|surname is|and my last name is|and my surname is|"
        "and the last name is|my last name is|family name|middle name"
    ),
    spelled=phrase_set(
        "that s|that is|it s|it is|which is|spelled|spelt|spelling|you spell it|i ll spell it|"
        "let me spell it|let me spell that|i spell it|written|so|as in|no|sorry|er|erm"
    ),
    hints=PhraseTable(
        {"with a|with an|with one|with": 1, "with two|with double|with a double": 2}
        | {"with no|without|without a|without an|without the|no": 0}
    ),
    marks=PhraseTable({"hyphen|dash": "-", "apostrophe": "'", "space|new word|next word": " "}),
    not_names=word_set(
        "i me my mine you your we us our it its this that these those they them his her she the "
        "an and or but so if because not no nope yes yeah yep ok okay is am are was were be been "
        "have has had does did don doesn didn isn can cannot could would should what who why how "
        "when where which to of on in at for from with about as by up out here there now again "
        "please thanks thank sorry pardon hello hi hey bye goodbye wrong incorrect misspelled "
        "spelled spelt missing different changed still also just too very none nothing nobody "
        "unknown dunno whatever huh nah er erm agent operator representative receptionist human "
        "supervisor billing refund cancel reschedule repeat appointment booking reservation "
        "speaking calling name surname today tomorrow yesterday tonight monday tuesday wednesday "
        "thursday friday saturday sunday already incorrectly correctly anonymous louder slower"
    ),
    word_names=word_set(
        "will may mark bill jack rose grace hope faith joy summer frank guy rich nick rob sue pat "
        "chase hunter page carry harry drew grant miles max ray dawn angel autumn amber art bob "
        "chuck dean don jean joe john lily matt mike penny robin sam tom victor wade april june "
        "brown white black green gray grey young king hill wood woods cook bell long short little "
        "price west north day lane stone fox wolf bird fish park parks hall ward banks rice best "
        "case cross field fields ford hunt love moon snow strong street waters wells wise bush "
        "church marsh mills rivers cash hand small sharp swift power powers knight bishop lord "
        "prince butler law lake day frost berry lamb bright rush ball bond booth key sun song kim"
    ),
    born=phrase_set("born|birth|birthday|birthdate|dob|d o b"),
    birth_leads=phrase_set("my|i|was|is|s|it|that|date of|the|on|in|yes|yeah|sure|ok|okay|so|no"),
    date_marks=phrase_set("slash|dash|stroke|dot|in|in the year|the year"),
)
