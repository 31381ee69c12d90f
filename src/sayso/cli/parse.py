"""`sayso parse`."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.cli.files import DictionaryFile, LanguageModelFile, RecogniserFolder
from sayso.cli.options import AsJson, TextColumn
from sayso.errors import OptionError
from sayso.parse import Parse, Request
from sayso.utterance import Slot, Utterance, as_given

if TYPE_CHECKING:
    from sayso.bulk import Work
    from sayso.model import Model

Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")
]


def parse(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A file that train wrote.")],
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="What was said.")] = None,
    file: Annotated[
        str | None, typer.Option(metavar="ROWS", help="Parse each row; - is standard input.")
    ] = None,
    audio: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A recording of what was said.")
    ] = None,
    state: Annotated[
        str | None, typer.Option(metavar="S", help="The dialogue state, for rows that have none.")
    ] = None,
    time: Annotated[
        str | None,
        typer.Option(metavar="ISO", help="When it was said, for rows that have no time."),
    ] = None,
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="INTENT", help="Give no intent but this. Can be repeated."),
    ] = None,
    offer: Annotated[
        list[str] | None,
        typer.Option(metavar="SLOT=VALUE", help="A value for this caller. Can be repeated."),
    ] = None,
    as_json: AsJson = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show what is behind the intent and each slot.")
    ] = False,
    encoder: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Where the model's encoder is now.")
    ] = None,
    scheduler: Scheduler = None,
    recogniser: RecogniserFolder = None,
    language_model: LanguageModelFile = None,
    dictionary: DictionaryFile = None,
    text_column: TextColumn = None,
) -> None:
    """Say what a text or a recording means, or each row of a file."""
    speech = recogniser, language_model, dictionary
    if [text, file, audio].count(None) != 2:
        raise OptionError("give either a text or --file or --audio.")
    if text is not None and any(speech):
        raise OptionError("the recogniser's options are for --audio or --file. Leave them out.")
    if scheduler is not None and file is None:
        raise OptionError("--scheduler is for the rows of a file. Give --file, or leave it out.")
    from sayso.formats import moment, optional_name, stream, to_utterance, with_context
    from sayso.model import load

    said_at = moment(time, "--time")
    loaded = load(model, encoder=encoder)
    rows: Iterable[Utterance]
    if file is not None:
        rows = _heard(stream(file, text_column, None, loaded.language), loaded.language, speech)
    elif audio is not None:
        rows = _heard([Utterance("", audio=str(audio))], loaded.language, speech)
    else:
        rows = [to_utterance(text or "")]
    if state := optional_name(state, "state"):
        rows = (row if row.state else replace(row, state=state) for row in rows)
    if said_at:
        rows = (row if row.time else replace(row, time=said_at) for row in rows)
    if allow or offer:
        given = with_context(Utterance(""), allow or None, _offered(offer or ()))
        rows = (_with_context_of(given, row) for row in rows)
    answer = partial(_answer, as_json=as_json, explain=explain, echo=text is None)
    if file is None:
        sys.stdout.write(answer(loaded, list(rows)))
    else:
        _print_as_they_come(loaded, rows, answer, explain, scheduler)


def _offered(options: Sequence[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for option in options:
        slot, _, value = option.partition("=")
        if not (slot and value):
            raise OptionError(f"--offer {option!r} cannot be used. Write it as SLOT=VALUE.")
        values.setdefault(slot, []).append(value)
    return values


def _with_context_of(given: Utterance, row: Utterance) -> Utterance:
    """A row's own comes first."""
    allowed = given.allowed_intents if row.allowed_intents is None else row.allowed_intents
    values = row.caller_values or given.caller_values
    return replace(row, allowed_intents=allowed, caller_values=values)


def _heard(
    rows: Iterable[Utterance], language: str, speech: tuple[Path | None, ...]
) -> Iterator[Utterance]:
    """With words for the rows that have only audio. The first of them loads the recogniser."""
    from sayso.speech import Recogniser, hear_rows, is_unheard

    @cache
    def recogniser() -> Recogniser:
        from sayso.speech import Sphinx

        return Sphinx(*speech, language=language)

    for row in rows:
        yield hear_rows([row], recogniser())[0] if is_unheard(row) else row


def _print_as_they_come(
    model: Model, rows: Iterable[Utterance], answer: Work, explain: bool, scheduler: str | None
) -> None:
    from sayso.bulk import ThreadedSource, answers, choose_runner
    from sayso.cluster import on_cluster

    with on_cluster(scheduler):
        runner = choose_runner(model, answer, locks=explain)
        with closing(answers(ThreadedSource(rows), runner)) as batches:
            for _, lines in batches:
                print(lines, end="", flush=True)


def _answer(
    model: Model, rows: Sequence[Utterance], *, as_json: bool, explain: bool, echo: bool
) -> str:
    from sayso.model import parse_to_row

    if explain:
        return "".join(_explained(model, row, as_json, echo) for row in rows)
    parses = model.parse_many(rows)
    if as_json:
        pairs = zip(rows, parses, strict=True)
        return "".join(
            json.dumps(_echoed(row) | parse_to_row(parse)) + "\n" for row, parse in pairs
        )
    # A line shows no ranking, and building one would take most of the time.
    columns = parses.intents, parses.confidences.tolist(), parses.decisions, [()] * len(rows)
    brief = list(map(Parse, *columns, parses.slots or [()] * len(rows), strict=True))
    for position in parses.extras:
        brief[position] = parses[position]
    return "".join(_line(answer, row, echo) for answer, row in zip(brief, rows, strict=True))


def _explained(model: Model, row: Utterance, as_json: bool, echo: bool) -> str:
    from sayso.model import parse_to_row

    found = model.explain(row)
    if as_json:
        fields = _echoed(row) | parse_to_row(found.parse, explain=True)
        return json.dumps(fields | {"explanation": found.to_json()}) + "\n"
    return _line(found.parse, row, echo) + "".join(f"  {line}\n" for line in found.lines())


def _echoed(row: Utterance) -> dict[str, Any]:
    """What the JSON repeats of a row: its id, and the words heard in its recording."""
    keys = {} if row.id is None else {"id": as_given(row.id)}
    return keys if row.audio is None or row.asr_confidence is None else keys | {"text": row.text}


def _line(answer: Parse, row: Utterance, echo: bool) -> str:
    return f"{describe(answer)}  <- {row.text!r}\n" if echo else f"{describe(answer)}\n"


def describe(answer: Parse) -> str:
    """A parse in one line, for people."""
    notes = [f"also {_request(request)}" for request in answer.also]
    notes += [f"declined {intent}" for intent in answer.declined]
    notes += [f"act {answer.act}"] if answer.act else []
    return "; ".join([_request(answer), *notes])


def _request(answer: Parse | Request) -> str:
    line = f"{answer.intent} ({answer.decision}, {answer.confidence:.0%})"
    if answer.intent is None:
        line = f"reject ({answer.confidence:.0%})"
    return line + "".join(f" {_slot(slot)}" for slot in answer.slots)


def _slot(slot: Slot) -> str:
    value = json.dumps(slot.value, ensure_ascii=False)
    note = f" ({', '.join(slot.assumed).replace('_', ' ')} assumed)" if slot.assumed else ""
    note += " (as said)" * slot.as_said
    return f"{slot.name}{'!=' if slot.negated else '='}{value}{note}"
