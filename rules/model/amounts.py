"""Amounts: the numbers that entries build from ranks, Power and counts. `rules.modifiers.amounts` evaluates them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, PlainSerializer, Tag

from rules.dice.notation import FLAT_LIMIT, POOL_LIMIT, parse_sum
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.record import StrictModel
from rules.model.rulings import NUMERIC_RULINGS

AMOUNT_LIMIT = 10_000


def _read_bonus(text: object) -> object:
    if isinstance(text, Pool):
        return text
    if not isinstance(text, str):
        raise ValueError('it is dice in quotes, such as "1k0"; a plain number goes in flat or amount')
    try:
        request = parse_sum(text, "", signed=True)
    except RuleError:
        request = None
    if request is None or request.handfuls:
        raise ValueError(f"{text[:40]} is not a bonus such as 1k0")
    return request.pool


def fits_one_term(pool: Pool) -> bool:
    """Return whether the pool is small enough to be written as one term, such as +3k1+5, and read back."""
    return max(abs(pool.rolled), abs(pool.kept)) <= POOL_LIMIT and abs(pool.flat) <= FLAT_LIMIT


def _bounded(pool: Pool) -> Pool:
    if not fits_one_term(pool):
        raise ValueError(f"a bonus is at most {POOL_LIMIT} dice and {FLAT_LIMIT}")
    return pool


def _known_ruling(name: str) -> str:
    if name not in NUMERIC_RULINGS:
        raise ValueError(f"there is no ruling called {name[:40]}")
    return name


PoolText = Annotated[Pool, BeforeValidator(_read_bonus), AfterValidator(_bounded), PlainSerializer(Pool.signed)]
"""A pool that is written as a bonus, such as `+1k0`."""
Number = Annotated[int, Field(ge=-AMOUNT_LIMIT, le=AMOUNT_LIMIT, strict=True)]


class Scaled(StrictModel):
    """An amount that takes some number, adds `plus`, multiplies by `times`, divides by `over` and stops at `most`."""

    plus: Number = 0
    times: Number = 1
    over: Annotated[int, Field(ge=1, le=AMOUNT_LIMIT)] = 1
    up: bool = False
    """The division rounds up, and not down."""
    most: Number | None = None


class RankAmount(Scaled):
    """An amount that starts from the rank in an attribute, track or skill."""

    rank: str


class RulingAmount(Scaled):
    """An amount that starts from one of the campaign's house values."""

    ruling: Annotated[str, AfterValidator(_known_ruling)]


class PreparedAmount(Scaled):
    """An amount that starts from a count of prepared spells."""

    prepared: str
    """The tradition to count, or “any”."""


ValueName = Literal[
    "power", "health", "damage-taken", "spells-known", "morality",
    "battle-result", "battle-lead", "result", "damage-dealt", "item-power", "challenge-power",
]  # fmt: skip


class ValueAmount(Scaled):
    """An amount that starts from a named number of the creature or of the occasion."""

    value: ValueName


def _shape(amount: Any) -> str:
    """Return the member of `Term` that the input is meant as, so that a mistake is reported against that one."""
    if isinstance(amount, dict | Scaled):
        fields = amount if isinstance(amount, dict) else type(amount).model_fields
        return next((f"by {name}" for name in ("rank", "ruling", "prepared") if name in fields), "by value")
    return "number"


Term = Annotated[
    Annotated[Number, Tag("number")]
    | Annotated[RankAmount, Tag("by rank")]
    | Annotated[RulingAmount, Tag("by ruling")]
    | Annotated[PreparedAmount, Tag("by prepared")]
    | Annotated[ValueAmount, Tag("by value")],
    Discriminator(_shape),
]
Amount = Annotated[
    Annotated[Term, Tag("term")] | Annotated[list[Term], Field(max_length=5), Tag("sum")],
    Discriminator(lambda amount: "sum" if isinstance(amount, list) else "term"),
]
"""One term, or a list of terms to add up."""
