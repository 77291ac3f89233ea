"""Reading a database past the bot."""

from sqlalchemy import select, text

from bot.store.database import connect, database_url
from bot.store.schema import metadata


async def sql(url, statement, **parameters):
    engine = connect(database_url(url))
    async with engine.begin() as connection:
        result = await connection.execute(text(statement), parameters)
        rows = [*map(tuple, result)] if result.returns_rows else None
    await engine.dispose()
    return rows


async def everything(url):
    """Each table's rows, in order."""
    engine = connect(database_url(url))
    async with engine.connect() as connection:
        found = {
            name: sorted(map(tuple, await connection.execute(select(table))), key=repr)
            for name, table in metadata.tables.items()
        }
    await engine.dispose()
    return found
