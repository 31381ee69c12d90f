"""Models and other large files, kept in the database so that every replica has them."""

import hashlib
from collections.abc import Collection
from itertools import count
from pathlib import Path

from sqlalchemy import delete, select

from sayso.bot.store.database import Store, upsert
from sayso.bot.store.tables import files
from sayso.errors import StoreError
from sayso.formats.files import replacing

# Each part is its own transaction, short enough that no turn waits long for the database.
_PART = 1 << 18


def put(store: Store, path: Path) -> str:
    """Returns the digest by which the file is found."""
    digest = _digest(path)
    with path.open("rb") as file:
        for part, data in enumerate(iter(lambda: file.read(_PART), b"")):
            with store.writing() as connection:
                insert = upsert(connection.dialect.name, files).values(
                    digest=digest, part=part, data=data
                )
                connection.execute(insert.on_conflict_do_nothing())
    return digest


def fetch(store: Store, digest: str, folder: Path) -> Path:
    path = folder / digest
    if path.is_file() and _digest(path) == digest:
        return path
    with replacing(path) as temporary, store.reading() as connection:
        with temporary.open("wb") as file:
            for part in count():
                query = select(files.c.data).where(files.c.digest == digest, files.c.part == part)
                if (data := connection.scalar(query)) is None:
                    break
                file.write(data)
        if _digest(temporary) != digest:
            raise StoreError(f"the file {digest[:12]} in {store.name} is missing or damaged.")
    return path


def keep_only(store: Store, digests: Collection[str]) -> None:
    """Only for the holder of `Store.working`, as a file is put before anything points to it."""
    with store.reading() as connection:
        query = select(files.c.digest, files.c.part).where(files.c.digest.not_in(digests))
        unused = connection.execute(query).all()
    for digest, part in unused:
        with store.writing() as connection:
            connection.execute(delete(files).where(files.c.digest == digest, files.c.part == part))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
