"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "release_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "records",
        sa.Column("campaign", sa.String, primary_key=True),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("campaign", sa.String, primary_key=True),
        sa.Column("seq", sa.BigInteger, primary_key=True),
        sa.Column("interaction", sa.BigInteger),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_id", sa.BigInteger, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Column("notable", sa.Boolean, nullable=False),
        sa.UniqueConstraint("interaction", name="applied_once"),
    )
    op.create_index(
        "notable_entries",
        "journal",
        ["campaign", "notable", "seq"],
        sqlite_where=sa.text("notable = 1"),
        postgresql_where=sa.text("notable"),
    )
    op.create_table(
        "undo",
        sa.Column("campaign", sa.String, primary_key=True),
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("changes", sa.Text, nullable=False),
    )
    op.create_table(
        "trackers",
        sa.Column("campaign", sa.String, primary_key=True),
        sa.Column("channel", sa.BigInteger, primary_key=True),
        sa.Column("message", sa.BigInteger, nullable=False),
        sa.Column("caption", sa.Text, nullable=False),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("application", sa.BigInteger, nullable=False),
        sa.Column("left_at", sa.DateTime(timezone=True)),
    )
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
