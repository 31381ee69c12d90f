import gzip
import os

import pytest

from sayso.errors import DataError, SaysoError
from sayso.formats import files, read


@pytest.mark.parametrize("text", ["café", "où", "Noël\nété", "l’œuf à 5 €"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_short_french_files(tmp_path, text, encoding):
    path = tmp_path / "a.txt"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert files.read_text(path) == text
    assert [row.text for row in read(path)] == text.split("\n")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_byte_order_mark(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes("Noël\r\nl’œuf à 5 €".encode(encoding))
    assert [row.text for row in read(path)] == ["Noël", "l’œuf à 5 €"]
    path.write_bytes("où".encode(encoding))  # too short to tell
    with pytest.raises(DataError, match="save it as UTF-8"):
        read(path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("offset", [*range(65533, 65538), 300_000])
def test_a_late_accent_wherever_a_block_ends(tmp_path, encoding, offset):
    before = ("oui " * 250 + "\r\n") * (offset // 1002)
    last = "a" * (offset - len(before)) + "été"
    (tmp_path / "a.txt").write_bytes(f"{before}{last}\r\n".encode(encoding))
    row = read(tmp_path / "a.txt")[-1]
    assert (row.text, row.place.rpartition(":")[2]) == (last, str(offset // 1002 + 1))


def test_mixed_encodings_are_not_garbled(tmp_path):
    (tmp_path / "a.csv").write_bytes("text\nété\n".encode() + "déjà\n".encode("cp1252"))
    with pytest.raises(DataError, match=r"a.csv:2: .*UTF-8"):
        read(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jsonl", b"", "empty"),
        ("a.csv", b" \n\n", "empty"),
        ("a.csv", b"text,intent\n", "empty"),
        ("a.yml", b"nlu:\n", "empty"),
        ("a.txt", bytes(range(256)) * 8, "not a text file"),
        ("a.csv", bytes(range(256)) * 8, "not a text file"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1", "not a text file"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * 50)[:-12], "cut short"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(DataError, match=f"{name}.*{cause}"):
        read(tmp_path / name)


def test_a_missing_file_and_an_empty_folder(tmp_path):
    with pytest.raises(DataError, match="no such file"):
        read(tmp_path / "gone.csv")
    with pytest.raises(DataError, match="empty"):
        read(tmp_path)


def test_limits_of_line_and_file(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE", 100)
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    for name, cause in [("a.txt.gz", ":2: the line is over 100"), ("a.csv.gz", "once unpacked")]:
        (tmp_path / name).write_bytes(gzip.compress(b"text\n" + b"a" * 2000))
        with pytest.raises(DataError, match=cause):
            read(tmp_path / name)


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "model"
    path.write_text("old")
    with pytest.raises(SaysoError, match="model: cannot write it: No space"):  # noqa: SIM117
        with files.replacing(path) as temporary:
            temporary.write_text("half")
            raise OSError(28, "No space left on device")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="POSIX modes and links")
def test_replacing_keeps_modes_and_links(tmp_path):
    usual, new, link = tmp_path / "usual", tmp_path / "sub" / "new", tmp_path / "link"
    usual.touch()
    with files.replacing(new) as temporary:
        temporary.chmod(0o600)
    assert new.stat().st_mode == usual.stat().st_mode
    usual.chmod(0o600)
    link.symlink_to(usual)
    with files.replacing(link) as temporary:
        temporary.write_text("x")
    assert link.is_symlink()
    assert (usual.read_text(), usual.stat().st_mode & 0o777) == ("x", 0o600)


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(SaysoError, match="a folder"), files.replacing(tmp_path):
        pass
