"""The few numbers by which replicas and workers keep in step."""

from dataclasses import dataclass

from sqlalchemy import Connection, select, update

from sayso.bot.store.tables import counters


@dataclass(frozen=True)
class Counters:
    key: int
    """Drawn at random with the store, to make pseudonyms."""
    revision: int
    """Rises whenever replicas must look again at the live version or the intents' names."""
    evidence: int
    """Rises with each answer and label."""
    learnt: int
    """`evidence` when the last retraining began, less any answers that it left for the next."""
    requested: int
    """Above 0 while a retraining is wanted, whatever the evidence."""
    caution: int
    """A `versions.Caution`."""
    erasures: int
    swept: int
    """`erasures` when models and logs were last cleared of erased turns."""
    surveyed: int
    """The newest turn when the queue was last chosen."""
    surveyed_at: int
    queued: int
    """A low queue is chosen anew once fewer rows than this are waiting in it."""


def read(connection: Connection) -> Counters:
    return Counters(**{name: value for name, value in connection.execute(select(counters))})  # noqa: C416


def put(connection: Connection, **values: int) -> None:
    for name, value in sorted(values.items()):
        connection.execute(update(counters).where(counters.c.name == name).values(value=value))


def lock(connection: Connection) -> None:
    """Wait for other transactions that erase, or change versions, names or the queue."""
    add(connection, "revision", 0)


def add(connection: Connection, name: str, amount: int = 1) -> None:
    """Other transactions that add to the same counter wait for this one to end."""
    more = counters.c.value + amount
    connection.execute(update(counters).where(counters.c.name == name).values(value=more))
