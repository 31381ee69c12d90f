"""The sign-in links that were used, so that no replica takes one twice."""

from sqlalchemy import Connection, delete

from sayso.bot.store.database import upsert
from sayso.bot.store.tables import tallies
from sayso.bot.store.tallies import NOT_TRAFFIC, PERIOD
from sayso.utterance import DAY


def use(connection: Connection, link: str, expires: int) -> bool:
    """Whether this is the link's first use."""
    # A day's grace, since replicas' clocks may differ on whether a link has expired.
    stale = tallies.c.period < (expires - DAY) // PERIOD
    connection.execute(delete(tallies).where(tallies.c.version == NOT_TRAFFIC, stale))
    insert = upsert(connection.dialect.name, tallies).on_conflict_do_nothing()
    row = {"period": expires // PERIOD, "version": NOT_TRAFFIC, "name": link, "count": 1}
    return connection.scalar(insert.values(row).returning(tallies.c.name)) is not None
