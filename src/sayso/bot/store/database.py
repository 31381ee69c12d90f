"""The database: SQLite or PostgreSQL. All that differs between the two is here."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Table, create_engine, event, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite

from sayso.errors import ConflictError, OptionError, StoreError
from sayso.threads import chunks

_PATIENCE = 10  # seconds
_MIGRATING, _WORKING = 0x5A7501, 0x5A7502  # PostgreSQL names its locks by number
_MOST_PARAMETERS = 2000
# The lock's session idles for as long as training takes. Probes keep it open through firewalls,
# and end it if its machine is gone. PostgreSQL has `idle_session_timeout` from version 14.
_KEEP_SESSION = (
    "SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES "
    "('idle_session_timeout', '0'), ('tcp_keepalives_idle', '60')) AS chosen (name, wanted) "
    "USING (name)"
)


class _Holder(threading.local):
    session: Connection | None = None
    """The connection through which this thread holds PostgreSQL's training lock."""


class Store:
    """Connects and migrates on first use, so a bot can start while its database is down."""

    def __init__(self, address: str | Path) -> None:
        url = _url(address)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        self.name = str(self.file or url.render_as_string(hide_password=True).partition("?")[0])
        options: dict[str, Any] = {"connect_args": {"timeout": _PATIENCE}}
        if not self.file:
            waits = {"connect_timeout": 3, "tcp_user_timeout": 1000 * _PATIENCE}
            options = {"connect_args": waits, "pool_pre_ping": True}
        try:
            self._engine = create_engine(
                url,
                hide_parameters=True,  # or an error would put callers' words in the log
                json_serializer=lambda value: orjson.dumps(value).decode(),
                json_deserializer=orjson.loads,
                pool_timeout=_PATIENCE,
                **options,
            )
        except ImportError:
            raise StoreError("PostgreSQL needs an extra: pip install 'sayso[postgres]'") from None
        if self.file:
            event.listen(self._engine, "connect", _tune_sqlite)
        # SQLite has one writer, and waits for it by sleeping; threads queue more fairly here.
        self._writer: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()
        self._migrating = threading.Lock()
        self._migrated = False
        self._holder = _Holder()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connected() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on disk when the block ends."""
        # The training lock's holder writes through the lock's session, so it can write only for
        # as long as it has the lock.
        session = self._holder.session
        if session and session.invalidated:
            raise StoreError(f"the training lock on {self.name} was lost with its connection.")
        with self._connected(session) as connection, self._writer:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.commit()
            finally:
                connection.rollback()

    @contextmanager
    def working(self, patience: float = 0) -> Iterator[bool]:
        """Try for the lock that lets one process of all replicas train. It dies with its holder."""
        if self.file:
            lock = FileLock(f"{self.file}.lock")
            try:
                held = lock.acquire(patience)
            except Timeout:
                yield False
                return
            with held:
                yield True
            return
        with self._connected() as connection:
            deadline = time.monotonic() + patience
            while not connection.scalar(select(func.pg_try_advisory_lock(_WORKING))):
                connection.commit()
                if time.monotonic() > deadline:
                    yield False
                    return
                time.sleep(0.05)
            try:
                connection.exec_driver_sql(_KEEP_SESSION)
                connection.commit()
                self._holder.session = connection
                yield True
            finally:
                self._holder.session = None
                connection.rollback()
                with suppress(exc.DBAPIError):  # a session that has ended holds no lock
                    connection.scalar(select(func.pg_advisory_unlock(_WORKING)))

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """As `writing`, on a SQLite file that nothing else has open, or can open until `close`."""
        with self._connected() as connection:
            connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
            connection.exec_driver_sql("PRAGMA busy_timeout = 1000")
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            except exc.OperationalError as error:
                if "locked" not in str(error.orig):
                    raise
                raise ConflictError(
                    f"another program has {self.name} open. Stop `sayso serve`, and try again."
                ) from None
            yield connection
            connection.commit()

    def is_busy(self) -> bool:
        with self.working() as free:
            return not free

    def wipe_deleted(self) -> bool:
        """Empty SQLite's log, which holds old copies of rows. False if a reader is in the way."""
        if not self.file:
            return True
        with self._connected() as connection, self._writer:
            connection.exec_driver_sql("PRAGMA busy_timeout = 200")  # writers wait meanwhile
            busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * _PATIENCE}")
            return not busy

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connected(self, session: Connection | None = None) -> Iterator[Connection]:
        try:
            with nullcontext(session) if session else self._engine.connect() as connection:
                if not self._migrated:
                    self._migrate(connection)
                yield connection
        except (exc.DBAPIError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
            raise StoreError(f"the store {self.name} cannot be used: {cause}.") from None

    def _migrate(self, connection: Connection) -> None:
        from sayso.bot.store.migrations import is_current, upgrade

        with self._migrating:
            if not self._migrated and not is_current(connection, self.name):
                if self.file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    connection.scalar(select(func.pg_advisory_xact_lock(_MIGRATING)))
                upgrade(connection)
            connection.commit()
            self._migrated = True


def _url(address: str | Path) -> URL:
    if isinstance(address, Path):
        return URL.create("sqlite", database=str(address))
    if not address.startswith(("postgresql://", "postgres://")):
        raise OptionError("the store's URL must look like postgresql://user:password@host/name.")
    try:
        return make_url(address).set(drivername="postgresql+psycopg")
    except exc.ArgumentError, ValueError:
        raise OptionError("the store's URL cannot be read. Check its host and port.") from None


def _tune_sqlite(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # `writing` begins its own transactions
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def upsert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can be told what to do on a conflict."""
    return (sqlite if dialect == "sqlite" else postgresql).insert(table)


def few_at_a_time[Item](items: Sequence[Item]) -> list[Sequence[Item]]:
    """Parts that fit in one `IN (...)`."""
    return chunks(items, _MOST_PARAMETERS)
