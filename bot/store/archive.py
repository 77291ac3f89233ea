"""A whole campaign as one file: gzipped JSON."""

import gzip
import json
import zlib
from datetime import datetime
from hashlib import sha256
from io import BytesIO
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from rules.errors import RuleError
from rules.model.journal import Entry
from rules.model.record import Strict
from rules.model.scene import KINDS

ARCHIVE_LIMIT = 50_000_000
"""Characters, before packing."""
_EXAMPLE = "/campaign export"
_ENTRY = TypeAdapter(Entry)


class Archive(NamedTuple):
    last_id: int
    records: list[tuple[str, str]]
    """Each one's kind and JSON."""
    journal: list[tuple[datetime, str]]


class Contents(NamedTuple):
    """Checked, and ready to store."""

    last_id: int
    records: list[tuple[str, int, str]]
    journal: list[tuple[int, datetime, str, bool]]
    """Each entry's sequence, time and JSON, and whether it is notable."""


class _File(Strict):
    format: Literal[1]
    scope: str
    """The server that it came from."""
    last_id: Annotated[int, Field(ge=0, lt=2**40)]
    records: list[tuple[str, dict[str, Any]]]
    journal: list[tuple[datetime, dict[str, Any]]]
    checksum: str = ""

    def digest(self) -> str:
        return sha256(self.model_dump_json(exclude={"checksum"}).encode()).hexdigest()


def pack(archive: Archive, scope: str) -> bytes:
    file = _File(
        format=1,
        scope=scope,
        last_id=archive.last_id,
        records=[(kind, json.loads(text)) for kind, text in archive.records],
        journal=[(at, json.loads(text)) for at, text in archive.journal],
    )
    file.checksum = file.digest()
    return gzip.compress(file.model_dump_json().encode(), mtime=0)


def unpack(content: bytes) -> tuple[Contents, str]:
    """With the server that it came from."""
    try:
        text = gzip.GzipFile(fileobj=BytesIO(content)).read(4 * ARCHIVE_LIMIT)
        file = _File.model_validate_json(text)
        if file.checksum != file.digest():
            raise RuleError("That file has been changed since it was exported, so I cannot trust it.", _EXAMPLE)
        made = [KINDS[kind].model_validate(body) for kind, body in file.records]
        entries = [(at, _ENTRY.validate_python(body)) for at, body in file.journal]
    except (OSError, EOFError, zlib.error, ValidationError, KeyError):
        raise RuleError(
            "That is not a whole campaign file. Attach the .json.gz just as it was exported.", _EXAMPLE
        ) from None
    return Contents(
        file.last_id,
        [(each.kind, each.id, each.model_dump_json()) for each in made],
        [
            (entry.seq, at, _ENTRY.dump_json(entry, exclude={"changes"}).decode(), entry.notable)
            for at, entry in entries
        ],
    ), file.scope
