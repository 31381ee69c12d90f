"""Copies one store into another, as from SQLite to PostgreSQL."""

from sqlalchemy import Connection, Table, delete, func, insert, select

from sayso.bot.store import tables
from sayso.bot.store.database import Store
from sayso.errors import ConflictError
from sayso.progress import track

_AT_ONCE = 200


def copy(source: Store, target: Store) -> None:
    """All or nothing. Nothing can be written to `source` meanwhile."""
    with source.writing() as old, target.writing() as new:
        if any(new.execute(select(t).limit(1)).first() for t in (tables.turns, tables.versions)):
            raise ConflictError(f"{target.name} already holds a bot. Give an empty database.")
        new.execute(delete(tables.counters))
        every = tables.metadata.sorted_tables
        for table in track(every, "Copying", len(every)):
            for rows in old.execute(select(table)).mappings().partitions(_AT_ONCE):
                new.execute(insert(table), list(map(dict, rows)))
            if not target.file:
                _number_on(old, new, table)


def _number_on(old: Connection, new: Connection, table: Table) -> None:
    """PostgreSQL does not notice rows that came with their numbers."""
    if (column := table.autoincrement_column) is None:
        return
    last = old.scalar(select(func.max(column))) or 0
    if table is tables.turns:  # versions may point past turns that were erased
        last = max(last, old.scalar(select(func.max(tables.versions.c.through))) or 0)
    new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), last + 1)))
