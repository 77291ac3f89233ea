"""The tables."""

from datetime import UTC, datetime
from functools import cache

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Executable,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    bindparam,
    text,
)

REVISION = "release_2"
"""The last migration. A new database is made from this file, and a test shows that the migrations lead to the same."""
FORMAT_OF_REVISION = {"release_1": 1, "release_2": 2}
"""The version of the documents in a database at each revision."""

metadata = MetaData()


class UtcTime(TypeDecorator[datetime]):
    """A time in UTC. SQLite stores no zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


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
    Column("interaction", BigInteger),
    Column("at", UtcTime, nullable=False),
    Column("last_id", BigInteger, nullable=False),
    Column("entry", Text, nullable=False),
    Column("notable", Boolean, nullable=False),
    UniqueConstraint("interaction", name="applied_once"),
    Index(
        "notable_entries",
        "campaign",
        "notable",
        "seq",
        sqlite_where=text("notable = 1"),
        postgresql_where=text("notable"),
    ),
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


# The servers that the bot has been seen in, and since when it has been out of each.
presence = Table(
    "presence",
    metadata,
    Column("server", BigInteger, primary_key=True, autoincrement=False),
    Column("application", BigInteger, nullable=False),
    Column("left_at", UtcTime),
)

# A health check writes here, since a database that can only be read is not healthy.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", UtcTime, nullable=False),
)

OF_A_CAMPAIGN = (records, journal, undo, trackers)


@cache
def put(table: Table) -> Executable:
    """Return a statement that inserts a row, or overwrites the one with its key.

    It is plain SQL that both databases read. SQLAlchemy would compile its own form afresh for each use.
    """
    names, keys = table.c.keys(), table.primary_key.columns.keys()
    updates = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    return text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {updates}"
    ).bindparams(*(bindparam(each.name, None, each.type, required=not each.nullable) for each in table.c))


@cache
def drop(table: Table) -> Executable:
    """Return a statement that deletes one row by its key."""
    return table.delete().where(*(column == bindparam(column.name) for column in table.primary_key))
