from sayso.lang.descriptions import DescriptionRules

_CALLER = r"(?:(?:the|an?) )?(?:caller|user|customer|client|patient|member|guest|person|someone)s?"
_OPENING = rf"^(?:(?:this intent is |use this |used? )?(?:for )?(?:when|if) )?(?:{_CALLER}|they)"
_ASKS = "(?:is|are) asking|asks?|wants? to know|would like to know|wonders?"

TABLE = DescriptionRules(
    first_person={
        rf"{_OPENING}(?: who)?": "I",
        rf"^I (?:{_ASKS})(?: about| for| to| whether| if)?": "",
        r"^I (?:says?|reports?|complains?)(?: that)?": "",
        r"^I (?:is|are)": "I am",
        r"^I has": "I have",
        r"^I does": "I do",
        r"^I (want|need|think)s": r"I \1",
        rf"{_CALLER}['’]s|their|his or her|his": "my",
        "they are": "I am",
        "they": "I",
    }
)
