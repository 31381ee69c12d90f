"""JSON objects of every kind: Sayso's rows and concepts, MASSIVE, SLURP and whole datasets."""

from collections.abc import Iterator
from typing import Any

from sayso.errors import DataError
from sayso.formats import asr, checks, markup, snips
from sayso.formats.descriptions import DESCRIPTION, PRIORITY, is_description
from sayso.formats.draft import Draft
from sayso.formats.language import language_code
from sayso.formats.names import INTENT_NAMES, find, text_names
from sayso.formats.recognisers import reader_of
from sayso.formats.recognisers.fields import OutputReader
from sayso.formats.rows import HEARD_KEYS, to_concept, to_utterance
from sayso.utterance import Utterance


def from_json(value: Any, place: str, draft: Draft) -> Iterator[Utterance]:
    """The rows that one top-level JSON value holds."""
    if not isinstance(value, list):
        yield from _from_object(value, place, draft)
        return
    for number, item in enumerate(value, 1):
        yield from _from_object(item, f"{place}, item {number}", draft)


def _from_object(row: Any, place: str, draft: Draft) -> Iterator[Utterance]:
    if not isinstance(row, dict):
        yield to_utterance(row, place)
    elif (label := _described_key(row, draft)) is not None:
        draft.describe(row[label], row.get(DESCRIPTION, ""), place, row.get(PRIORITY))
    elif draft.text_column is None and ("text" in row or "nbest" in row):
        yield to_utterance(_renamed(row, "intent", draft.intent_column), place)
    elif row.keys() == {"concept"}:
        draft.concepts.append(to_concept(row["concept"], place))
    elif row.keys() == {"language"}:
        draft.declare(row["language"], place)
    elif "intents" in row and "entities" in row:
        yield from snips.read_dataset(row, place, draft)
    elif "rasa_nlu_data" in row:
        raise DataError(
            "this is Rasa's old JSON. Run `rasa data convert nlu -f yaml` on it.", place
        )
    elif "annot_utt" in row or "sentence_annotation" in row:
        yield from _massive(row, place, draft)
    elif draft.text_column is None and (reader := _output_reader(row)):
        yield from _recognised(_renamed(row, "intent", draft.intent_column), reader, place, draft)
    else:
        yield to_utterance(_with_usual_names(row, place, draft), place)


def _described_key(row: dict[str, Any], draft: Draft) -> str | None:
    """The key of the intent that the row describes, if it has no text under any name."""
    if not is_description(row):
        return None
    keys = [key for key in row if row[key]]
    if find(keys, [draft.text_column or "text", *text_names(keys)]) is not None or reader_of(row):
        return None
    label = find(keys, [draft.intent_column or "intent", *INTENT_NAMES])
    return None if label is None else keys[label]


def _output_reader(row: dict[str, Any]) -> OutputReader | None:
    """None unless the row is a recogniser's output, with no text of its own under another name."""
    if row.get("asr") is not None or (reader := reader_of(row)) is None:
        return None
    names = [k for k, value in row.items() if isinstance(value, str) and k not in reader.text_keys]
    return reader if find(names, text_names([*names, "asr"])) is None else None


def _recognised(
    output: dict[str, Any], reader: OutputReader, place: str, draft: Draft
) -> Iterator[Utterance]:
    with checks.at(place):
        segment = asr.final_segment(output, reader)
    earlier, draft.last_segment = draft.last_segment, segment or draft.last_segment
    if segment is None:
        draft.notes.add("left out a recogniser's message that holds no final result", place)
    elif earlier and segment.repeats(earlier):
        draft.notes.add("left out a recogniser's formatted copy of the turn before", place)
    else:
        yield to_utterance(asr.with_segment(output, reader, segment), place)


def _renamed(row: dict[str, Any], key: str, source: str | None) -> dict[str, Any]:
    """The row with `source` as its `key`. What stood under `key` is kept beside it."""
    if source is None or source == key:
        return row
    names = {source: key, key: f"other_{key}"}
    return {names.get(name, name): value for name, value in row.items()}


def _with_usual_names(row: dict[str, Any], place: str, draft: Draft) -> dict[str, Any]:
    keys = list(row)
    text = find(keys, [draft.text_column] if draft.text_column else text_names(keys))
    intent = find(keys, [draft.intent_column] if draft.intent_column else INTENT_NAMES)
    if text is None and (draft.text_column or row.keys().isdisjoint(HEARD_KEYS)):
        found = ", ".join(repr(key[:40]) for key in keys[:12]) or "none"
        raise DataError(
            f"the row has no `{draft.text_column or 'text'}`. Its keys: {found}. "
            "Name the one that holds the words with --text-column.",
            place,
        )
    row = row if text is None else _renamed(row, "text", keys[text])
    return row if intent is None else _renamed(row, "intent", keys[intent])


def _massive(row: dict[str, Any], place: str, draft: Draft) -> Iterator[Utterance]:
    """A row of MASSIVE, or of SLURP, from which MASSIVE was translated."""
    locale = row.get("locale")
    if isinstance(locale, str):
        if draft.language and language_code(locale) != draft.language:
            draft.notes.add(f"left out a row in a language other than {draft.language}", place)
            return
        draft.declare(locale, place)
    if row.get("partition") in ("dev", "test"):
        draft.notes.add(
            "read a row of the dev or test partition like any other; "
            "split on `partition` before measuring",
            place,
        )
    with checks.at(place):
        found = _massive_row(row, place, draft)
    yield to_utterance(found, place)


def _massive_row(row: dict[str, Any], place: str, draft: Draft) -> dict[str, Any]:
    slurp = "annot_utt" not in row
    plain, marked = ("sentence", "sentence_annotation") if slurp else ("utt", "annot_utt")
    found = {key: value for key, value in row.items() if key not in (plain, marked)}
    found |= markup.join(markup.massive_pieces(checks.text(row[marked], marked)))
    if slurp and "scenario" in row and "action" in row:
        found["intent"] = f"{row['scenario']}_{row['action']}"
    if "slurp_id" in found:
        found["id"] = found.pop("slurp_id")
    text = checks.text(row.get(plain, found["text"]), plain)
    if text.lower().split() != found["text"].lower().split():
        draft.notes.add(f"`{plain}` and `{marked}` have different words; took the latter", place)
    return found
