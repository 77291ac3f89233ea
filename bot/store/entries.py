"""Journal entries as they are stored. Their undo data is kept apart."""

from pydantic import TypeAdapter

from rules.model.journal import Change, JournalEntry

ENTRY = TypeAdapter(JournalEntry)
CHANGES = TypeAdapter(list[Change])


def dump_entry(entry: JournalEntry) -> str:
    return ENTRY.dump_json(entry, exclude={"changes"}).decode()
