"""Finding and rewriting one user's data. It is rare, so it reads every row and relies on no index to be complete."""

from collections.abc import Iterable
from datetime import UTC, datetime

from sqlalchemy import bindparam, select, union

from bot.store.campaigns import Store
from bot.store.entries import dump_entry
from bot.store.schema import drop, journal, put, records, servers, trackers, undo
from bot.store.writer import Writes, in_batches
from rules.model.journal import JournalEntry

SEARCH = "searching for a user"
"""The name of the lock that lets one search for a user run at a time, since each reads the whole database."""

Texts = Iterable[tuple[str, int, str | None]]
"""Each record's kind, id and JSON, or None to delete it."""

_REWORD = journal.update().filter_by(campaign=bindparam("key"), seq=bindparam("number"))


async def campaigns_of(store: Store, user: int) -> list[str]:
    """Return the keys of all campaigns in whose records, journal or undo data the user's id appears."""
    await store.writer.store({})
    query = union(
        select(records.c.campaign).where(records.c.body.contains(str(user))),
        select(journal.c.campaign).where(journal.c.entry.contains(str(user))),
        select(undo.c.campaign).where(undo.c.changes.contains(str(user))),
    )
    async with store.engine.connect() as connection:
        return sorted(await connection.scalars(query))


async def unseat_founder(store: Store, user: int) -> None:
    """Take the user out of every server's directory, where they are listed as a campaign's first GM."""
    async with store.engine.connect() as connection:
        found = [*await connection.scalars(select(servers.c.id).where(servers.c.body.contains(str(user))))]
    for server in found:
        async with store.directories.changing(server) as directory:
            for listing in directory.campaigns.values():
                listing.founder = None if listing.founder == user else listing.founder


async def reword(store: Store, key: str, entries: Iterable[JournalEntry] = (), changed: Texts = ()) -> None:
    """Overwrite some of a campaign's entries and records, in a transaction short enough to hold nobody up."""
    writes: Writes = {object(): (_REWORD, {"key": key, "number": e.seq, "entry": dump_entry(e)}) for e in entries}
    writes |= {(key, kind, number): (put(records), _row(key, kind, number, text)) for kind, number, text in changed}
    if writes:
        await store.writer.store(writes)


async def conclude(store: Store, key: str, changed: Texts, closing: JournalEntry, last_id: int) -> None:
    """Store an erasure's last changes and its journal entry in one transaction. The campaign's lock must be held.

    The campaign's undo data is deleted, since it holds copies of what was erased.
    """
    rows = [_row(key, *each) for each in changed]
    ending = {"campaign": key, "seq": closing.seq, "at": datetime.now(UTC), "last_id": last_id, "notable": False}
    async with store.rewriting(key) as connection:
        await connection.execute(journal.insert(), ending | {"entry": dump_entry(closing)})
        await in_batches(connection, put(records), (row for row in rows if row["body"]))
        await in_batches(connection, drop(records), (row for row in rows if not row["body"]))
        await connection.execute(undo.delete().filter_by(campaign=key))
        await connection.execute(trackers.update().filter_by(campaign=key).values(caption="An earlier turn"))


def _row(key: str, kind: str, number: int, text: str | None) -> dict[str, object]:
    return {"campaign": key, "kind": kind, "id": number, "body": text}
