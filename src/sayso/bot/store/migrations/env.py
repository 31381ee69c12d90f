"""Alembic runs this file, inside the transaction that `upgrade` was given."""

from alembic import context

context.configure(context.config.attributes["connection"], version_table="sayso_version")
context.run_migrations()
