from sayso.lang.numerals import CARDINAL, NumeralRules, Say

_HALF = r"[ap]\.?\s?m\b"
_MONTHS = "january february march april may june july august september october november december"
_HOURS = "one two three four five six seven eight nine ten eleven twelve teen ty clock"


def _say_clock(say: Say, hour: int, minute: int, has_half: bool) -> str:
    if minute:
        return f"{say(hour, CARDINAL)} {'oh ' if minute < 10 else ''}{say(minute, CARDINAL)}"
    return say(hour, CARDINAL) + ("" if has_half else " o'clock")


TABLE = NumeralRules(
    clock=rf"(?P<hour>[01]?\d|2[0-4])(?:(?::|\.?(?=\d\d\s?{_HALF}))(?P<minute>[0-5]\d)"
    rf"|(?=\s?{_HALF}))(?:\s?(?P<half>[ap]\.?\s?m)\b)?",
    say_clock=_say_clock,
    group_mark=",",
    decimal_mark=r"\.",
    ordinal_suffix="st|nd|rd|th",
    money="(?:dollar|euro)s?",
    scale="thousand|million|billion",
    signs={"$": "dollar", "£": "pound", "€": "euro", "%": "percent", "&": "and", "@": "at"},
    plural_ending="s",
    minus="minus",
    point="point",
    cents="cents",
    longest_whole_decimals=0,
    ordinal_rules="spellout-ordinal",
    year_rules="spellout-numbering-year",
    months_before_ordinals=_MONTHS.split(),
    hour_endings=_HOURS.split(),
)
