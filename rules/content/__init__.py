"""The book as TOML. Each file fills some fields of the catalogue."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.model.catalogue import Catalogue


@cache
def load_catalogue() -> Catalogue:
    fields = {}
    for file in files(__name__).iterdir():
        if file.name.endswith(".toml"):
            fields.update(tomllib.loads(file.read_text(encoding="utf-8")))
    return Catalogue.model_validate(fields)
