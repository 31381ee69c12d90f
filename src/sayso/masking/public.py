"""The numbers that are part of a bot's own vocabulary, such as that of a "1099" form."""

from collections import defaultdict
from collections.abc import Iterable

from sayso.masking.digits import has_number, read_runs
from sayso.masking.masks import mask_numbers, overlaps
from sayso.masking.numbers import SECRET_DIGITS, NumberContext, TextNumbers
from sayso.masking.vocabulary import cues_in
from sayso.utterance import Utterance

_WORDINGS = 3
_LONGEST_COMMON = 5  # digits


def listed_numbers(texts: Iterable[str], language: str) -> set[str]:
    """Those in what a bot's author wrote: values, synonyms, rules and names of intents."""
    runs = (run for text in texts for run in read_runs(text, language)[0])
    found = {digits for run in runs for digits in (run.digits, *(g.digits for g in run.groups))}
    return {digits for digits in found if len(digits) >= SECRET_DIGITS}


def common_numbers(rows: Iterable[Utterance], language: str) -> set[str]:
    """Short numbers that carry an intent: several wordings of it have them, from several calls.

    One that is ever a slot's value, or announced as a code, is somebody's own.
    """
    wordings: defaultdict[tuple[str, str], dict[str, object]] = defaultdict(dict)
    personal = set()
    for row in rows:
        if not (isinstance(row.intent, str) and has_number(row.text, language)):
            continue
        numbers = TextNumbers(row.text, language, NumberContext())
        for at in numbers.hidden:
            run, slots = numbers.runs[at], row.slots or ()
            spans = [(slot.start or 0, slot.end or 0) for slot in slots]
            valued = overlaps(run.span, spans) or any(run.digits in str(s.value) for s in slots)
            if valued or numbers.is_announced(at) or cues_in(row.state or "").secret:
                personal.add(run.digits)
            elif SECRET_DIGITS <= len(run.digits) <= _LONGEST_COMMON and len(numbers.hidden) == 1:
                wording = mask_numbers(row.text, [run.span]).casefold()
                wordings[run.digits, row.intent][wording] = row.dialogue or wording
    common = {key[0] for key, calls in wordings.items() if len(set(calls.values())) >= _WORDINGS}
    return common - personal
