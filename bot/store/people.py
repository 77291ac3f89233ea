"""Finding and rewriting one user's data. It is rare, so it reads every row and relies on no index to be complete."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select, union

from bot.store.campaigns import Store, Stored
from bot.store.entries import ENTRY, dump_entry
from bot.store.schema import drop, journal, put, records, servers, trackers, undo
from bot.store.writer import in_batches
from rules.model.journal import Entry

_REWORD = journal.update().filter_by(campaign=bindparam("key"), seq=bindparam("number"))


class Found(NamedTuple):
    records: dict[tuple[str, int], str]
    entries: list[tuple[datetime, Entry]]


async def campaigns_of(store: Store, user: int) -> list[str]:
    """All that mention them, once what is waiting has been written."""
    await store.writer.store({})
    query = union(
        select(records.c.campaign).where(records.c.body.contains(str(user))),
        select(journal.c.campaign).where(journal.c.entry.contains(str(user))),
        select(undo.c.campaign).where(undo.c.changes.contains(str(user))),
    )
    async with store.engine.connect() as connection:
        return sorted(await connection.scalars(query))


async def unseat_founder(store: Store, user: int) -> None:
    async with store.engine.connect() as connection:
        found = [*await connection.scalars(select(servers.c.id).where(servers.c.body.contains(str(user))))]
    for server in found:
        async with store.directories.changing(server) as directory:
            for listing in directory.campaigns.values():
                listing.founder = None if listing.founder == user else listing.founder


async def rows_of(store: Store, key: str, traces: re.Pattern[str], kinds: Iterable[str] = ()) -> Found:
    """Those that match, with every record of those kinds."""
    found, wanted = Found({}, []), {*kinds}
    stored = select(records.c.kind, records.c.id, records.c.body).filter_by(campaign=key).order_by(records.c.id)
    entries = select(journal.c.at, journal.c.entry).filter_by(campaign=key).order_by(journal.c.seq)
    async with store.engine.connect() as connection:
        async for batch in (await connection.stream(stored)).partitions(500):
            found.records.update(
                ((kind, id_), body) for kind, id_, body in batch if kind in wanted or traces.search(body)
            )
        async for rows in (await connection.stream(entries)).partitions(200):
            found.entries.extend((at, ENTRY.validate_json(text)) for at, text in rows if traces.search(text))
    return found


async def rewrite(
    store: Store,
    stored: Stored,
    changed: dict[tuple[str, int], str | None],
    entries: list[Entry],
    closing: Entry,
    last_id: int,
) -> None:
    """In one transaction, with the campaign's lock held. Its undo data goes, since that holds copies of everything."""
    key = stored.key
    rows = [{"campaign": key, "kind": kind, "id": number, "body": text} for (kind, number), text in changed.items()]
    ending = {"campaign": key, "seq": closing.seq, "at": datetime.now(UTC), "last_id": last_id, "notable": False}
    async with store.rewriting(key) as connection:
        await connection.execute(journal.insert(), ending | {"entry": dump_entry(closing)})
        await in_batches(connection, put(records), (row for row in rows if row["body"]))
        await in_batches(connection, drop(records), (row for row in rows if not row["body"]))
        await in_batches(connection, _REWORD, ({"key": key, "number": e.seq, "entry": dump_entry(e)} for e in entries))
        await connection.execute(undo.delete().filter_by(campaign=key))
        await connection.execute(trackers.update().filter_by(campaign=key).values(caption="An earlier turn"))
