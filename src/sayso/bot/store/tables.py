"""The tables. A change here needs a migration. Times are seconds since 1970."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

# SQLite numbers rows by itself only in a column of this very type.
_Serial = BigInteger().with_variant(Integer, "sqlite")


def _turn() -> Column[int]:
    return Column("turn", _Serial, ForeignKey("turns.seq", ondelete="CASCADE"), primary_key=True)


turns = Table(
    "turns",
    metadata,
    Column("seq", _Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("dialogue", Text, index=True),
    Column("time", Double, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("context", JSON, nullable=False),  # the row's other observed fields
    Column("version", Integer),  # this and the next three are null for imported traffic
    Column("intent", Text),
    Column("decision", Text),
    Column("parse", JSON(none_as_null=True)),
    sqlite_autoincrement=True,  # versions point into the sequence, so a number is never reused
)
answers = Table(
    "answers",
    metadata,
    _turn(),
    Column("proposed", Text, primary_key=True),
    Column("answer", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("probability", Double),
    Column("next", Text),  # the intent that was named after a no
    Column("counted", Boolean, nullable=False),  # it is in the tallies
    Column("time", Double, nullable=False),
)
slot_answers = Table(
    "slot_answers",
    metadata,
    _turn(),
    Column("step", Integer, primary_key=True),  # the number of the later turn that said this
    Column("feedback", JSON, nullable=False),  # as in a row's `slot_feedback`
)
dialogues = Table(
    "dialogues",  # conversations under way
    metadata,
    Column("id", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("time", Double, nullable=False, index=True),
    Column("sealed", LargeBinary, nullable=False),
)
labels = Table(
    "labels",
    metadata,
    _turn(),
    Column("intent", Text, index=True),
    Column("slots", JSON(none_as_null=True)),
    Column("labeller", Text),
    Column("audit", Boolean, nullable=False),
    Column("version", Integer),  # of an audit: the version that it checked,
    Column("agrees", Boolean),  # and whether that was right
    Column("time", Double, nullable=False),
)
recordings = Table("recordings", metadata, _turn(), Column("audio", LargeBinary, nullable=False))
queue = Table(
    "queue",
    metadata,
    _turn(),
    Column("rank", Double, nullable=False),
    Column("audit", Boolean, nullable=False),
    Column("suggestions", JSON, nullable=False),
    Column("weight", Integer, nullable=False),
    Column("skipped", Boolean, nullable=False),
    Column("claimant", Text),
    Column("claimed_until", Double, nullable=False),
)
clusters = Table(
    "clusters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("phrases", JSON, nullable=False),
    Column("nearest_intent", Text),
    sqlite_autoincrement=True,
)
members = Table(
    "members",
    metadata,
    _turn(),
    Column("cluster", ForeignKey("clusters.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("place", Integer, nullable=False),  # the most typical turn is first
)
versions = Table(
    "versions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("time", Double, nullable=False),
    Column("status", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("replaced", Integer),  # the version that was live when this one was promoted
    Column("watched", Boolean, nullable=False),
    Column("through", BigInteger, nullable=False),  # it learnt from no unlabelled turn after this
    Column("named", Double, nullable=False),  # the moment whose intents' names its model has
    Column("sources", Text, nullable=False),  # a digest of the bot's files
    Column("files", JSON, nullable=False),  # each file's digest, by name
    Column("report", JSON, nullable=False),
)
changes = Table(
    "changes",
    metadata,
    _turn(),
    Column("version", Integer, primary_key=True, index=True),
    Column("before", Text),
    Column("after", Text),
)
files = Table(
    "files",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
renames = Table(
    "renames",
    metadata,
    Column("old", Text, primary_key=True),
    Column("freed", Double, primary_key=True),  # when the old name became free again, or 0
    Column("new", Text),
    Column("merged", Double),  # when, if the new name was already in use
    Column("examples", JSON(none_as_null=True)),  # digests of those that had the freed name
)
tallies = Table(
    "tallies",
    metadata,
    Column("period", Integer, primary_key=True),
    Column("version", Integer, primary_key=True, index=True),
    Column("name", Text, primary_key=True),
    Column("count", BigInteger, nullable=False),
)
counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
)
erased = Table(
    "erased",  # texts that models may still hold
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("text", Text, nullable=False),
    sqlite_autoincrement=True,
)
