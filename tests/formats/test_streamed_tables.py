"""A table that is streamed gives what it gives when it is read whole."""

import gzip
import tracemalloc

import pytest

from sayso.errors import DataError
from sayso.formats import read, stream

FILLER = b"some words,a,\n" * 6000  # longer than the blocks in which a file is read
HEADER = b"text,intent,time\n"
TABLES = {
    "bom": '\ufeff"text";intent\r\n"two\r\nlines";a\r\n\r\ncafé;b\r\n'.encode(),
    "title, repeated header, footer": b"Calls\ntext,intent\nx,a\ntext,intent\ny,b\nTotal,\n",
    "old mac": b"text,intent\rx,a\ry,b\r",
    "late accent": HEADER + FILLER + "café,a,\n".encode("cp1252"),
    "two encodings": HEADER + "é,a,\n".encode() + FILLER + "é,a,\n".encode("cp1252"),
    "utf-16": "text\tintent\ncafé\ta\n".encode("utf-16"),
    "late nul": HEADER + FILLER + b"\0,a,\n",
    "late stray quote": HEADER + FILLER + b'"a" b,a,\n',
    "unquoted tabs": b'text\tintent\n"a"\tx\n"b" c\ty\n',
    "late month first": HEADER + b"x,a,01/02/2025\n" + FILLER + b"y,a,01/13/2025\n",
    "either order": HEADER + b"x,a,01/01/2025\ny,a,01/02/2025\n",
    "both orders": HEADER + b"x,a,01/13/2025\ny,a,13/01/2025\n",
    "no dates": HEADER + b"x,a,soon\n",
    "no header": b"x,a\ny,b\n",
    "swallowed rows": b'text,intent\n"a,x\nb,y\nc",z\n',
    "shifted": b"text,intent,note\nhello, I want to pay,pay\n",
    "too wide": b"text,intent\nx,a,b\n",
}


def outcome(reader, path):
    try:
        return [(row, row.place) for row in reader(path)]
    except DataError as error:
        return str(error)


@pytest.mark.parametrize("name", TABLES)
def test_the_same_rows_or_the_same_error(tmp_path, name):
    (path := tmp_path / "a.csv").write_bytes(TABLES[name])
    assert outcome(stream, path) == outcome(read, path)


def test_the_last_row_can_settle_the_dates_of_the_first(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(TABLES["late month first"])
    assert next(stream(path)).time.isoformat() == "2025-01-02T00:00:00"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_memory_does_not_grow_with_the_rows(tmp_path, encoding):
    def peak(rows):
        text = "text,time\n" + f"{'café ' * 400},2025-03-22 09:30\n" * rows
        (path := tmp_path / "a.csv.gz").write_bytes(gzip.compress(text.encode(encoding)))
        next(stream(path))  # loads the libraries
        tracemalloc.start()
        count = sum(1 for _ in stream(path))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert count == rows
        return size

    assert peak(3000) < peak(1000) + 400_000  # a tenth of the rows that are added
