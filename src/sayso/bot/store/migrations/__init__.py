"""Brings a database to this release's tables. Files in `versions` never change once released."""

import logging
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from sayso.errors import ConflictError

REVISION = "2"


def is_current(connection: Connection, name: str) -> bool:
    """Alembic is slow to import, so it is called only when there is work for it."""
    if not inspect(connection).has_table("sayso_version"):
        return False
    found = connection.scalar(text("SELECT version_num FROM sayso_version"))
    if found and int(found) > int(REVISION):
        raise ConflictError(
            f"the store {name} has format {found}, and this release reads up to {REVISION}. "
            "Upgrade Sayso."
        )
    return found == REVISION


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    logging.getLogger("alembic").setLevel(logging.WARNING)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, REVISION)
