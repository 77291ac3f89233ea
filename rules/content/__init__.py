"""The book as TOML. Each file fills some fields of the catalogue."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.model.catalogue import Catalogue
from rules.names import slug


def read_content() -> dict[str, Any]:
    """Return the catalogue's sections as the TOML files give them, before validation."""
    fields = {}
    for file in files(__name__).iterdir():
        if file.name.endswith(".toml"):
            fields.update(tomllib.loads(file.read_text(encoding="utf-8")))
    # Only the names of these survive in our copy of the book.
    for section in ("merits", "flaws"):
        fields[section] = _only_named(fields[section])
    named = [name for names in fields["role_talents"].values() for name in names] + fields.pop("other_talents")
    fields["monster_talents"] = _only_named(named) | fields["monster_talents"]
    fields["role_talents"] = {role: [*map(slug, names)] for role, names in fields["role_talents"].items()}
    return fields


def _only_named(names: list[str]) -> dict[str, Any]:
    """Return placeholder entries for names whose text we do not have."""
    return {
        slug(name): {"name": name, "summary": "Its text is in the printed book.", "gm": "All of it."} for name in names
    }


@cache
def load_catalogue() -> Catalogue:
    """Return the book's catalogue, which is read once for the process."""
    return Catalogue.model_validate(read_content())
