"""Journal entries as they are stored. Their undo data is kept apart."""

from pydantic import TypeAdapter

from rules.model.journal import Change, Entry

ENTRY = TypeAdapter(Entry)
CHANGES = TypeAdapter(list[Change])


def dump_entry(entry: Entry) -> str:
    return ENTRY.dump_json(entry, exclude={"changes"}).decode()
