"""Bringing the tables up to date."""

from sqlalchemy import Connection, inspect, select

from bot.store.schema import REVISION, metadata, version


class NewerError(Exception):
    """The database is at a revision that this release does not know."""


def migrate(connection: Connection) -> None:
    # The driver starts no transaction for DDL, and a migration must apply whole or not at all.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    if not inspect(connection).has_table(version.name):
        metadata.create_all(connection)
        connection.execute(version.insert().values(version_num=REVISION))
    elif connection.scalar(select(version.c.version_num)) != REVISION:
        upgrade(connection)
    # A write that changes nothing, so that a read-only file fails now and not at the first roll.
    connection.execute(version.update().values(version_num=REVISION))


def upgrade(connection: Connection) -> None:
    # Alembic takes 12 MB, which only a start that migrates has to pay.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise NewerError from error
