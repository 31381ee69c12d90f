"""Finding out what each file or folder is, and handing it to its reader."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import get_args

from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.formats import delimited, files, jsontext, recordings, workbooks
from sayso.formats.archives import ZIP, unzipped
from sayso.formats.dialogflow import Export, read_export
from sayso.formats.draft import Draft
from sayso.formats.files import STDIN, PathLike
from sayso.formats.folders import FolderSplit, left_out, walk
from sayso.formats.language import option_code
from sayso.formats.layout import header_test
from sayso.formats.names import INTENT_NAMES, find
from sayso.formats.objects import from_json
from sayso.formats.rows import to_utterance
from sayso.formats.sheet import HEADER_WITHIN
from sayso.formats.table import read_sheets
from sayso.options import checks_options
from sayso.utterance import Utterance

_JSON_LINES = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv")
_YAML = (".yml", ".yaml")
_DATA = (*_JSON_LINES, *_TABLES, *_YAML, ".json", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".zip")
_NOT_DATA = re.compile(r"readme|licen[cs]e|notice|changelog|requirements", re.IGNORECASE)
_JSON_START = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*(\{|"|\]\s*$|$))""")
_LABEL = "__label__"


@checks_options
def read(
    *paths: PathLike,
    text_column: str | None = None,
    intent_column: str | None = None,
    language: str | None = None,
    split: FolderSplit = "train",
    intents: Collection[str] | None = (),
) -> Corpus:
    """Read files and folders of any known format into one corpus.

    `language` chooses among the languages of an export that has several. `split` chooses among
    the files of a folder: those for training, those for testing, or all. Labels that differ only
    in case or separators take their spelling in `intents`, or else their commonest; with None
    they stay as they are written.
    """
    if split not in get_args(FolderSplit.__value__):
        raise OptionError(f"split must be train, test or all, but it is {split!r:.40}.")
    code = option_code(language)
    return read_with(Draft(text_column, intent_column, code, split=split, intents=intents), paths)


def read_with(draft: Draft, paths: Sequence[PathLike]) -> Corpus:
    """As `read`, for a caller that also wants what `draft` learns of the files."""
    if not paths:
        raise OptionError("give at least one file or folder to read.")
    rows: list[Utterance] = []
    for path in _distinct(paths, draft):
        before = len(rows), draft.gathered
        rows += _from_path(path, draft)
        if before == (len(rows), draft.gathered):
            why = "".join(f" ({note})" for note in draft.notes.lines()[-1:])
            raise DataError(f"it is empty: there are no rows in it{why}.", files.place_of(path))
    _check_labels(rows, draft)
    corpus = draft.corpus(rows)
    draft.notes.warn()
    return corpus


def stream(
    path: PathLike,
    text_column: str | None = None,
    intent_column: str | None = None,
    language: str | None = None,
) -> Iterator[Utterance]:
    """The rows of one path, or of standard input for `-`, with no concepts or notes.

    JSON Lines, plain text and CSV or TSV files take constant memory. An empty file gives no rows.
    """
    code = option_code(language)
    draft = Draft(text_column, intent_column, code, streaming=True, split="all", intents=None)
    rows = _from_path(path, draft)
    for row in rows:
        if draft.marked:
            yield from draft.corpus([row, *rows])  # Its slots await the export's value lists.
        else:
            yield row


def _distinct(paths: Iterable[PathLike], draft: Draft) -> Iterator[PathLike]:
    seen = set()
    for path in paths:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise OptionError(f"a path must name a file or folder, but one is {path!r:.60}.")
        if os.path.realpath(path) in seen:
            draft.notes.add("named twice, and read once", os.fspath(path))
        else:
            seen.add(os.path.realpath(path))
            yield path


def _check_labels(rows: list[Utterance], draft: Draft) -> None:
    """Say so when JSON rows have their labels under another key."""
    if not rows or any(row.labelled for row in rows):
        return
    keys = list(rows[0].extra)
    likely = find(keys, ["other_intent", *INTENT_NAMES])
    if likely is not None and draft.intent_column:
        raise OptionError(f"--intent-column: no row has a label under `{draft.intent_column}`.")
    if likely is not None:
        draft.notes.add(f"no row has an `intent`; --intent-column {keys[likely]} would read labels")


def _suffix(path: PathLike) -> str:
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def _from_path(path: PathLike, draft: Draft) -> Iterator[Utterance]:
    if path != STDIN and os.path.isdir(path):  # noqa: PTH112 (it never raises)
        return _from_folder(Path(path), draft)
    return _from_file(path, draft, alone=True)


def _from_file(path: PathLike, draft: Draft, alone: bool) -> Iterator[Utterance]:
    folder = recordings.folder_of(path)
    return (recordings.resolved(row, folder) for row in _from_bytes(path, draft, alone))


def _from_bytes(path: PathLike, draft: Draft, alone: bool) -> Iterator[Utterance]:
    place, suffix = files.place_of(path), _suffix(path)
    with files.opened(path) as source:
        if source.peek(4).startswith((ZIP, workbooks.OLD_WORKBOOK)):
            yield from _from_archive(files.read_all(source, place), place, draft)
        elif suffix in _TABLES and draft.streaming and Path(path).is_file():
            sheet = delimited.streamed_cells(
                partial(files.lines_of, path), place, header_test(draft)
            )
            yield from read_sheets([sheet], draft)
        elif suffix in (*_TABLES, *_YAML, ".json"):
            text = files.decode(files.read_all(source, place), place)
            yield from _from_text(text, suffix, place, draft, alone)
        else:
            yield from _from_lines(files.lines(source, place), suffix, place, draft, path == STDIN)


def _from_text(
    text: str, suffix: str, place: str, draft: Draft, alone: bool
) -> Iterator[Utterance]:
    if not text.strip():
        return
    if suffix in _YAML:
        from sayso.formats.rasa import read_yaml

        yield from read_yaml(text, place, draft, alone)
    elif suffix == ".json":
        for value, here in jsontext.documents(text, place):
            yield from from_json(value, here, draft)
    else:
        yield from read_sheets([delimited.csv_cells(text, place, header_test(draft))], draft)


def _from_lines(
    lines: Iterator[str], suffix: str, place: str, draft: Draft, live: bool
) -> Iterator[Utterance]:
    """A file that its first lines must identify. A `live` one may wait for each answer."""
    numbered = enumerate((line.rstrip("\r\n") for line in lines), 1)
    start, first = next(((n, line) for n, line in numbered if line.strip()), (0, ""))
    if not first:
        return
    is_json = suffix in _JSON_LINES or _JSON_START.match(first)
    ahead = [] if live or is_json else list(islice(numbered, HEADER_WITHIN))
    whole = _whole_format([first, *(line for _, line in ahead)], bool(is_json), place, draft)
    rest = chain([(start, first)], ahead, numbered)
    if whole:
        text = "\n" * (start - 1) + files.join_lines((f"{line}\n" for _, line in rest), place)
        yield from _from_text(text, whole, place, draft, alone=True)
        return
    for number, line in rest:
        if not line.strip("\x1a \t\xa0"):
            continue
        here = f"{place}:{number}"
        if is_json:
            yield from from_json(jsontext.loads(line, here), here, draft)
        else:
            yield _from_line(line, here, draft)


def _whole_format(top: list[str], is_json: bool, place: str, draft: Draft) -> str | None:
    """The extension of a format that cannot be read line by line, if the lines are in one."""
    if is_json:
        return ".json" if top[0].strip() == "{" or top[0].lstrip().startswith("[") else None
    if any(re.fullmatch(r"nlu:\s*|version: *[\"'][\d.]+[\"']\s*", line) for line in top):
        return ".yml"
    if any(line.startswith("## intent:") for line in top):
        raise DataError("this is Rasa's old Markdown. Run `rasa data convert nlu` on it.", place)
    is_header = header_test(draft)

    def has_labels(names: list[str]) -> bool:
        return is_header(names) and find(names, [*INTENT_NAMES, "id"]) is not None

    named = draft.intent_column or draft.text_column
    tabbed = any("\t" in line for line in top)
    header = delimited.header_index(top, is_header if named else has_labels)
    return ".csv" if header is not None or (named and tabbed) else None


def _from_line(line: str, place: str, draft: Draft) -> Utterance:
    """Plain text, with fastText's labels if it has any."""
    if _LABEL not in line:
        if "\t" in line.strip():
            remark = "read a line with tabs as one text; for a table, give --text-column 1"
            draft.notes.add(remark, place)
        return to_utterance(line.strip(), place)
    tokens = line.split()
    labels = sorted({token.removeprefix(_LABEL) for token in tokens if token.startswith(_LABEL)})
    row = to_utterance(" ".join(t for t in tokens if not t.startswith(_LABEL)), place)
    if "" in labels:
        raise DataError(f"`{_LABEL}` has no name after it. Remove the space.", place)
    return replace(row, intent=draft.intent("+".join(labels), place)) if labels else row


def _from_archive(data: bytes, place: str, draft: Draft) -> Iterator[Utterance]:
    if data.startswith(ZIP):
        with unzipped(data, place) as archive:
            names = sorted(name for name in archive.namelist() if not re.search(r"(^|/)\._", name))
            agents = [name for name in names if PurePosixPath(name).name == "agent.json"]
            for root in (agent.removesuffix("agent.json") for agent in agents):

                def text(name: str, root: str = root) -> str:
                    return files.decode(archive.read(root + name), f"{place}/{root}{name}")

                inside = dict.fromkeys(n.removeprefix(root) for n in names if n.startswith(root))
                yield from read_export(Export(f"{place}/{root}".rstrip("/"), inside, text), draft)
        if agents:
            return
        if not any(name.startswith("xl/") or name == "content.xml" for name in names):
            cause = "this zip file is no workbook and no Dialogflow export. Unpack it first."
            raise DataError(cause, place)
    yield from read_sheets(workbooks.workbook_cells(data, place), draft)


def _from_folder(folder: Path, draft: Draft) -> Iterator[Utterance]:
    found = {path.relative_to(folder).as_posix(): path for path in walk(folder)}
    roots = tuple(n.removesuffix("agent.json") for n, p in found.items() if p.name == "agent.json")
    for root in roots:
        inside = {n.removeprefix(root): path for n, path in found.items() if n.startswith(root)}
        yield from read_export(Export(str(folder / root), inside, _reader(folder / root)), draft)
    found = {name: path for name, path in found.items() if not name.startswith(roots)}
    if "config.yml" in found and any(re.match(r"domain[./]|data/.*\.ya?ml$", n) for n in found):
        yield from _from_project(found, draft)
        return
    data = {}
    for name, path in found.items():
        if _suffix(path) in _DATA and not _NOT_DATA.match(path.name) and path.is_file():
            data[name] = path
        else:
            draft.notes.add("left out a file that is not named like data", str(path))
    yield from _from_split(data, draft)


def _from_split(data: dict[str, Path], draft: Draft) -> Iterator[Utterance]:
    reasons = left_out(data, draft.split)
    for name, path in data.items():
        if name in reasons:
            draft.notes.add(reasons[name], str(path))
        else:
            yield from _from_file(path, draft, alone=False)


def _reader(folder: Path) -> Callable[[str], str]:
    return lambda name: files.read_text(folder / name)


def _from_project(found: dict[str, Path], draft: Draft) -> Iterator[Utterance]:
    """A Rasa project, whose training data is the YAML under data/ if it has that folder."""
    from sayso.formats.rasa_config import read_config

    read_config(files.read_text(found["config.yml"]), str(found["config.yml"]), draft)
    has_data = any(name.startswith("data/") for name in found)
    data = {}
    for name, path in found.items():
        trains = name.startswith("data/") or not (has_data or name.startswith("tests/"))
        if trains and _suffix(path) in _YAML:
            data[name] = path
        elif _suffix(path) in _YAML and re.search(r"^nlu:", files.read_text(path), re.MULTILINE):
            draft.notes.add("left out NLU data that Rasa does not train on", str(path))
        elif name.startswith("data/"):
            draft.notes.add("left out a file of a Rasa project that is not YAML", str(path))
    yield from _from_split(data, draft)
