"""Zip files, which both workbooks and Dialogflow exports are."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from sayso.errors import DataError
from sayso.formats.files import check_size

MAX_MEMBERS: Final = 100_000
ZIP: Final = b"PK\x03\x04"


@contextmanager
def unzipped(data: bytes, place: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise DataError(f"it holds over {MAX_MEMBERS:,} files, which is the limit.", place)
            check_size(sum(member.file_size for member in members), place)
            # Reading in blocks proves the declared sizes, before anything trusts them.
            if damaged := archive.testzip():
                raise zipfile.BadZipFile(f"{damaged} fails its checksum")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise DataError(f"the zip file is damaged or encrypted ({error}).", place) from None
