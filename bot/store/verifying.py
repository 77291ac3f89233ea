"""Reading every row of a database as the bot would, to find damage that SQL's own checks cannot see."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Row, Table, select

from bot.store.directory import Directory
from bot.store.entries import CHANGES, ENTRY
from bot.store.schema import journal, metadata, records, servers, undo
from rules.errors import RuleError
from rules.model.scene import KINDS

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RuleError)
"""What reading or migrating a damaged row can raise."""
_PAGE = 50
"""The number of rows in memory at once. An act's undo data can be many megabytes, so those rows come singly."""


def _read_record(kind: str, number: int, body: str) -> None:
    if KINDS[kind].model_validate_json(body).id != number:
        raise ValueError("the record is stored under another's id")


def _read_undo_data(row: Row[Any]) -> None:
    for change in CHANGES.validate_json(row.changes):
        for body in (change.before, change.after):
            if body is not None:
                _read_record(change.kind, change.id, body)


_READERS: dict[Table, tuple[Callable[[Row[Any]], object], str]] = {
    records: (lambda row: _read_record(row.kind, row.id, row.body), "the {kind} record {id} of campaign {campaign}"),
    journal: (lambda row: ENTRY.validate_json(row.entry), "journal entry {seq} of campaign {campaign}"),
    undo: (_read_undo_data, "the undo data of entry {seq} of campaign {campaign}"),
    servers: (lambda row: Directory.model_validate_json(row.body), "the list of campaigns of server {id}"),
}
"""For each table that holds JSON: how to read a row, and what to call it."""


def find_damage(connection: Connection) -> str | None:
    """Name the first row that cannot be read, or return None. The database must have been migrated."""
    for table in metadata.sorted_tables:
        try:
            if damaged := _find_damage_in(table, connection):
                return damaged
        except UNREADABLE:
            # A column such as a time failed to convert, before its row could be seen.
            return f"a row of the table {table.name}"
    return None


def _find_damage_in(table: Table, connection: Connection) -> str | None:
    read, name = _READERS.get(table, (tuple, ""))
    with connection.execute(select(table).execution_options(yield_per=1 if table is undo else _PAGE)) as rows:
        for row in rows:
            try:
                read(row)
            except UNREADABLE:
                return name.format_map(row._mapping)
    return None
