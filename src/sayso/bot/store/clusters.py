"""Groups of like turns that no intent covers."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select

from sayso.bot.store import turns
from sayso.bot.store.tables import clusters, labels, members
from sayso.bot.store.tables import turns as turn_table
from sayso.errors import MissingError

_OPEN = ~exists().where(labels.c.turn == members.c.turn, labels.c.intent.is_not(None))
_SMALLEST = 3
MOST_SHOWN = 200


class StoredCluster(NamedTuple):
    id: int
    phrases: list[str]
    nearest_intent: str | None
    size: int


def clear(connection: Connection) -> None:
    connection.execute(delete(clusters))


def add(
    connection: Connection, seqs: Sequence[int], phrases: Sequence[str], nearest: str | None
) -> None:
    query = insert(clusters).values(phrases=list(phrases), nearest_intent=nearest)
    number = connection.scalar(query.returning(clusters.c.id))
    ranks = {seq: rank for rank, seq in enumerate(seqs)}
    if present := turns.at(connection, seqs):
        rows = [{"turn": t.seq, "cluster": number, "place": ranks[t.seq]} for t in present]
        connection.execute(insert(members), rows)


def listed(connection: Connection) -> list[StoredCluster]:
    """Largest first, counting only the turns that still have no intent."""
    query = select(members.c.cluster, func.count()).where(_OPEN).group_by(members.c.cluster)
    sizes = {number: size for number, size in connection.execute(query) if size >= _SMALLEST}
    found = connection.execute(select(clusters).where(clusters.c.id.in_(sizes)))
    return sorted(
        (StoredCluster(row.id, row.phrases, row.nearest_intent, sizes[row.id]) for row in found),
        key=lambda cluster: -cluster.size,
    )


def turns_of(connection: Connection, number: int, most: int) -> Sequence[turns.Stored]:
    """The most typical first."""
    if not connection.scalar(select(clusters.c.id).where(clusters.c.id == number)):
        raise MissingError("there is no such cluster. The turns may have been grouped anew.")
    query = select(turn_table).join(members).where(members.c.cluster == number, _OPEN)
    return connection.execute(query.order_by(members.c.place).limit(most)).all()
