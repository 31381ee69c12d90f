"""Moves a bot from its SQLite store into another, such as PostgreSQL."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection, Table, delete, func, insert, select

from sayso.bot.store import tables
from sayso.bot.store.database import Store
from sayso.errors import ConflictError, StoreError
from sayso.progress import track

_AT_ONCE = 200


def move(file: Path, target: Store) -> None:
    """The file goes only once `target` holds all of it, since erasure would not reach it again."""
    source = Store(file)
    try:
        with source.alone() as old:
            with target.writing() as new:
                _fill(old, new, source, target)
            # This zeroes the rows on disk, and leaves nothing to a program that opens it late.
            for table in reversed(tables.metadata.sorted_tables):
                old.execute(delete(table))
    finally:
        source.close()
    for suffix in "", "-wal", "-shm", ".lock":
        Path(f"{file}{suffix}").unlink(missing_ok=True)


def _fill(old: Connection, new: Connection, source: Store, target: Store) -> None:
    every = tables.metadata.sorted_tables
    if any(new.execute(select(t).limit(1)).first() for t in (tables.turns, tables.versions)):
        if _differing(old, new, every):
            raise ConflictError(
                f"{target.name} already holds a bot. Give an empty database. If it is this bot, "
                f"moved earlier, delete {source.name}*, which erasure does not reach."
            )
        return  # an earlier move was stopped just before its end
    new.execute(delete(tables.counters))
    for table in track(every, "Copying", len(every)):
        for rows in old.execute(select(table)).mappings().partitions(_AT_ONCE):
            new.execute(insert(table), list(map(dict, rows)))
        if not target.file:
            _number_on(old, new, table)
    if names := _differing(old, new, track(every, "Checking", len(every))):
        raise StoreError(
            f"{target.name} changed the {' and '.join(names)} as it took them. Nothing was moved."
        )


def _differing(old: Connection, new: Connection, compared: Iterable[Table]) -> list[str]:
    return [table.name for table in compared if _checksum(old, table) != _checksum(new, table)]


def _checksum(connection: Connection, table: Table) -> int:
    """A sum over the rows, since two databases do not sort text alike."""
    rows = connection.execute(select(table).execution_options(yield_per=_AT_ONCE))
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)


def _number_on(old: Connection, new: Connection, table: Table) -> None:
    """PostgreSQL does not notice rows that came with their numbers."""
    if (column := table.autoincrement_column) is None:
        return
    last = old.scalar(select(func.max(column))) or 0
    if table is tables.turns:  # versions may point past turns that were erased
        last = max(last, old.scalar(select(func.max(tables.versions.c.through))) or 0)
    new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), last + 1)))
