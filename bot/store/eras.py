"""Deleting, replacing and bringing back whole campaigns.

Nothing is overwritten. New contents are written as a new era of the campaign, and one change to the server's directory
then puts that era in play and sets the old one aside.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import Any

from sqlalchemy import Executable, select
from sqlalchemy.exc import IntegrityError

from bot.store.archive import Contents, JournalRow
from bot.store.campaigns import Store
from bot.store.directory import Directory, SetAside, WhySetAside
from bot.store.entries import dump_entry
from bot.store.errors import ReplayError
from bot.store.schema import journal, records, servers
from bot.store.writer import Writes
from rules.model.journal import JournalEntry

_BATCH_ROWS = 250
_BATCH_SIZE = 300_000
_ADD_RECORD, _ADD_ENTRY = records.insert(), journal.insert()

Insertion = tuple[Executable, dict[str, Any], int]
"""A statement, its parameters, and about how many characters it writes."""


async def replace_campaign(
    store: Store,
    server: int,
    number: int,
    contents: Contents,
    *,
    closing: JournalEntry,
    interaction: int,
    why: WhySetAside,
    now: datetime,
) -> SetAside:
    """Put new contents in play, ending with the `closing` entry, and return the era that has been set aside."""
    async with store.directories.changing(server) as directory:
        if why != "discarded":
            directory.check_room_to_set_aside(now)
        era = directory.reserve_era(number, now)
    batches = _batches(_insertions(directory.key(number, era), contents, closing, interaction, now))
    try:
        while batch := await asyncio.to_thread(next, batches, None):
            await store.writer.store(batch)
    except IntegrityError as error:
        raise ReplayError from error
    async with store.directories.changing(server) as directory:
        former = SetAside(era=directory.campaigns[number].era, why=why, at=now)
        directory.switch_era(number, era, former)
    return former


def _insertions(
    key: str, contents: Contents, closing: JournalEntry, interaction: int, now: datetime
) -> Iterator[Insertion]:
    for kind, record, text in chain(contents.live, contents.archived):
        yield _ADD_RECORD, {"campaign": key, "kind": kind, "id": record, "body": text}, len(text)
    common = {"campaign": key, "last_id": contents.last_id, "interaction": None}
    for line in contents.journal:
        yield _ADD_ENTRY, line._asdict() | common, len(line.entry)
    closing.seq = contents.last_seq + 1
    last = JournalRow(closing.seq, now, dump_entry(closing), notable=False)
    yield _ADD_ENTRY, last._asdict() | common | {"interaction": interaction}, len(last.entry)


def _batches(insertions: Iterable[Insertion]) -> Iterator[Writes]:
    """Group rows into transactions that are short enough to hold no other server up."""
    batch: Writes = {}
    size = 0
    for statement, parameters, length in insertions:
        batch[object()] = statement, parameters
        size += length
        if len(batch) == _BATCH_ROWS or size > _BATCH_SIZE:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


async def delete_expired(store: Store, is_ours: Callable[[int], bool], now: datetime) -> None:
    """Delete for good what has been set aside for long enough, in the servers that this process serves."""
    async with store.engine.connect() as connection:
        rows = (await connection.execute(select(servers))).all()
    for server, keys in await asyncio.to_thread(_expired, rows, is_ours, now):
        for key in keys:
            await store.delete(key)
        # They are forgotten last, so a deletion that is cut short is taken up again.
        async with store.directories.changing(server) as directory:
            directory.take_expired(now)


def _expired(rows: Iterable[Any], is_ours: Callable[[int], bool], now: datetime) -> list[tuple[int, list[str]]]:
    found = (
        (server, Directory.model_validate_json(body).take_expired(now)) for server, body in rows if is_ours(server)
    )
    return [(server, keys) for server, keys in found if keys]
