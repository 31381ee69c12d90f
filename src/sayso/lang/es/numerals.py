from sayso.lang.numerals import NumeralRules, Say


def _say_clock(say: Say, hour: int, minute: int, has_half: bool) -> str:
    hours = say(hour, "spellout-cardinal-feminine")
    return f"{hours} y {say(minute, 'spellout-numbering')}" if minute else f"{hours} en punto"


TABLE = NumeralRules(
    clock=r"(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d)",
    say_clock=_say_clock,
    # Spain writes 1.500,25 and Mexico 1,500.25, so three digits after either mark are thousands.
    group_mark=r"[.,\ \u00a0\u202f]",
    decimal_mark=r"[.,](?=\d\d?\b)",
    ordinal_suffix=r"\.?[ºª]",
    money="(?:euro|peso)s?",
    scale="(?!)",
    signs={"$": "peso", "£": "libra", "€": "euro", "%": "por ciento", "&": "y", "@": "arroba"},
    plural_ending="s",
    minus="menos",
    point="coma",
    cents="céntimos",
    longest_whole_decimals=2,
    ordinal_rules="spellout-ordinal-masculine",
    ordinal_rules_by_ending={"ª": "spellout-ordinal-feminine"},
    first_format=3,
)
