"""The tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Executable,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects.sqlite import insert

REVISION = "initial"
"""The last migration. A new database is made from this file, and a test shows that the migrations lead to the same."""

metadata = MetaData()

version = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))

records = Table(
    "records",
    metadata,
    Column("campaign", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("body", Text, nullable=False),
)

# The primary key doubles as the check on a campaign's sequence: a process with a stale copy cannot write.
journal = Table(
    "journal",
    metadata,
    Column("campaign", String, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("interaction", BigInteger, unique=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("last_id", BigInteger, nullable=False),
    Column("entry", Text, nullable=False),
    Column("notable", Boolean, nullable=False),
    Index("notable_entries", "campaign", "notable", "seq", sqlite_where=text("notable = 1")),
)

# A ring of slots for each campaign, so that undo data stays bounded while the journal grows.
undo = Table(
    "undo",
    metadata,
    Column("campaign", String, primary_key=True),
    Column("slot", Integer, primary_key=True),
    Column("seq", BigInteger, nullable=False),
    Column("changes", Text, nullable=False),
)

trackers = Table(
    "trackers",
    metadata,
    Column("campaign", String, primary_key=True),
    Column("channel", BigInteger, primary_key=True),
    Column("message", BigInteger, nullable=False),
    Column("caption", Text, nullable=False),
)


servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)


def put(table: Table) -> Executable:
    return insert(table).prefix_with("OR REPLACE")


PUT_SERVER = put(servers)
