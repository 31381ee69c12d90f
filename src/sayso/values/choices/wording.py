"""Picking a value by its words, or by as many of them as tell it from the others."""

from collections import defaultdict
from collections.abc import Mapping

from sayso.corpus import Concept
from sayso.values.choices.moments import moment_of
from sayso.values.choices.turn import Picked, Picking
from sayso.values.lists import Lists
from sayso.values.spellings import folded

_WHOLE, _SURNAME, _PART = "whole", "surname", "part"


def by_wording(
    turn: Picking, slot: str, values: Mapping[str | float, tuple[str, ...]], asked: bool
) -> list[Picked]:
    """A part counts if it is all that the turn says, and a last word also after a title."""
    owners, kinds = _forms(turn, values)
    concepts = [
        Concept(kind, dict.fromkeys(forms, ()), closed=True) for kind, forms in kinds.items()
    ]
    if not concepts:
        return []
    lists, found = Lists(concepts, turn.language), []
    for kind, form, first, last, exact, _ in lists.find(turn.text, turn.tokens):
        titled = turn.word(first - 1) in turn.table.titles
        alone = (asked or titled) and turn.says_only(first, last, turn.table.nouns)
        if kind == _WHOLE or alone or (kind == _SURNAME and titled):
            found.append(Picked(slot, owners[str(form)], first - titled, last, exact))
    if asked and not found and turn.content:  # Words that must be a value may be further from one.
        first, last = turn.content[0], turn.content[-1] + 1
        words = turn.words[first:last]
        near = {owners[form] for kind in kinds for form in lists.near(kind, " ".join(words), words)}
        found += [Picked(slot, value, first, last, False) for value in near if len(near) == 1]
    return found


def _forms(
    turn: Picking, values: Mapping[str | float, tuple[str, ...]]
) -> tuple[dict[str, str | float], dict[str, list[str]]]:
    """The value of each folded form that only one value has, and those forms by their kind."""
    said = [
        (value, form)
        for value, synonyms in values.items()
        for form in (synonyms if moment_of(value) else (str(value), *synonyms))
    ]
    forms: defaultdict[str, dict[str | float, str]] = defaultdict(dict)
    phrases = folded([form for _, form in said], turn.language)
    for (value, _), phrase in zip(said, phrases, strict=False):
        words = [word for word in phrase.split() if word not in turn.table.titles]
        for word in words:
            if word not in turn.table.carriers | turn.table.articles | turn.table.nouns:
                forms[word].setdefault(value, _SURNAME if word == words[-1] else _PART)
        for whole in filter(None, (phrase, " ".join(words) * (len(words) > 1))):
            forms[whole][value] = _WHOLE
    owners, kinds = {}, defaultdict(list)
    for form, users in forms.items():
        named = {value: kind for value, kind in users.items() if kind == _WHOLE} or users
        if len(named) == 1:
            ((owners[form], kind),) = named.items()
            kinds[kind].append(form)
    return owners, kinds
