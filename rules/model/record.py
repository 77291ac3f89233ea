"""The base of everything that is stored."""

from typing import Any, ClassVar, NoReturn, Self

from pydantic import BaseModel, ConfigDict
from pydantic_core import PydanticUndefined


class StrictModel(BaseModel):
    """A model that refuses unknown fields."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """Turn empty defaults into factories. pydantic would deep-copy each, at most of a record's cost."""
        for field in cls.model_fields.values():
            if type(field.default) in (list, dict) and not field.default:
                field.default_factory, field.default = type(field.default), PydanticUndefined

    def __delattr__(self, name: str) -> NoReturn:
        """Refuse, since a model without one of its fields is broken, and freezing does not prevent this."""
        raise TypeError(f"The field {name} cannot be deleted.")


class Record(StrictModel):
    """One stored row. Undo works field by field, so values that must change together share a field."""

    kind: ClassVar[str]
    undoable: ClassVar[bool] = True
    archived: ClassVar[bool] = False
    """Archived kinds grow with a campaign's history, so they are fetched one by one and are not part of every scene."""

    id: int

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.id}"

    def relies_on(self) -> set[str]:
        """Return the records (`kind/id`) and fields (`kind/id/field`) that undo must not pull from under this one."""
        return set()

    def gained_through(self, before: Self) -> set[str]:
        """Return the keys of the record's own fields that entitled it to its change from `before`."""
        return set()

    def claims(self) -> set[str]:
        """Return what this record alone may hold, such as its name, so that undo never makes a second holder."""
        return set()
