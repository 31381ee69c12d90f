"""Conversations under way, and what callers said of slots."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "dialogues",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_dialogues_time", "dialogues", ["time"])
    op.create_table(
        "slot_answers",
        sa.Column("turn", _Serial, nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("feedback", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["turn"], ["turns.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn", "step"),
    )
