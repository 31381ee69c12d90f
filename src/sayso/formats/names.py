"""The names that people give to columns and to the reject label."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Final

from sayso.formats.rows import HEARD_KEYS, KEYS
from sayso.lang import every
from sayso.lang.tables import TableWords

_TABLES = tuple(every(TableWords).values())


def words_for(field: str) -> tuple[str, ...]:
    """The words of all languages under one field of `TableWords`."""
    return _split(getattr(table, field) for table in _TABLES)


def _ranked(field: str) -> tuple[str, ...]:
    ranks = zip_longest(*(getattr(table, field) for table in _TABLES), fillvalue="")
    return _split(chain.from_iterable(ranks))


def _split(lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(lists).split()))


_TRANSCRIPT_NAMES = words_for("transcript")
TEXT_NAMES: Final = (*_ranked("text"), *_TRANSCRIPT_NAMES)
INTENT_NAMES: Final = _ranked("intent")
DESCRIPTION_NAMES: Final = words_for("description")
OTHER_NAMES: Final = {
    key: (key, *_split(table.other_keys.get(key, "") for table in _TABLES))
    for key in (*KEYS, "asr")
    if key not in ("text", "intent")
} | {"slots": ("slots", "annotutt"), "transcript": _TRANSCRIPT_NAMES}
_REJECT_NAMES = frozenset(words_for("reject"))
_CALL_LOG_WORD = re.compile(rf"\b({'|'.join(words_for('call_log'))})s?\b")
# A class may have a number, but a cell with other digits and no word is a measure or a date.
_LABEL = re.compile(r"-?\d{1,3}|(?=.*[^\W\d_]{2}|\D)[^\[{].{0,79}")
_FEW_ROWS, _MOST_DISTINCT = 20, 0.8


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def means_reject(label: str) -> bool:
    # `reject()` and `reject(food)` are dialogue acts: the caller turns an offer down.
    return fold(label) in _REJECT_NAMES and "(" not in label[1:]


def may_hold_labels(name: str, cells: Iterable[str]) -> bool:
    """Whether a column has short names that recur, and is none of a call log's usual ones."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    distinct = set(filled)
    words = " ".join(map(fold, re.split(r"[\W_]", unicodedata.normalize("NFC", name))))
    if not words.strip() or _CALL_LOG_WORD.search(words) or not filled:
        return False
    if 2 * sum(bool(_LABEL.fullmatch(cell)) for cell in distinct) <= len(distinct):
        return False
    if len(distinct) == len(filled) and all(map(str.isdecimal, distinct)):
        return False  # the rows' numbers
    return len(filled) < _FEW_ROWS or 1 < len(distinct) <= _MOST_DISTINCT * len(filled)


def text_names(names: Sequence[str]) -> Sequence[str]:
    """What the text may be called among `names`. Beside speech, a transcript is no input."""
    if find(names, HEARD_KEYS) is None:
        return TEXT_NAMES
    return [name for name in TEXT_NAMES if name not in _TRANSCRIPT_NAMES]


def find(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """Where the first of `wanted` stands among `names`, in the singular or the plural."""
    folded = [fold(name) for name in names]
    for name in wanted:
        if name in names:
            return names.index(name)
        for form in (fold(name), fold(name) + "s"):
            if fold(name) and form in folded:
                return folded.index(form)
    return None
