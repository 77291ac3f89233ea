"""Deeds: what an entry does when it is used or set off.

Triggers and lasting effects are here too, since they and deeds contain one another.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.dice.pool import Pool
from rules.model.amounts import Amount, PoolText
from rules.model.effects import (
    ActionEffect,
    AttributeEffect,
    Conditional,
    DiceEffect,
    IgnoreEffect,
    LimitEffect,
    RemindEffect,
    RollEffect,
    RuleEffect,
    SpellEffect,
    StatEffect,
    SwapEffect,
)
from rules.model.record import StrictModel
from rules.model.traits import Attribute, Origin
from rules.model.when import ALWAYS, Label, When

Who = Literal["self", "target", "source"]
"""Whom a deed is done to: whoever has the entry, the other party, or whoever put on the timed effect."""
Until = Literal["maintained", "next-turn", "my-next-turn", "round", "next-battle", "used", "fight", "removed"]
"""When a timed effect ends. `used` is the first roll that it changes.

All but `maintained` and `removed` end with the fight too.
"""
TriggerName = Literal[
    "battle",
    "turn",
    "source-turn",
    "attack",
    "hit",
    "damage",
    "cast",
    "help",
    "won",
    "enemy-failed",
    "exploded",
    "targeted",
    "attacked",
    "incoming",
    "struck",
    "hurt",
    "enemy-hurt",
    "treated",
    "augmented",
]
"""What a trigger can answer."""
Break = Literal["hurt", "hurt-by-others", "healed", "attack", "source-down"]
"""What can happen to its holder, or to whoever put it on, that ends a timed effect early."""
Deeds = list["Deed"]


class Trigger(Conditional):
    """An effect that does some deeds when something happens to its holder."""

    kind: Literal["trigger"]
    on: TriggerName
    do: Deeds


Effect = Annotated[
    RollEffect
    | StatEffect
    | DiceEffect
    | SwapEffect
    | IgnoreEffect
    | RuleEffect
    | ActionEffect
    | RemindEffect
    | AttributeEffect
    | LimitEffect
    | SpellEffect
    | Trigger,
    Field(discriminator="kind"),
]


class Offer(StrictModel):
    """Something that a timed effect lets its holder do as an action."""

    name: Label
    do: Deeds
    daily: bool = False
    """It can be tried once a day, and takes no action."""


class LastingEffect(StrictModel):
    """A timed effect as the content describes it, before it is put on anyone."""

    name: Annotated[str, Field(max_length=60)] = ""
    """The effect's name, which by default is the entry's."""
    until: Until = "maintained"
    breaks: list[Break] = []
    days: Annotated[int, Field(ge=0, le=1000)] = 0
    rounds: Annotated[int, Field(ge=0, le=1000)] = 0
    """`breaks`, `days` and `rounds` can each end it sooner than `until`."""
    effects: list[Effect] = []
    affliction: Literal["surprised", "frightened", "dazed"] | None = None
    hindrance: Literal["restraint", "forced-move"] | None = None
    """Whoever ignores this is not affected, and whoever comes to ignore it is freed."""
    helpless: bool = False
    """Its holder is passed over in a fight."""
    benefit: bool = False
    """It is the benefit of a spell, of which one of each type counts."""
    shield: bool = False
    """It takes the place of a shield."""
    stacks: bool = False
    chosen: list[str] = []
    offer: Offer | None = None
    reaction: Literal["parry", "shield"] | None = None
    """What its source may do when its holder is attacked."""


class AimedDeed(StrictModel):
    """The base of all deeds: whom one is done to, and in what circumstances."""

    to: Who = "target"
    when: When = ALWAYS


class ApplyDeed(AimedDeed, LastingEffect):
    """Puts a timed effect on its subject."""

    kind: Literal["apply"]
    about_anyone: bool = False
    """It is about a random combatant, and not the other party."""


class DamageDeed(AimedDeed):
    """Deals damage to its subject, with no test to hit."""

    kind: Literal["damage"]
    dice: PoolText = Pool()
    amount: Amount = 0
    own: bool = False
    """It is the spell's own damage, which takes the attribute and all bonuses to damage."""
    half: bool = False
    pierces: bool = False


class HealDeed(AimedDeed):
    """Heals its subject."""

    kind: Literal["heal"]
    amount: Amount


class PriceDeed(AimedDeed):
    """Asks its subject to gain a new condition, and does `then` if they do. With `or_self`, the actor may pay."""

    kind: Literal["price"]
    or_self: bool = False
    then: Deeds


class ResistDeed(AimedDeed):
    """Has its subject test an attribute against the source's Resistance TN, or against `tn`."""

    kind: Literal["resist"]
    attribute: Attribute
    tn: Amount | None = None
    failed: Deeds = []
    passed: Deeds = []


class ContestDeed(AimedDeed):
    """Has the challenger (`by`) and its subject make an opposed test. `won` and `lost` are the challenger's."""

    kind: Literal["contest"]
    attribute: Attribute
    by: Who = "self"
    bonus: Amount = 0
    won: Deeds = []
    lost: Deeds = []


class DispelDeed(AimedDeed):
    """Ends a chosen spell on its subject, by a test against its caster's Resistance TN."""

    kind: Literal["dispel"]
    summons_only: bool = False
    attribute: Attribute | None = None
    """By default, Spellcraft is tested."""
    bonus: Amount = 0


class EndDeed(AimedDeed):
    """Ends the timed effect that it comes from or, with `whole`, all of that casting."""

    kind: Literal["end"]
    whole: bool = False


class ChooseDeed(AimedDeed):
    """Asks its subject a question, and does the deeds of the option that they choose."""

    kind: Literal["choose"]
    question: Label
    options: Annotated[dict[Label, Deeds], Field(min_length=1, max_length=10)]


class AnotherDeed(AimedDeed):
    """Asks for one more creature, and does `then` with them as the target."""

    kind: Literal["another"]
    side: Literal["ally", "foe"]
    question: Label
    then: Deeds


class AttackDeed(AimedDeed):
    """Lets its subject attack at once: at the target if the subject is `self`, and otherwise at any foe."""

    kind: Literal["attack"]
    melee: bool = False
    dice: Amount = 0
    """Added to the attack and its damage, both rolled and kept."""


class SummonDeed(AimedDeed):
    """Summons a creature, or groups of minions, for as long as the casting is maintained."""

    kind: Literal["summon"]
    name: Annotated[str, Field(min_length=1, max_length=30)]
    origin: Origin | None = None
    talents: Annotated[list[str], Field(max_length=15)] = []
    one_of: Annotated[list[str], Field(max_length=25)] = []
    """Monster talents, of which the caster picks one."""
    minions: bool = False
    """Four for each rank of Power."""
    career: bool = False
    """It has a Career in place of a role, and the caster's prepared spells."""


class CreateDeed(AimedDeed):
    """Makes something to consume, whose item Power is the test's result."""

    kind: Literal["create"]
    ability: str


class SpecialDeed(AimedDeed):
    """Does one of the few things that the other deeds cannot say. Each has a function in `engine/deeds/specials.py`."""

    kind: Literal["special"]
    does: Literal[
        "foil", "decoy", "attack-again", "share-augment", "resurrect", "evoke", "transcribe", "infect", "disarm",
        "sense",
    ]  # fmt: skip


Deed = Annotated[
    ApplyDeed
    | DamageDeed
    | HealDeed
    | PriceDeed
    | ResistDeed
    | ContestDeed
    | DispelDeed
    | EndDeed
    | ChooseDeed
    | AnotherDeed
    | AttackDeed
    | SummonDeed
    | CreateDeed
    | SpecialDeed,
    Field(discriminator="kind"),
]


def parts_of(value: object) -> Iterator[StrictModel]:
    """Yield every effect, deed, amount and circumstance within a value, however deeply nested."""
    if isinstance(value, StrictModel):
        yield value
        yield from parts_of([field for _, field in value])
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            if isinstance(each, StrictModel | list | dict):
                yield from parts_of(each)
