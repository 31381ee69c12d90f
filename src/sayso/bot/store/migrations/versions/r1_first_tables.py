"""The first tables."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_COUNTERS = "revision evidence learnt requested caution erasures swept surveyed surveyed_at queued"


def upgrade() -> None:
    op.create_table(
        "clusters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("phrases", sa.JSON(), nullable=False),
        sa.Column("nearest_intent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "erased",
        sa.Column("id", _Serial, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "files",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest", "part"),
    )
    op.create_table(
        "renames",
        sa.Column("old", sa.Text(), nullable=False),
        sa.Column("freed", sa.Double(), nullable=False),
        sa.Column("new", sa.Text(), nullable=True),
        sa.Column("merged", sa.Double(), nullable=True),
        sa.Column("examples", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("old", "freed"),
    )
    op.create_table(
        "tallies",
        sa.Column("period", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("count", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("period", "version", "name"),
    )
    op.create_index(op.f("ix_tallies_version"), "tallies", ["version"], unique=False)
    op.create_table(
        "turns",
        sa.Column("seq", _Serial, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("dialogue", sa.Text(), nullable=True),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("context", sa.JSON(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=True),
        sa.Column("intent", sa.Text(), nullable=True),
        sa.Column("decision", sa.Text(), nullable=True),
        sa.Column("parse", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("seq"),
        sa.UniqueConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_turns_dialogue"), "turns", ["dialogue"], unique=False)
    op.create_index(op.f("ix_turns_time"), "turns", ["time"], unique=False)
    op.create_table(
        "versions",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("replaced", sa.Integer(), nullable=True),
        sa.Column("watched", sa.Boolean(), nullable=False),
        sa.Column("through", sa.BigInteger(), nullable=False),
        sa.Column("named", sa.Double(), nullable=False),
        sa.Column("sources", sa.Text(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("report", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_table(
        "answers",
        sa.Column("turn", _Serial, nullable=False),
        sa.Column("proposed", sa.Text(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("probability", sa.Double(), nullable=True),
        sa.Column("next", sa.Text(), nullable=True),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.Column("time", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["turn"], ["turns.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn", "proposed"),
    )
    op.create_table(
        "changes",
        sa.Column("turn", _Serial, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("before", sa.Text(), nullable=True),
        sa.Column("after", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["turn"], ["turns.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn", "version"),
    )
    op.create_index(op.f("ix_changes_version"), "changes", ["version"], unique=False)
    op.create_table(
        "labels",
        sa.Column("turn", _Serial, nullable=False),
        sa.Column("intent", sa.Text(), nullable=True),
        sa.Column("slots", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("labeller", sa.Text(), nullable=True),
        sa.Column("audit", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=True),
        sa.Column("agrees", sa.Boolean(), nullable=True),
        sa.Column("time", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["turn"], ["turns.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn"),
    )
    op.create_index(op.f("ix_labels_intent"), "labels", ["intent"], unique=False)
    op.create_table(
        "members",
        sa.Column("turn", _Serial, nullable=False),
        sa.Column("cluster", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["cluster"], ["clusters.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["turn"], ["turns.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn"),
    )
    op.create_index(op.f("ix_members_cluster"), "members", ["cluster"], unique=False)
    op.create_table(
        "queue",
        sa.Column("turn", _Serial, nullable=False),
        sa.Column("rank", sa.Double(), nullable=False),
        sa.Column("audit", sa.Boolean(), nullable=False),
        sa.Column("suggestions", sa.JSON(), nullable=False),
        sa.Column("weight", sa.Integer(), nullable=False),
        sa.Column("skipped", sa.Boolean(), nullable=False),
        sa.Column("claimant", sa.Text(), nullable=True),
        sa.Column("claimed_until", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["turn"], ["turns.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn"),
    )
    op.create_table(
        "recordings",
        sa.Column("turn", _Serial, nullable=False),
        sa.Column("audio", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["turn"], ["turns.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn"),
    )
    start = dict.fromkeys(_COUNTERS.split(), 0) | {"key": secrets.randbits(63)}
    counters = sa.table("counters", sa.column("name"), sa.column("value", sa.BigInteger))
    op.bulk_insert(counters, [{"name": name, "value": value} for name, value in start.items()])
