"""SQL that looks inside a column of JSON text. SQLite and PostgreSQL spell it differently."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, ColumnElement, String, literal
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _JsonFunction(FunctionElement[Any]):
    """A SQL function with one template for each database. `{0}` is the column and `{1}` the field's name."""

    inherit_cache = True
    on_sqlite: str
    on_postgresql: str


@compiles(_JsonFunction)
def _compile(function: _JsonFunction, compiler: SQLCompiler, **options: Any) -> str:
    template = getattr(function, f"on_{compiler.dialect.name}")
    return str(template.format(*(compiler.process(argument, **options) for argument in function.clauses)))


class _Number(_JsonFunction):
    inherit_cache = True
    type = BigInteger()
    on_sqlite = "json_extract({0}, '$.' || {1})"
    on_postgresql = "CAST(CAST({0} AS json) ->> {1} AS bigint)"


class _Text(_JsonFunction):
    inherit_cache = True
    type = String()
    on_sqlite = "json_extract({0}, '$.' || {1})"
    on_postgresql = "(CAST({0} AS json) ->> {1})"


class _ListHolds(_JsonFunction):
    inherit_cache = True
    type = Boolean()
    on_sqlite = "EXISTS (SELECT 1 FROM json_each({0}, '$.' || {1}) WHERE value = {2})"
    on_postgresql = "jsonb_exists(CAST({0} AS jsonb) -> {1}, {2})"


def number_in(column: ColumnElement[str], field: str) -> ColumnElement[int]:
    """Return an expression for a whole number in a top-level field of a JSON column."""
    return _Number(column, literal(field))


def text_in(column: ColumnElement[str], field: str) -> ColumnElement[str]:
    """Return an expression for the text in a top-level field of a JSON column."""
    return _Text(column, literal(field))


def list_holds(column: ColumnElement[str], field: str, item: str) -> ColumnElement[bool]:
    """Return a condition that a list in a top-level field of a JSON column holds that text."""
    return _ListHolds(column, literal(field), literal(item))
