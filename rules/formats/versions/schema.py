"""The frozen schema of a released version, used to find the objects of one model wherever they are nested."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

Json = dict[str, Any]


@cache
def released_schema(version: int) -> Json:
    """Return the JSON schema of a released version of the format, as `scripts/schema.py` wrote it then."""
    schema: Json = json.loads(
        (files("rules.formats.versions") / "schemas" / f"{version}.json").read_text(encoding="utf-8")
    )
    return schema


def model_name(schema: Json) -> str | None:
    """Return the name of the model that a part of a schema refers to, or None if it refers to none."""
    return schema["$ref"].rpartition("/")[2] if "$ref" in schema else None


def top_level_fields(version: int, kind: str) -> list[str]:
    """Return the names of the fields that a document of that kind had in a released version."""
    schema = released_schema(version)
    return [*schema["models"][model_name(schema["documents"][kind])]["properties"]]


def objects_of(model: str, version: int, kind: str, document: Json) -> list[Json]:
    """Return every object of the named model inside a document of that kind and version."""
    schema = released_schema(version)
    root = schema["documents"].get(kind, {})
    return [*_search(root, document, model, schema["models"], _models_that_hold(model, version))]


@cache
def _models_that_hold(model: str, version: int) -> set[str]:
    """Return the names of a model and of all models that can contain it, so that a search can skip the others."""
    texts = {name: json.dumps(part) for name, part in released_schema(version)["models"].items()}
    holders, newest = set[str](), {model}
    while newest:
        holders |= newest
        newest = {name for name, text in texts.items() if any(f'/{held}"' in text for held in newest)} - holders
    return holders


def _search(schema: Json, value: Any, wanted: str, models: Json, holders: set[str]) -> Iterator[Json]:
    """Yield each object of the `wanted` model inside a value, descending only into the models named in `holders`."""
    if name := model_name(schema):
        if name not in holders:
            return
        if name == wanted and isinstance(value, dict):
            yield value
        schema = models[name]
    for part_schema, part in _parts(schema, value, models):
        yield from _search(part_schema, part, wanted, models, holders)


def _parts(schema: Json, value: Any, models: Json) -> Iterator[tuple[Json, Any]]:
    """Pair each part of a value with its schema. The parts of a union are the members that the value could be."""
    for member in schema.get("anyOf") or schema.get("oneOf") or ():
        if _could_be(models.get(model_name(member) or "", member), value):
            yield member, value
    if isinstance(value, list):
        yield from zip(schema.get("prefixItems") or [schema.get("items", {})] * len(value), value, strict=False)
    elif isinstance(value, dict):
        for key, part in value.items():
            part_schema = schema.get("properties", {}).get(key) or schema.get("additionalProperties")
            if isinstance(part_schema, dict):
                yield part_schema, part


def _could_be(member: Json, value: Any) -> bool:
    """Return whether a value could be this member of a union, judging by its field names and constant fields."""
    fields = member.get("properties")
    if fields is None:
        return True
    return isinstance(value, dict) and all(
        key in fields and fields[key].get("const", part) == part for key, part in value.items()
    )
