"""A whole campaign as one file: gzipped lines of JSON, so that neither end holds up the bot for long.

A heading comes first and a checksum last. Between them, each line is a record or a journal entry.
"""

import gzip
import pickle
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from hashlib import sha256
from io import BytesIO
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import AwareDatetime, Field, TypeAdapter

from bot.store.entries import dump_entry
from rules.errors import RuleError
from rules.files import TOO_NEW
from rules.model.journal import Entry
from rules.model.record import Strict
from rules.model.scene import KINDS

ARCHIVE_LIMIT = 200_000_000
"""Bytes, before packing."""
LIVE_LIMIT = 20_000_000
"""Of those, what every act has in memory: all but the journal and the archived records."""
T = TypeVar("T")
_EXAMPLE = "/campaign export"
_RECORD, _ENTRY = TypeAdapter(tuple[str, dict[str, Any]]), TypeAdapter(tuple[Literal["journal"], AwareDatetime, Entry])


class Line(NamedTuple):
    """A row of the journal."""

    seq: int
    at: datetime
    entry: str
    notable: bool


class Spool(Generic[T]):
    """Rows that wait compressed, since all of them would not fit in a small machine's memory."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []
        self._open: list[T] = []
        self._size = 0

    def add(self, row: T, size: int) -> None:
        self._open.append(row)
        self._size += size
        if self._size > 500_000:
            self._packed.append(zlib.compress(pickle.dumps(self._open), 1))
            self._open, self._size = [], 0

    def __iter__(self) -> Iterator[T]:
        for packed in self._packed:
            yield from pickle.loads(zlib.decompress(packed))
        yield from self._open


Row = tuple[str, int, str]
"""A record's kind, id and JSON."""


class Contents(NamedTuple):
    """Checked, and ready to store."""

    last_id: int
    live: list[Row]
    archived: Iterable[Row] = ()
    journal: Iterable[Line] = ()
    last_seq: int = 0


class _Heading(Strict):
    format: Annotated[int, Field(ge=1)]
    scope: str
    """The server that it came from."""
    last_id: Annotated[int, Field(ge=0, lt=2**40)]


class Packer:
    def __init__(self, scope: str, last_id: int) -> None:
        self.size, self._digest, self._packed = 0, sha256(), BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        self._write([_Heading(format=1, scope=scope, last_id=last_id).model_dump_json()])

    def add_records(self, rows: Iterable[Any]) -> None:
        self._write(f'["{kind}",{body}]' for kind, _, body in rows)

    def add_entries(self, rows: Iterable[Any]) -> None:
        self._write(f'["journal","{at.isoformat()}",{entry}]' for _, at, entry in rows)

    def finish(self) -> bytes:
        self._file.write(_seal(self._digest.hexdigest()))
        self._file.close()
        return self._packed.getvalue()

    def _write(self, lines: Iterable[str]) -> None:
        content = "".join(f"{line}\n" for line in lines).encode()
        self.size += self._file.write(content)
        self._digest.update(content)


def _seal(digest: str) -> bytes:
    return b'{"sha256":"%s"}\n' % digest.encode()


def unpack(content: bytes) -> tuple[Contents, str]:
    """With the server that it came from."""
    try:
        lines = _checked_lines(content)
        heading = _Heading.model_validate_json(next(lines))
        if heading.format > 1:
            raise RuleError(TOO_NEW)
        return _read(lines, heading.last_id), heading.scope
    except (OSError, EOFError, zlib.error, ValueError, KeyError, StopIteration):
        raise RuleError("That is not a whole campaign file. Attach it just as it was exported.", _EXAMPLE) from None


def _read(lines: Iterable[bytes], last_id: int) -> Contents:
    live, archived, journal = list[Row](), Spool[Row](), Spool[Line]()
    last, room = {"journal": 0}, LIVE_LIMIT
    for line in lines:
        if line.startswith(b'["journal"'):
            _, at, entry = _ENTRY.validate_json(line)
            kind, key, highest = "journal", entry.seq, 2**40
            journal.add(Line(key, at, dump_entry(entry), entry.notable), len(line))
        else:
            kind, body = _RECORD.validate_json(line)
            record = KINDS[kind].model_validate(body)
            key, text, highest = record.id, record.model_dump_json(), 2**63
            if record.archived:
                archived.add((kind, key, text), len(text))
            elif (room := room - len(text)) < 0:
                raise RuleError("That campaign holds too many characters and Challenges to import.", _EXAMPLE)
            else:
                live.append((kind, key, text))
        if not last.get(kind, -1) < key < highest:
            raise ValueError("out of order")
        last[kind] = key
    return Contents(last_id, live, archived, journal, last["journal"])


def _checked_lines(content: bytes) -> Iterator[bytes]:
    """Unpacking is quick beside parsing, so a file that is too long or has been changed is refused first."""
    digest, last, file = sha256(), b"", gzip.GzipFile(fileobj=BytesIO(content))
    while block := file.read(1 << 20):
        if file.tell() > ARCHIVE_LIMIT + len(last):
            raise RuleError(f"A campaign file can hold {ARCHIVE_LIMIT // 10**6} MB once it is unpacked.", _EXAMPLE)
        block, seal = last + block, len(_seal(digest.hexdigest()))
        digest.update(block[:-seal])
        last = block[-seal:]
    if last != _seal(digest.hexdigest()):
        raise RuleError("That file has been changed since it was exported, so I cannot trust it.", _EXAMPLE)
    file.rewind()
    return iter(lambda: file.readline(LIVE_LIMIT), last)
