"""The steps that an action is made of, the action that stores them while it waits, and the questions that it asks."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.model.checks import Declaration
from rules.model.deed_state import DeedState, TriggerEvent
from rules.model.deeds import Deed
from rules.model.events import Event
from rules.model.personal import UserId
from rules.model.record import Record, StrictModel
from rules.model.traits import TrackName


class HealingStep(StrictModel):
    """Healing from a treatment."""

    kind: Literal["recovery"] = "recovery"
    patient: int
    amount: int
    costs_condition: bool


class AwardStep(StrictModel):
    """A GM's award to some characters."""

    kind: Literal["award"] = "award"
    user: UserId
    characters: list[int]
    xp: int = 0
    treasure: int = 0
    standing: TrackName | None = None
    """The track that `boxes` and `ranks` are marked on."""
    boxes: int = 0
    ranks: int = 0


class DowntimeStep(StrictModel):
    """Downtime or, with no days, only the decay that is due."""

    kind: Literal["passage"] = "passage"
    user: UserId
    day: int
    days: int = 0


class AttackStep(StrictModel):
    """The base of the steps that belong to one strike of an attack."""

    attack: int = 0
    strike: int = 0


class ReactionStep(AttackStep):
    """A chance to act out of turn. For a free attack, `attack` is 0 and `subject` is who provoked it."""

    kind: Literal["reaction"] = "reaction"
    how: Literal["shield", "parry", "free-attack"]
    reactor: int
    subject: int


class AttackRollStep(AttackStep):
    """Rolls an attack, once everyone has had their chance to react."""

    kind: Literal["swing"] = "swing"


class TriggerStep(StrictModel):
    """Lets triggers answer something, once all before it is done."""

    kind: Literal["signal"] = "signal"
    cues: list[TriggerEvent]


class ThreatStep(AttackStep):
    """Lets the targets' triggers answer before the attack is rolled (`targeted`) or its damage is (`incoming`)."""

    kind: Literal["threat"] = "threat"
    on: Literal["targeted", "incoming"]


class HitStep(AttackStep):
    """Rolls the damage of an attack that interrupts another."""

    kind: Literal["land"] = "land"
    last: bool = False
    """A miss has had its chance to be amended."""


class DamageStep(AttackStep):
    """Rolls and deals one strike's damage."""

    kind: Literal["blow"] = "blow"


class AmendStep(AttackStep):
    """A last chance for a test that the bot rolled for someone, and that is losing."""

    kind: Literal["amend"] = "amend"
    roll: int
    rival: int | None = None
    """The roll to beat, where it has no TN."""
    wins_ties: bool = False
    needs: int | None = None
    """The total that it must reach, where that is neither its TN nor a rival's."""
    always: bool = False
    """There is nothing to beat, and higher is better."""


class CastStep(StrictModel):
    """Casting a spell, or using a talent, an item or a timed effect's offer."""

    kind: Literal["cast"] = "cast"
    user: UserId
    actor: int
    key: str
    """The key of what is used, with its kind, as in `spell.fireball`."""
    targets: list[int] | None = None
    """The ids of the targets, or None if they have yet to be asked for."""
    choice: str | None = None
    maneuvers: list[str] = []
    order: bool = False
    by_gm: bool = False


class SpreadStep(StrictModel):
    """Does a casting's deeds for each target, once its test is settled."""

    kind: Literal["spread"] = "spread"
    work: DeedState
    deeds: list[Deed]
    targets: list[int]
    rolls: list[int] = []
    overcomes: bool = False
    """The test must meet each target's Resistance TN."""
    touches: bool = False
    """The caster must touch each target, whose wards may answer first."""


class DeedStep(StrictModel):
    """One deed. It may come back to itself with the rolls and answers that it has so far."""

    kind: Literal["do"] = "do"
    deed: Deed
    work: DeedState
    rolls: list[int] = []
    answers: list[str] = []

    @property
    def attack(self) -> int:
        return self.work.attack

    @property
    def strike(self) -> int:
        return self.work.strike


def deed_steps(deeds: Sequence[Deed], deed_state: DeedState) -> list[DeedStep]:
    """Return a step for each deed, all with the same state."""
    return [DeedStep(deed=deed, work=deed_state) for deed in deeds]


class SeparateAction(NamedTuple):
    """Steps that run as an action of their own, so that nobody else waits on their prompts."""

    steps: Sequence[DeedStep | TriggerStep | Declaration]


class DeathStep(StrictModel):
    """A death that waits for a GM's word."""

    kind: Literal["fate"] = "fate"
    character: int
    fall: int
    """Which of the character's falls it is about, so that a stale question kills nobody."""


Step = Annotated[
    Declaration
    | HealingStep
    | AwardStep
    | DowntimeStep
    | ReactionStep
    | TriggerStep
    | ThreatStep
    | AttackRollStep
    | HitStep
    | DamageStep
    | AmendStep
    | CastStep
    | SpreadStep
    | DeedStep
    | DeathStep,
    Field(discriminator="kind"),
]


class Action(Record):
    """The steps that are left of something that waits for an answer."""

    kind = "action"
    archived = True

    steps: list[Step]
    """A stack: the last is next."""
    step_id: int = 0
    """The id of the question that it waits on, so that a button for an earlier one is refused."""
    asked: UserId | None = None
    """The user whom it last asked."""

    def attacks(self) -> set[int]:
        """Return the ids of the attacks that its steps belong to."""
        return {getattr(step, "attack", 0) for step in self.steps} - {0}

    def rolls(self) -> set[int]:
        """Return the ids of the rolls that its steps hold.

        An `AmendStep` adds none, since it is followed by a step that holds its roll, or belongs to an attack.
        """
        return {roll_id for step in self.steps for roll_id in getattr(step, "rolls", ())}


CANCEL = "cancel"


class WithoutLifestyle(NamedTuple):
    """The adventurers whom downtime cannot charge, since they have chosen no Lifestyle."""

    names: list[str]


PromptDetail = str | Sequence[Event] | WithoutLifestyle
"""A line of a prompt, or something that the card puts into words, such as the events that an answer would bring."""


class CommandLabel(Enum):
    """The label of an answer that names a command, and that the card therefore words."""

    ROLL_ATTACK_BY_HAND = auto()


class MenuOption(NamedTuple):
    """One answer in a prompt's menu."""

    answer: str
    label: str
    note: str = ""


class Prompt(NamedTuple):
    """A step's question, in plain text. It is made afresh from the step, so it is never out of date."""

    user: int | None
    """Who must answer. None is for a GM."""
    title: str
    details: Sequence[PromptDetail]
    choices: Mapping[str, str | CommandLabel]
    """The label of each answer that has a button. The first is the default."""
    public: bool = False
    """Something waits on it that its user could not start again, so a GM must be able to reach it."""
    options: Sequence[MenuOption] = ()
    """Further answers, for a menu. Up to `most` come back, with commas between."""
    most: int = 1

    def allows(self, answer: str) -> bool:
        """Return whether the answer is one of the choices, or a permitted number of the menu's options."""
        picked, offered = answer.split(","), {option.answer for option in self.options}
        return answer in self.choices or (len(picked) <= self.most and {*picked} <= offered)
