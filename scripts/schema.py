"""Describes the stored format as JSON Schema, from the models. Run it to freeze a version when it is released."""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from bot.store.directory import Directory
from rules.content import load_catalogue
from rules.formats.character_file import CharacterFile
from rules.formats.versions.chain import FORMAT_VERSION
from rules.formats.versions.step import CHARACTER_FILE, DIRECTORY, JOURNAL_ENTRY
from rules.model.journal import JournalEntry
from rules.model.scene import KINDS

FOLDER = Path(__file__).parents[1] / "rules" / "formats" / "versions" / "schemas"
DOCUMENTS: dict[str, Any] = {**KINDS, JOURNAL_ENTRY: JournalEntry, DIRECTORY: Directory, CHARACTER_FILE: CharacterFile}
"""The model of each kind of document that is stored or exported."""


def _without_prose(schema: Any) -> Any:
    """Remove titles and descriptions, which can be reworded without changing the format."""
    if isinstance(schema, list):
        return [_without_prose(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_prose(part)
        for key, part in schema.items()
        if not (key in ("title", "description") and isinstance(part, str)) and key != "discriminator"
    }


def current_schema(documents: dict[str, Any] = DOCUMENTS) -> dict[str, Any]:
    """Return the schema of each document, the models that they refer to, and the content ids that they can hold."""
    roots, shared = TypeAdapter.json_schemas(
        (kind, "validation", TypeAdapter(model)) for kind, model in documents.items()
    )
    sections = ((name, section) for name, section in load_catalogue() if isinstance(section, dict))
    schema = {
        "documents": {kind: root for (kind, _), root in roots.items()},
        "models": _without_prose(shared["$defs"]),
        "content": {name: sorted(section) for name, section in sections},
    }
    as_json: dict[str, Any] = json.loads(json.dumps(schema))
    return as_json


def write(schema: dict[str, Any], version: int) -> None:
    """Write it with one line for each document, model and section of the content."""
    sections = (
        f'"{title}": {{\n' + ",\n".join(f'"{name}": {json.dumps(part)}' for name, part in parts.items()) + "\n}"
        for title, parts in schema.items()
    )
    with (FOLDER / f"{version}.json").open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(sections) + "\n}\n")


if __name__ == "__main__":
    write(current_schema(), FORMAT_VERSION)
