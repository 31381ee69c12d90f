"""Where a table's header is, and which key of a row each of its columns holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.descriptions import DESCRIPTION
from sayso.formats.draft import Draft
from sayso.formats.names import (
    DESCRIPTION_NAMES,
    INTENT_NAMES,
    OTHER_NAMES,
    TEXT_NAMES,
    find,
    may_hold_labels,
    text_names,
)
from sayso.formats.rows import HEARD_KEYS, KEYS
from sayso.formats.sheet import HEADER_WITHIN, HeaderTest, Line, Sheet


@dataclass(frozen=True)
class Layout:
    keys: list[str]
    """The row key of each column."""
    header: list[str]
    skipped: int
    """The rows down to the header."""


def header_test(draft: Draft) -> HeaderTest:
    wanted = [draft.text_column] if draft.text_column else [*TEXT_NAMES, *HEARD_KEYS]
    return lambda cells: (
        _is_worksheet(cells)
        or find(names := [cell[:200] for cell in cells], wanted) is not None
        or _only_describes(names, draft)
    )


def _only_describes(header: Sequence[str], draft: Draft) -> bool:
    """Whether this is a table of intents and their descriptions, with no text."""
    return (
        find(header, DESCRIPTION_NAMES) is not None
        and find(header, [draft.intent_column or "intent", *INTENT_NAMES]) is not None
        and find(header, [draft.text_column or "text", *TEXT_NAMES, *HEARD_KEYS]) is None
        and _position(draft.text_column) is None
    )


def _is_worksheet(header: Sequence[str]) -> bool:
    """`select` names the columns itself, so the options are meant for the files beside it."""
    return {"text", "intent", "similar_rows"} <= set(header)


def no_text_column(sheet: Sheet, draft: Draft) -> DataError:
    number, cells = max(islice(sheet.rows, 5), key=lambda line: sum(map(bool, line[1])))
    wanted = f"`{draft.text_column}`" if draft.text_column else "text, utterance or sentence"
    return DataError(
        f"no column is named {wanted}; this row has {listing(cells)}. Give --text-column and "
        "--intent-column a name each or, with no header row, a number from 1.",
        f"{sheet.place}:{number}",
    )


def listing(cells: Sequence[str]) -> str:
    return ", ".join(repr(cell[:40]) for cell in cells[:12])


def _position(option: str | None) -> int | None:
    return (
        int(option) - 1 if option and option.isdecimal() and 0 < int(option[:6]) < 20_000 else None
    )


def find_layout(sheet: Sheet, draft: Draft) -> Layout | None:
    is_header = header_test(draft)
    numbers, top = zip(*islice(sheet.rows, HEADER_WITHIN), strict=True)
    found = [n for n, cells in enumerate(top) if is_header(cells)]
    position = _position(draft.text_column)
    if position is not None:
        found = [0] if find(top[0], [*TEXT_NAMES, *INTENT_NAMES]) is not None else []
    if not found and position is None:
        return None
    # A title such as "Utterances" passes the test too, but stands alone on its row.
    start = next((n for n in found if sum(map(bool, top[n])) > 1), found[0]) if found else -1
    if start > 0:
        draft.notes.add("left out the lines above the header", sheet.place)
    header = [cell.strip() for cell in top[start]] if found else [""] * len(top[0])
    with checks.at(f"{sheet.place}:{numbers[max(start, 0)]}"):
        return Layout(column_keys(header, draft), header, start + 1)


def _column(header: list[str], option: str | None, usual: Sequence[str]) -> int | None:
    if option is None:
        return find(header, usual)
    found = find(header, [option])
    found = _position(option) if found is None else found
    if found is None or found >= len(header):
        raise DataError(f"there is no column `{option}`. The columns: {listing(header)}.")
    return found


def column_keys(header: list[str], draft: Draft) -> list[str]:
    named = (None, None) if _is_worksheet(header) else (draft.text_column, draft.intent_column)
    if _only_describes(header, draft):  # the options may be meant for the files beside it
        named = None, named[1] if find(header, [named[1] or ""]) is not None else None
    text = _column(header, named[0], text_names(header))
    free = [name if n != text else "" for n, name in enumerate(header)]
    intent = _column(header if named[1] else free, named[1], INTENT_NAMES)
    if intent is not None and intent == text:
        raise DataError("--text-column and --intent-column name the same column.")
    chosen = {n: key for key, n in (("text", text), ("intent", intent)) if n is not None}
    for n in chosen:
        if header[n] and header.count(header[n]) > 1:
            raise DataError(f"two columns are named `{header[n]}`. Rename one.")
    about_intents = {} if intent is None else {DESCRIPTION: DESCRIPTION_NAMES}
    for key, names in (OTHER_NAMES | about_intents).items():
        other = find([name if n not in chosen else "" for n, name in enumerate(header)], names)
        if other is not None:
            chosen[other] = key
    keys: dict[str, None] = {}
    for n, name in enumerate(header):
        key = chosen.get(n) or name or f"column_{n + 1}"
        while n not in chosen and (key in KEYS or key in keys or key in chosen.values()):
            key = f"other_{key}"
        keys[key] = None
    return list(keys)


def note_missed_labels(
    place: str, header: list[str], keys: list[str], lines: Iterable[Line], draft: Draft
) -> None:
    """A table with no intent column is usual. One with labels under another name is a slip."""
    if "intent" in keys or draft.streaming:
        return
    rows = [cells for _, cells in lines]
    likely = [
        name
        for n, (name, key) in enumerate(zip(header, keys, strict=True))
        if key not in KEYS and may_hold_labels(name, (row[n] for row in rows if n < len(row)))
    ]
    if likely:
        remark = f"no intent column among {listing(likely)}; --intent-column names one"
        draft.notes.add(remark, place)
