"""A whole campaign as one file: gzipped lines of JSON, so that neither end holds up the bot for long.

A heading comes first and a checksum last. Between them, each line is a record or a journal entry.
"""

import gzip
import json
import pickle
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256
from io import BytesIO
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import AwareDatetime, Field, TypeAdapter

from bot.store.entries import ENTRY, dump_entry
from bot.store.sizes import CAMPAIGN_SIZE, HOMEBREW_SIZE, ROOM_TO_PLAY, record_limit
from rules.access.audience import Reader, may_export, redact_for_export
from rules.errors import RuleError
from rules.formats.versions.chain import FORMAT_VERSION, Upgrade
from rules.formats.versions.schema import Json
from rules.formats.versions.step import JOURNAL_ENTRY
from rules.model.record import StrictModel
from rules.model.scene import KINDS

ARCHIVE_LIMIT = 200_000_000
"""The most bytes that a file can hold once it is unpacked."""
LINE_LIMIT = 500_000
"""The most records and journal entries that a file can hold together."""
LIVE_LIMIT = CAMPAIGN_SIZE + ROOM_TO_PLAY
"""The most characters in the records that every act has in memory: all but the archived ones."""
T = TypeVar("T")
_EXAMPLE = "/campaign export"
_TIME = TypeAdapter(AwareDatetime)
_KIND = re.compile(rb'\[\s*"([a-z-]{1,40})"')
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What unpacking, upgrading or validating a damaged file can raise."""


class JournalRow(NamedTuple):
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
    """A campaign read from a file, checked and ready to store."""

    last_id: int
    live: list[Row]
    archived: Iterable[Row] = ()
    journal: Iterable[JournalRow] = ()
    last_seq: int = 0


class _Heading(StrictModel):
    format: Annotated[int, Field(ge=1)]
    scope: str
    """The id of the server that the file came from."""
    last_id: Annotated[int, Field(ge=0, lt=2**40)]


class Packer:
    """Writes a campaign file for a GM, leaving out what that GM may not know."""

    def __init__(self, scope: str, last_id: int, reader: Reader) -> None:
        self._reader = reader
        self.size, self.lines = 0, 0
        self._digest, self._packed = sha256(), BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        self._write([_Heading(format=FORMAT_VERSION, scope=scope, last_id=last_id).model_dump_json()])

    def add_records(self, rows: Iterable[Any]) -> None:
        self._write(f'["{kind}",{body}]' for kind, _, body in rows if may_export(self._reader, kind, body))

    def add_entries(self, rows: Iterable[Any]) -> None:
        entries = ((at, redact_for_export(self._reader, ENTRY.validate_json(text))) for _, at, text in rows)
        self._write(f'["journal","{at.isoformat()}",{dump_entry(entry)}]' for at, entry in entries)

    @property
    def packed_size(self) -> int:
        return self._packed.tell()

    def finish(self) -> bytes:
        self._file.write(_seal(self._digest.hexdigest()))
        self._file.close()
        return self._packed.getvalue()

    def _write(self, lines: Iterable[str]) -> None:
        content = "".join(f"{line}\n" for line in lines).encode()
        self.size += self._file.write(content)
        self.lines += content.count(b"\n")
        self._digest.update(content)


def _seal(digest: str) -> bytes:
    return b'{"sha256":"%s"}\n' % digest.encode()


def check(content: bytes) -> None:
    """Refuse a file that is too long, has been changed, or is from a newer version. This is quick beside `unpack`."""
    with _refusing_damage():
        _check_seal(content)
        _heading_of(content)


def unpack(content: bytes) -> tuple[Contents, str]:
    """Read a file that has passed `check`. Return its contents in the present format, and its server."""
    with _refusing_damage():
        heading = _heading_of(content)
        upgrade = Upgrade(heading.format)
        upgrade.survey(lambda: ((kind, document) for kind, *_, document in _documents(content)))
        return _read(content, upgrade, heading.last_id), heading.scope


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise RuleError("That is not a whole campaign file. Attach it just as it was exported.", _EXAMPLE) from None


def _heading_of(content: bytes) -> _Heading:
    """Return a file's first line. Its version is checked first, since a newer heading may have other fields."""
    fields: Json = json.loads(gzip.GzipFile(fileobj=BytesIO(content)).readline(1000))
    Upgrade(fields["format"])
    return _Heading.model_validate(fields)


def _read(content: bytes, upgrade: Upgrade, last_id: int) -> Contents:
    live, archived, journal = list[Row](), Spool[Row](), Spool[JournalRow]()
    last, room = {JOURNAL_ENTRY: 0}, LIVE_LIMIT
    for kind, *time, document in _documents(content):
        upgrade.apply(kind, document)
        if kind == JOURNAL_ENTRY:
            entry = ENTRY.validate_python(document)
            key, text, highest = entry.seq, dump_entry(entry), 2**40
            journal.add(JournalRow(key, _TIME.validate_python(time[0]), text, entry.notable), len(text))
        else:
            record = KINDS[kind].model_validate(document)
            key, text, highest = record.id, record.model_dump_json(), 2**63
            if record.archived:
                archived.add((kind, key, text), len(text))
            elif (room := room - len(text)) < 0:
                raise RuleError("That campaign holds too many characters and Challenges to import.", _EXAMPLE)
            else:
                live.append((kind, key, text))
        if len(text) > record_limit(kind):
            raise _too_large(kind)
        if not last.get(kind, -1) < key < highest:
            raise ValueError("out of order")
        last[kind] = key
    return Contents(last_id, live, archived, journal, last[JOURNAL_ENTRY])


def _documents(content: bytes) -> Iterator[list[Any]]:
    """Parse each line between the heading and the seal, once it is known not to take much memory."""
    file = gzip.GzipFile(fileobj=BytesIO(content))
    file.readline()
    while (line := file.readline(HOMEBREW_SIZE + 1)).startswith(b"["):
        kind = _kind_of(line)
        limit = record_limit(kind)
        # An object or a value takes far more room once it is parsed than its few characters here.
        if len(line) > limit or line.count(b"{") > limit // 60 or line.count(b",") + line.count(b"[") > limit // 8:
            raise _too_large(kind)
        yield json.loads(line)
    if file.read(1):
        raise ValueError("a line is neither a record nor an entry")


def _kind_of(line: bytes) -> str:
    if found := _KIND.match(line):
        return found[1].decode()
    raise ValueError("a line has no kind")


def _too_large(kind: str) -> RuleError:
    return RuleError(
        f"That file is wrong at one {kind}: it can be at most {record_limit(kind) // 1000:,} kB.", _EXAMPLE
    )


def _check_seal(content: bytes) -> None:
    digest, last, lines, file = sha256(), b"", 0, gzip.GzipFile(fileobj=BytesIO(content))
    while block := file.read(1 << 20):
        lines += block.count(b"\n")
        if file.tell() > ARCHIVE_LIMIT + len(last) or lines > LINE_LIMIT + 1:
            raise RuleError(
                f"A campaign file can hold {ARCHIVE_LIMIT // 10**6} MB once it is unpacked, "
                f"in {LINE_LIMIT:,} acts, rolls and other records.",
                _EXAMPLE,
            )
        block, seal = last + block, len(_seal(digest.hexdigest()))
        digest.update(block[:-seal])
        last = block[-seal:]
    if last != _seal(digest.hexdigest()):
        raise RuleError("That file has been changed since it was exported, so I cannot trust it.", _EXAMPLE)
