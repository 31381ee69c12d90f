"""Picking a value by its words, or by as many of them as tell it from the others."""

from collections import defaultdict

from sayso.corpus import Concept
from sayso.lang import base_language
from sayso.values.choices.turn import Offer, Offered, Picked, Picking
from sayso.values.lists import Lists
from sayso.values.spellings import folded, known_words

_WHOLE, _SURNAME, _PART = "whole", "surname", "part"


def by_wording(turn: Picking, offer: Offer) -> list[Picked]:
    """A part counts if the turn says nothing else. So does a last word that can only be a name."""
    owners, kinds = _forms(turn, offer)
    concepts = [
        Concept(kind, dict.fromkeys(forms, ()), closed=True) for kind, forms in kinds.items()
    ]
    if not concepts:
        return []
    lists, found = Lists(concepts, turn.language), []
    matches = lists.find(turn.text, turn.tokens)
    alone = turn.says_only({at for match in matches for at in range(match.first, match.last)})
    for kind, form, first, last, exact, _ in matches:
        titled = turn.word(first - 1) in turn.table.titles
        if (
            kind == _WHOLE
            or (alone and (offer.asked or titled))
            or (kind == _SURNAME and (titled or (exact and _is_name(str(form), turn.language))))
        ):
            found.append(Picked(offer.slot, owners[str(form)], first - titled, last, exact))
    # Words that must be a value may be further from one.
    if offer.asked and not found and turn.content:
        first, last = turn.content[0], turn.content[-1] + 1
        words = turn.words[first:last]
        near = {owners[form] for kind in kinds for form in lists.near(kind, " ".join(words), words)}
        found += [Picked(offer.slot, one, first, last, False) for one in near if len(near) == 1]
    return found


def _is_name(word: str, language: str) -> bool:
    known = known_words(base_language(language))
    return known is not None and word.isalpha() and word not in known


def _forms(turn: Picking, offer: Offer) -> tuple[dict[str, Offered], dict[str, list[str]]]:
    """The value of each folded form that only one value has, and those forms by their kind."""
    said = [
        (value, form)
        for value, synonyms in offer.values.items()
        for form in (synonyms if value in offer.moments else (str(value), *synonyms))
    ]
    forms: defaultdict[str, dict[Offered, str]] = defaultdict(dict)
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
