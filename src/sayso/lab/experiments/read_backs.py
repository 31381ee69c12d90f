"""What read-backs teach the slot tagger, beside true labels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from sayso.utterance import Slot, SlotFeedback, Utterance


def read_back(
    truth: Utterance, found: Sequence[Slot], corrections: int, wrong: float, random: Random
) -> Iterator[SlotFeedback]:
    """A simulated caller says yes only if all is right, and after a no gives one value again."""
    wanted = [Slot(slot.name, _said(slot, truth)) for slot in truth.slots or () if not slot.negated]
    held = [replace(slot, confidence=None) for slot in found if not slot.negated]
    for left in range(corrections, -1, -1):
        heard = [Slot(slot.name, _said(slot, truth)) for slot in held]
        missing = [slot for slot in wanted if slot not in heard]
        is_right = not missing and len(heard) == len(wanted)
        agrees = is_right != (random.random() < wrong)
        yield SlotFeedback(tuple(held), "yes" if agrees else "no")
        if agrees or not (missing and left):
            return
        given = random.choice(missing)
        if random.random() < wrong:
            given = replace(given, value=_other_words(truth.text, random))
        yield SlotFeedback((given,), "given")
        held = [slot for slot in held if slot.name != given.name] + [given]


def _said(slot: Slot, row: Utterance) -> str:
    return str(slot.value) if slot.start is None else row.text[slot.start : slot.end]


def _other_words(text: str, random: Random) -> str:
    """The worst of wrong corrections: words that are in the turn, so that they can be learnt."""
    words = text.split() or [text]
    first = random.randrange(len(words))
    return " ".join(words[first : first + random.randint(1, 3)])
