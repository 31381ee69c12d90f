from sayso.lang.numerals import NumeralRules, Say


def _say_clock(say: Say, hour: int, minute: int, has_half: bool) -> str:
    hours, minutes = (say(number, "spellout-cardinal-feminine") for number in (hour, minute))
    return f"{hours} heure{'s' * (hour > 1)} {minutes if minute else ''}".strip()


TABLE = NumeralRules(
    clock=r"(?P<hour>[01]?\d|2[0-4])(?:\s?h(?:eures?)?\s?(?=[0-5]\d\b)|:(?=\d)|\s?h(?:eures?)?)"
    r"(?P<minute>[0-5]\d)?",
    say_clock=_say_clock,
    group_mark=r"[\ \u00a0\u202f]",
    decimal_mark=r"(?:,|\.(?=\d\d?\b))",
    ordinal_suffix="ers?|[eè]?re|i?[eè]me|e",
    money="(?:dollar|euro)s?",
    scale="million|billion",
    signs={"$": "dollar", "£": "livre", "€": "euro", "%": "pour cent", "&": "et", "@": "arobase"},
    plural_ending="s",
    minus="moins",
    point="virgule",
    cents="centimes",
    longest_whole_decimals=3,
    ordinal_rules="spellout-ordinal-masculine",
    ordinal_rules_by_ending={"re": "spellout-ordinal-feminine"},
)
