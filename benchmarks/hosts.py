"""Programs to measure: `python hosts.py bot|orm`, each on a disk that takes 5 ms to flush."""

import asyncio
import sqlite3
import sys
import time
from functools import partial

FLUSH = 0.005


class SlowDisk(sqlite3.Connection):
    def commit(self):
        if self.in_transaction:
            time.sleep(FLUSH)
        super().commit()


async def orm_bot():
    """The card-only bot, with one ORM transaction for each command."""
    import card_bot
    from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
    from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

    class Base(DeclarativeBase):
        pass

    class Act(Base):
        __tablename__ = "acts"
        id: Mapped[int] = mapped_column(primary_key=True)
        text: Mapped[str]

    engine = create_async_engine("sqlite+aiosqlite:///orm.db", pool_size=1, max_overflow=0)
    async with engine.begin() as connection:
        await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        await connection.run_sync(Base.metadata.create_all)
    sessions = async_sessionmaker(engine)

    async def store(interaction):
        async with sessions.begin() as session:
            session.add(Act(id=interaction.id, text=str(interaction.data)))

    await card_bot.serve(store)


if __name__ == "__main__":
    sqlite3.connect = partial(sqlite3.connect, factory=SlowDisk)
    if sys.argv.pop() == "orm":
        asyncio.run(orm_bot())
    else:
        from bot.cli import main

        sys.argv.append("run")
        main()
