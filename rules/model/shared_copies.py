"""The frozen copies of stored records that all scenes share, and what has been worked out about each."""

from collections.abc import Hashable
from typing import Any
from weakref import ref

from rules.model.catalogue import Catalogue
from rules.model.frozen import freeze
from rules.model.parse_cache import ParsedCache
from rules.model.record import Record

Answers = dict[Hashable, Any]
"""What functions have returned, by the function and its arguments. See `rules.modifiers.cache`."""


class SharedCopy:
    """One version of a record, frozen, with the answers that follow from it and a catalogue alone.

    The answers refer to the record, so they are kept beside it and not on it. That leaves no reference cycle, and a
    copy that the cache drops is freed at once.
    """

    __slots__ = ("_derived", "record")

    def __init__(self, model: type[Record], text: str) -> None:
        self.record: Any = freeze(model.model_validate_json(text))
        self._derived: tuple[ref[Catalogue], Answers] | None = None

    def answers_under(self, catalogue: Catalogue) -> Answers:
        """Return the answers that were worked out with this catalogue, and forget those of any other."""
        derived = self._derived
        if derived is not None and derived[0]() is catalogue:
            return derived[1]
        answers: Answers = {}
        # They go when their catalogue does, or a small record could keep a campaign's homebrew in memory.
        # One assignment sets both, so no thread can see one catalogue with another's answers.
        self._derived = ref(catalogue, lambda _: answers.clear()), answers
        return answers


shared_copy = ParsedCache(SharedCopy, budget=12_000_000, overhead=2000).get
"""Return the shared copy of a record, given its model and its stored JSON."""
