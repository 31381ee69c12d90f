"""Names that differ only in case or separators, as `Pay_Bill` and `pay bill` do, are one intent."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sayso.formats.notes import Notes
from sayso.utterance import Utterance

# Between digits and at either end a separator may mean something: 1.1 is not 11, nor -1 1.
_SEPARATORS = re.compile(r"(?<=[^\W_])[\s_.-]+(?=[^\W\d_])|(?<=[^\W\d_])[\s_.-]+(?=\d)")


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def _key(name: str) -> str:
    return _SEPARATORS.sub("", _plain(name))


def respellings(names: Iterable[str], established: Collection[str] = ()) -> dict[str, str]:
    """For each name that is another's variant, the `established` spelling or else the commonest.

    An established name never changes, so a model that has two such intents keeps both.
    """
    counts, kept = Counter(names), frozenset(established)

    def rank(name: str) -> tuple[bool, int, bool]:
        return name not in kept, -counts[name], name != _plain(name)

    chosen: dict[str, str] = {}
    for name in sorted({**counts, **dict.fromkeys(sorted(kept))}, key=rank):
        chosen.setdefault(_key(name), name)
    return {
        name: new for name in counts if name not in kept and (new := chosen[_key(name)]) != name
    }


def names_in(row: Utterance) -> Iterator[str]:
    if isinstance(row.intent, str):
        yield row.intent
    yield from (feedback.proposed for feedback in row.feedback)


def respelled(row: Utterance, spellings: Mapping[str, str]) -> Utterance:
    if spellings.keys().isdisjoint(names_in(row)):
        return row
    intent = spellings.get(row.intent, row.intent) if isinstance(row.intent, str) else row.intent
    answers = (replace(f, proposed=spellings.get(f.proposed, f.proposed)) for f in row.feedback)
    return replace(row, intent=intent, feedback=tuple(answers))


def with_one_spelling(
    rows: Sequence[Utterance], established: Collection[str], notes: Notes
) -> tuple[Utterance, ...]:
    spellings = respellings((name for row in rows for name in names_in(row)), established)
    if not spellings:
        return tuple(rows)
    for row in rows:
        for name in sorted(spellings.keys() & names_in(row)):
            notes.add(f"read the intent `{name}` as `{spellings[name]}`", row.place)
    return tuple(respelled(row, spellings) for row in rows)
