"""Brings a database's documents up to the present format, one campaign at a time, within a migration."""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, Table, bindparam, select, tuple_, union

from bot.store.directory import Directory
from bot.store.entries import CHANGES, ENTRY, dump_entry
from bot.store.schema import journal, records, servers, undo
from rules.formats.versions.chain import Upgrade
from rules.formats.versions.schema import Json
from rules.formats.versions.step import DIRECTORY, JOURNAL_ENTRY
from rules.model.journal import Change
from rules.model.scene import KINDS

log = logging.getLogger(__name__)

_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, IndexError)
"""What reading or upgrading a damaged document can raise."""


def upgraded_text(upgrade: Upgrade, kind: str, text: str | bytes) -> str:
    """Return a document exactly as today's models would write it, so that reading it again shows no change."""
    upgraded = json.dumps(upgrade.apply(kind, json.loads(text))) if upgrade.steps else text
    if kind == JOURNAL_ENTRY:
        return dump_entry(ENTRY.validate_json(upgraded))
    return (Directory if kind == DIRECTORY else KINDS[kind]).model_validate_json(upgraded).model_dump_json()


def upgrade_documents(connection: Connection, version: int) -> None:
    """Rewrite every record, journal entry, piece of undo data and server directory from that version."""
    if not Upgrade(version).steps:
        return
    for server, body in connection.execute(select(servers)).all():
        upgraded = _unless_damaged(Upgrade(version), DIRECTORY, body, f"server {server}")
        connection.execute(servers.update().filter_by(id=server).values(body=upgraded))
    for campaign in connection.scalars(union(select(records.c.campaign), select(journal.c.campaign))).all():
        upgrade = Upgrade(version)
        upgrade.survey(partial(_documents, connection, campaign))
        _upgrade_campaign(connection, campaign, upgrade)


def _documents(connection: Connection, campaign: str) -> Iterator[tuple[str, Json]]:
    for table in (records, journal):
        for row in (row for page in _pages(connection, table, campaign) for row in page):
            with suppress(ValueError):
                yield (row.kind, json.loads(row.body)) if table is records else (JOURNAL_ENTRY, json.loads(row.entry))


def _upgrade_campaign(connection: Connection, campaign: str, upgrade: Upgrade) -> None:
    convert = partial(_unless_damaged, upgrade, where=f"campaign {campaign}")

    def convert_changes(row: Row[Any]) -> str:
        changes = [
            Change(kind, record, before and convert(kind, before), after and convert(kind, after))
            for kind, record, before, after in CHANGES.validate_json(row.changes)
        ]
        return CHANGES.dump_json(changes).decode()

    for table, column, new_text in (
        (records, "body", lambda row: convert(row.kind, row.body)),
        (journal, "entry", lambda row: convert(JOURNAL_ENTRY, row.entry)),
        (undo, "changes", convert_changes),
    ):
        keys = table.primary_key.columns.keys()
        update = table.update().where(*(table.c[key] == bindparam(f"old_{key}") for key in keys))
        for page in _pages(connection, table, campaign):
            rows = [{f"old_{key}": getattr(row, key) for key in keys} | {column: new_text(row)} for row in page]
            connection.execute(update, rows)


def _unless_damaged(upgrade: Upgrade, kind: str, text: str, where: str) -> str:
    """One damaged document must not keep every server's games from starting, so it is kept as it is."""
    try:
        return upgraded_text(upgrade, kind, text)
    except _DAMAGE:
        log.warning("A damaged %s of %s was not upgraded. `battleaxe check` names it.", kind, where)
        return text


def _pages(connection: Connection, table: Table, campaign: str) -> Iterator[list[Row[Any]]]:
    """Yield a campaign's rows in order, a few at a time. One row of undo data can be large, so those come singly."""
    order = [column for column in table.primary_key if column.name != "campaign"]
    query = select(table).filter_by(campaign=campaign).order_by(*order).limit(1 if table is undo else 500)
    page = [*connection.execute(query)]
    while page:
        yield page
        last = tuple(getattr(page[-1], column.name) for column in order)
        page = [*connection.execute(query.where(tuple_(*order) > last))]
