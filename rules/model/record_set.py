"""A scene's working copy of the records of one kind."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from rules.model.frozen import freeze
from rules.model.journal import Change
from rules.model.record import Record
from rules.model.shared_copies import SharedCopy, shared_copy

R = TypeVar("R", bound=Record)


class NotFetchedError(RuntimeError):
    """Code read an archived record that nobody had fetched. This is a bug, and never a user's mistake."""


@cache
def _with_defaults(model: type[Record]) -> Any:
    return freeze(model(id=0))


class RecordSet(Generic[R]):
    """The records of one kind in a scene. It parses only what is asked for, and never alters what is stored.

    `get` and iteration open a record: they return the scene's own copy, which may be changed. The `read` methods are
    cheaper, and are for code that changes nothing: unless the record is open, they return a frozen copy.
    """

    def __init__(
        self,
        model: type[R],
        stored: Mapping[int, str],
        shared_copies: dict[int, SharedCopy],
        new_ids: Container[int],
        *,
        is_complete: bool,
    ) -> None:
        """`shared_copies` and `new_ids` are the scene's. `is_complete` says that `stored` has every record."""
        self.model = model
        self._stored = stored
        self._shared_copies = shared_copies
        self._new_ids = new_ids
        self._is_archived = model.archived
        self._is_complete = is_complete
        self._missing: set[int] = set()
        self._before: dict[int, str | None] = {}
        self._open: dict[int, R | None] = {}
        self._all: list[R] | None = None
        self._frozen: dict[int, R] = {}
        """Held here too, so that one scene never parses a record twice however many the cache drops."""

    def get(self, record_id: int | None) -> R | None:
        """Return the record to change, or None if there is none. An archived one must have been fetched."""
        if record_id is None:
            return None
        if record_id not in self._open:
            if record_id in self._stored:
                self.admit(record_id, self._stored[record_id])
            elif not self._is_complete and self.needs_fetching(record_id):
                raise NotFetchedError(f"{self.model.__name__} {record_id} is archived, and was read before a fetch.")
        return self._open.get(record_id)

    def get_or_create(self, record_id: int) -> R:
        """Return the record to change. If there is none, make one with its defaults, which is stored once changed."""
        record = self.get(record_id)
        if record is None:
            record = self._put(record_id, self.model(id=record_id))
            self._before[record_id] = record.model_dump_json()
        return record

    def __iter__(self) -> Iterator[R]:
        return (record for record in map(self.get, self._ids()) if record is not None)

    def read_or_none(self, record_id: int | None) -> R | None:
        """Return the record read-only, or None if there is none."""
        if record_id is None:
            return None
        if record_id in self._open:
            return self._open[record_id]
        if record_id in self._frozen:
            return self._frozen[record_id]
        # Archived records are seldom read twice, so scenes do not share them.
        if self._is_archived:
            return self.get(record_id)
        if record_id not in self._stored:
            return None
        record = self._frozen[record_id] = self._share(self._stored[record_id])
        return record

    def read_all(self) -> list[R]:
        """Return every record read-only, in order of id."""
        if self._all is None:
            self._all = [record for record in map(self.read_or_none, self._ids()) if record is not None]
        return self._all

    def read_single(self) -> R:
        """Return, read-only, the record of a kind that has just one. Until it is stored, it has its defaults."""
        record: R = self.read_or_none(0) or _with_defaults(self.model)
        return record

    def add(self, record: R) -> R:
        self._before.setdefault(record.id, self._stored.get(record.id))
        return self._put(record.id, record)

    def remove(self, record_id: int) -> None:
        if self.get(record_id) is not None:
            self._open[record_id] = self._all = None

    def has_opened(self, record_id: int) -> bool:
        return record_id in self._open

    def as_it_was(self) -> Iterator[tuple[R, R]]:
        """Yield each open record that existed before this act, as it was then and as it is now."""
        for record_id, record in self._open.items():
            if record and (text := self._before[record_id]):
                yield self._share(text), record

    def changes(self) -> Iterator[Change]:
        """Yield the JSON, before and after, of each record that has been added, changed or removed."""
        for record_id, record in self._open.items():
            after = None if record is None else record.model_dump_json()
            if after != self._before[record_id]:
                yield Change(self.model.kind, record_id, self._before[record_id], after)

    def needs_fetching(self, record_id: int) -> bool:
        """Return whether only the archive can tell if there is such a record. An id of 0 stands for no record."""
        if self._is_complete or not record_id:
            return False
        return not any(record_id in ids for ids in (self._open, self._stored, self._missing, self._new_ids))

    def admit(self, record_id: int, text: str) -> None:
        """Open a record from its stored JSON."""
        self._before[record_id] = text
        self._put(record_id, self.model.model_validate_json(text))

    def mark_missing(self, record_ids: Iterable[int]) -> None:
        """Note that the archive was asked for these records and has none of them."""
        self._missing.update(record_ids)

    def mark_complete(self) -> None:
        """Note that every archived record of this kind that matters to the act has been admitted."""
        self._is_complete = True

    def _ids(self) -> list[int]:
        if not self._is_complete:
            raise NotFetchedError(f"{self.model.__name__} is archived, so a scene cannot list its records.")
        return sorted(self._stored.keys() | self._open.keys())

    def _put(self, record_id: int, record: R) -> R:
        self._open[record_id], self._all = record, None
        return record

    def _share(self, text: str) -> R:
        shared = shared_copy(self.model, text)
        record: R = shared.record
        self._shared_copies[id(record)] = shared
        return record
