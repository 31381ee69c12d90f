"""Readers and writers of data files."""

from sayso.formats.cells import write_csv, write_workbook
from sayso.formats.checks import moment, optional_name, plain
from sayso.formats.descriptions import description_rows
from sayso.formats.draft import Draft
from sayso.formats.duckling import duckling_fields, is_dimension
from sayso.formats.files import opened, replacing
from sayso.formats.frames import to_corpus
from sayso.formats.jsontext import dumps
from sayso.formats.language import option_code, settle_language, stated_language
from sayso.formats.outputs import LANGUAGE_MODEL, MODEL, REPORT, OutputKind, check_output, output
from sayso.formats.reading import read, read_with, stream
from sayso.formats.rows import REJECT, to_row, to_utterance
from sayso.formats.table import cell_of
from sayso.formats.turn_context import with_context
from sayso.formats.writing import check_target, write

__all__ = [
    "LANGUAGE_MODEL",
    "MODEL",
    "REJECT",
    "REPORT",
    "Draft",
    "OutputKind",
    "cell_of",
    "check_output",
    "check_target",
    "description_rows",
    "duckling_fields",
    "dumps",
    "is_dimension",
    "moment",
    "opened",
    "option_code",
    "optional_name",
    "output",
    "plain",
    "read",
    "read_with",
    "replacing",
    "settle_language",
    "stated_language",
    "stream",
    "to_corpus",
    "to_row",
    "to_utterance",
    "with_context",
    "write",
    "write_csv",
    "write_workbook",
]
