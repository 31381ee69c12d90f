"""Keeps the vectors of training rows on disk, so that retraining encodes only what is new."""

import hashlib
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path

import numpy as np

from sayso.cache import cache_folder
from sayso.compiled import Array

_CAPACITY = 300_000  # about 600 MB; the oldest entries go first

log = logging.getLogger("sayso")
_folder = ContextVar[Path | None]("folder", default=None)  # `spread` hands it on to its threads


@contextmanager
def kept_in(folder: Path) -> Iterator[None]:
    """Inside the block, vectors stay out of the shared cache: callers' words may be erased."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def cache_file() -> Path:
    return (_folder.get() or cache_folder()) / "vectors.sqlite"


def cached_vectors(
    texts: Sequence[str], encoder: str, size: int, embed: Callable[[Sequence[str]], Array]
) -> Array:
    """`embed(texts)`, computing only the vectors not yet kept. The cache holds no text."""
    keys = [
        hashlib.blake2b(f"{encoder}\0{text}".encode(errors="replace"), digest_size=16).digest()
        for text in texts
    ]
    vectors = np.empty((len(texts), size), np.float32)
    missing = dict.fromkeys(range(len(texts)))

    def look_up(store: sqlite3.Connection) -> None:
        for index, key in enumerate(keys):
            if found := store.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone():
                vectors[index] = np.frombuffer(found[0], np.float32)
                del missing[index]

    def keep(store: sqlite3.Connection) -> None:
        new = ((keys[index], vectors[index].tobytes()) for index in missing)
        store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new)
        newest = "(SELECT max(rowid) FROM vectors)"
        store.execute(f"DELETE FROM vectors WHERE rowid <= {newest} - ?", [_CAPACITY])

    usable = _with_store(look_up)
    if missing:
        vectors[list(missing)] = embed([texts[index] for index in missing])
        if usable:
            _with_store(keep)
    return vectors


def _with_store(work: Callable[[sqlite3.Connection], None]) -> bool:
    """A cache that cannot be used costs time and nothing else."""
    path = cache_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # a vector gives away much of what was said
        with closing(sqlite3.connect(path, timeout=30)) as store, store:
            store.execute("PRAGMA secure_delete = ON")
            store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)")
            store.execute("BEGIN")
            work(store)
    except (OSError, sqlite3.Error) as error:
        log.warning("%s cannot be used (%s), so vectors are not cached.", path, error)
        return False
    return True
