from sayso.lang.tables import TableWords

TABLE = TableWords(
    text=(
        "text",
        "utterance",
        "sentence",
        "utt query",
        "trainingphrase userutterance usersays example",
        "question message verbatim",
    ),
    intent=("intent", "intentname labeltext labelname label", "category categories", "class"),
    transcript="transcript transcription",
    description="description intentdescription",
    other_keys={"dialogue": "dialog dialogueid conversationid callid"},
    call_log="agent operator caller date day month year time duration wait channel lang language "
    "locale country city region site status phone telephone split speaker",
    reject="reject null none oos outofscope nlufallback nonodesdetected",
    total="total grandtotal",
    value="value",
    name="name",
    synonyms=r"synonym alias variant (other|alternat\w+)name",
    errors="#REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL! #SPILL! #CALC! #ERROR! #FIELD! #BLOCKED! "
    "#CONNECT! #BUSY! #UNKNOWN! #PYTHON! #GETTING_DATA",
)
