"""Passive effects: what an entry changes for as long as it is held."""

from typing import Annotated, ClassVar, Literal, Self, assert_never

from pydantic import Field, model_validator

from rules.dice.pool import Pool
from rules.model.amounts import AMOUNT_LIMIT, Amount, Number, PoolText
from rules.model.record import StrictModel
from rules.model.traits import Attribute, Stance, Stat
from rules.model.when import ALWAYS, Label, When

RollKind = Literal["test", "attack", "damage"]
Hindrance = Literal[
    "conditions", "surprised", "frightened", "dazed", "bloodied", "stance", "effects", "circumstances",
    "strength", "own-craft", "held-weight", "free-attacks", "gaining-conditions", "death-conditions",
    "restraint", "forced-move", "destruction",
]  # fmt: skip
"""What an effect can let its holder ignore.

`effects` are timed ones, `circumstances` is a penalty typed into a roll, and `strength` is what gear requires.
"""
Rule = Literal[
    "pierces", "half-damage", "no-reduction", "no-healing", "wins-ties", "second-chance", "marks-bloodied",
    "cannot-hide",
]  # fmt: skip
Limit = Literal["prepared", "augments", "castings", "targets"]
NO_EXPLOSIONS = 11
"""As the lowest face that explodes, this means that none does."""


class Conditional(StrictModel):
    """The base of the effects that can depend on circumstances and reach other creatures."""

    when: When = ALWAYS
    shared: bool | Literal["only"] = False
    """The effect reaches its holder's allies too, or only them."""
    against: bool = False
    """The effect applies to whoever rolls against its holder."""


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
    base: Annotated[int, Field(ge=1, le=AMOUNT_LIMIT)] | None = None

    @model_validator(mode="after")
    def _health_comes_first(self) -> Self:
        if self.stat == Stat.HEALTH and (self.when != ALWAYS or self.against):
            raise ValueError("Health cannot depend on circumstances")
        return self


class DiceEffect(Conditional):
    """Changes how the dice are thrown."""

    kind: Literal["dice"]
    to: RollKind = "test"
    emphasis: bool | None = None
    """If set, a skill test counts as having an emphasis, or as having none."""
    rerolls: Amount = 0
    explode: Annotated[int, Field(ge=5, le=NO_EXPLOSIONS)] = 10
    floor: Amount = 0
    fives: bool = False
    """Every die may count 5 instead of being rolled."""
    one_five: bool = False
    keep_ones: bool = False
    retry: Number | None = None
    """A failure may be rolled again once, at a TN this much higher."""
    adds_test: str | None = None
    """This skill is tested too, and its result added."""


class SwapEffect(Conditional):
    """Lets another skill or attribute be tested, which is done where it is better."""

    kind: Literal["swap"]
    test: str | None = None
    ranks: str | None = None
    attribute: Attribute | Literal["lowest"] | None = None
    """The attribute to test. `lowest` is forced on the roller, and is not a choice."""


class IgnoreEffect(Conditional):
    """Lets its holder ignore some hindrances."""

    kind: Literal["ignore"]
    what: list[Hindrance]


class RuleEffect(Conditional):
    """Switches on one of the engine's special rules."""

    kind: Literal["rule"]
    rule: Rule


class ActionEffect(Conditional):
    """Changes what can be done on a turn."""

    kind: Literal["action"]
    actions: Annotated[int, Field(ge=0, le=5)] = 0
    only: Label | None = None
    """What the extra actions must be used for."""
    moves: Annotated[int, Field(ge=0, le=5)] = 0
    attacks: bool | None = None
    """Forbids weapon attacks, or allows them despite the stance."""
    no_spells: Literal["all", "attack"] | None = None
    no_stance: Stance | None = None
    compelled: bool = False
    """Attacks must be at the creature that the timed effect is about."""
    maneuvers_of: list[Stance] = []


class RemindEffect(Conditional):
    """Shows the entry's summary on the roll, where its benefit is not a number."""

    kind: Literal["remind"]


class Unconditional(StrictModel):
    """The base of the effects that other numbers are built on, which take no `when` and reach nobody else."""

    when: ClassVar[When] = ALWAYS
    shared: ClassVar[bool] = False
    against: ClassVar[bool] = False


class AttributeEffect(Unconditional):
    """Raises or lowers an attribute."""

    kind: Literal["attribute"]
    attribute: Attribute | Literal["chosen"]
    add: Amount

    @model_validator(mode="after")
    def _attributes_come_first(self) -> Self:
        for term in self.add if isinstance(self.add, list) else [self.add]:
            if getattr(term, "rank", None) in tuple(Attribute):
                raise ValueError("an attribute cannot depend on attributes")
        return self


class LimitEffect(Unconditional):
    """Allows more prepared spells, augments at once, castings of one spell, or targets of an attack spell."""

    kind: Literal["limit"]
    of: Limit
    add: Annotated[int, Field(ge=1, le=5)] = 1


class SpellEffect(Unconditional):
    """Lets a spell be cast as if it were prepared."""

    kind: Literal["spell"]
    spell: str = "chosen"


class Grant(StrictModel):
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
        """Whether the grant only records a choice, and adds nothing to the sheet."""
        match self.what:
            case "stance" | "speciality" | "skill":
                return True
            case "rank" | "emphasis" | "spell" | "item":
                return False
            case _:
                assert_never(self.what)
