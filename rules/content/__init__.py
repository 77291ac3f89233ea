"""The book as TOML. Each file fills some fields of the catalogue."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.model.catalogue import Catalogue


def read_content() -> dict[str, Any]:
    fields = {}
    for file in files(__name__).iterdir():
        if file.name.endswith(".toml"):
            fields.update(tomllib.loads(file.read_text(encoding="utf-8")))
    return fields


@cache
def load_catalogue() -> Catalogue:
    return Catalogue.model_validate(read_content())
