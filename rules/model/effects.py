"""The closed vocabulary in which rules are written as data."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.dice.notation import parse_sum
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.record import Strict
from rules.model.rulings import Rulings
from rules.model.traits import Contest, Stance, Stat


def _read_bonus(text: object) -> object:
    if not isinstance(text, str):
        return text
    try:
        return parse_sum(text, "", signed=True).pool
    except RuleError:
        raise ValueError(f"{text} is not a bonus such as 1k0") from None


def _known_ruling(name: str) -> str:
    if name not in Rulings.model_fields:
        raise ValueError(f"there is no ruling called {name}")
    return name


PoolText = Annotated[Pool, BeforeValidator(_read_bonus)]


class Scaled(Strict):
    times: int = 1
    over: int = 1
    """A divisor; the result rounds down, unless `up`."""
    up: bool = False


class RankAmount(Scaled):
    rank: str


class RulingAmount(Scaled):
    ruling: Annotated[str, AfterValidator(_known_ruling)]


class ValueAmount(Scaled):
    value: Literal["power", "battle-result", "spells-known", "damage-taken", "damage-dealt"]


Amount = int | RankAmount | RulingAmount | ValueAmount
RollKind = Literal["test", "attack", "damage"]
Hindrance = Literal[
    "conditions", "surprised", "frightened", "dazed", "bloodied", "stance", "effects", "circumstances",
    "strength", "held-weight", "free-attacks", "gaining-conditions",
]  # fmt: skip
"""`effects` are timed ones, `circumstances` is a penalty typed into a roll, and `strength` is what gear requires."""


class When(Strict):
    """What must be true. A field left out asks nothing, and a list asks for any one of its items."""

    test: list[str] = []
    """The skill, or the attribute of an attribute test."""
    emphasis: str | None = None
    trained: bool = False
    """The roller has the emphasis that applies."""
    stance: list[Stance] = []
    contest: Contest | None = None
    armor: list[Literal["none", "light", "medium", "heavy"]] = []
    chosen: bool = False
    """The skill, emphasis or stance is the one chosen when the entry was learned."""
    versus: Literal["source", "others"] | None = None
    """Whether the other side of an attack is whoever put the effect on."""
    fact: str | None = None
    """Something that only the table knows. It is offered as a toggle where it would matter."""


class Conditional(Strict):
    when: When = When()
    shared: bool = False
    """It reaches allies too."""


class RollEffect(Conditional):
    """Adds `add`, `per` times over, and then `flat`, to a roll."""

    kind: Literal["roll"]
    to: RollKind = "test"
    add: PoolText = Pool()
    per: Amount = 1
    flat: Amount = 0
    affinity: bool = False


class StatEffect(Conditional):
    """Adds to a derived number, or replaces its base."""

    kind: Literal["stat"]
    stat: Stat
    add: Amount = 0
    base: int | None = None


class DiceEffect(Conditional):
    """Changes how the dice are thrown."""

    kind: Literal["dice"]
    to: RollKind = "test"
    emphasis: bool = False
    """Any skill test counts as having one."""
    rerolls: Amount = 0
    explode: int = 10
    floor: Amount = 0
    fives: bool = False
    """Every die may count 5 instead of being rolled."""
    retry: int | None = None
    """A failure may be rolled again once, at a TN this much higher."""


class IgnoreEffect(Conditional):
    kind: Literal["ignore"]
    what: list[Hindrance]


class ActionEffect(Conditional):
    """Changes what can be done on a turn."""

    kind: Literal["action"]
    actions: int = 0
    attacks: bool | None = None
    """Forbids weapon attacks, or allows them despite that."""
    maneuvers_of: list[Stance] = []


class RemindEffect(Conditional):
    """Shows the entry's summary on the roll, where its benefit is not a number."""

    kind: Literal["remind"]


Effect = Annotated[
    RollEffect | StatEffect | DiceEffect | IgnoreEffect | ActionEffect | RemindEffect, Field(discriminator="kind")
]


class Grant(Strict):
    """What an entry gives, or asks, when it is learned. `stance`, `speciality` and `skill` only record a choice."""

    what: Literal["rank", "emphasis", "spell", "item", "stance", "speciality", "skill"]
    count: Amount = 1
    skills: list[str] = []
    """The skills to choose from, or whose emphases. Empty means any."""
    same_skill: bool = False
    """The emphases come from the skill that the grant before this one raised."""
    known: bool = False
    """The speciality must be an emphasis on the sheet."""
    tradition: str | None = None
    label: str = ""
    options: list[str] = []
    if_untrained: str | None = None

    @property
    def is_choice(self) -> bool:
        return self.what in ("stance", "speciality", "skill")
