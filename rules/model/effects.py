"""The closed vocabulary in which rules are written as data."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.dice.notation import parse_sum
from rules.dice.pool import Pool
from rules.model.record import Strict
from rules.model.rulings import Rulings
from rules.model.traits import Stat


def _read_bonus(text: str) -> Pool:
    # A bonus may be negative, which a pool on its own may not, so it is read as a change to 1k1.
    return parse_sum(f"1k1{text if text[0] in '+-' else '+' + text}", "+1k0").pool.plus(Pool(1, 1), -1)


def _known_ruling(name: str) -> str:
    if name not in Rulings.model_fields:
        raise ValueError(f"there is no ruling called {name}")
    return name


PoolText = Annotated[Pool, BeforeValidator(_read_bonus)]


class Scaled(Strict):
    times: int = 1
    over: int = 1
    """A divisor; the result rounds down."""


class RankAmount(Scaled):
    rank: str


class RulingAmount(Scaled):
    ruling: Annotated[str, AfterValidator(_known_ruling)]


class ValueAmount(Scaled):
    value: Literal["power", "battle-result"]


Amount = int | RankAmount | RulingAmount | ValueAmount
RollKind = Literal["test", "attack", "damage"]


class When(Strict):
    """What must be true of a roll. A field left out asks nothing."""

    skill: str | None = None


class RollEffect(Strict):
    """Adds `add`, `per` times over, and then `flat`, to a roll."""

    kind: Literal["roll"]
    to: RollKind
    add: PoolText = Pool()
    per: Amount = 1
    flat: Amount = 0
    when: When = When()


class StatEffect(Strict):
    """Adds to a derived number, or replaces its base."""

    kind: Literal["stat"]
    stat: Stat
    add: Amount = 0
    base: int | None = None


Effect = Annotated[RollEffect | StatEffect, Field(discriminator="kind")]
