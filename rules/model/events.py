"""Events: the facts of what an action brought about, which `bot/features/shared/event_wording.py` puts into words.

An attack stores its events, so they are part of the stored format. Each creature's name is a `Sentence`, so that an
erasure finds it. A name of None stands for a target whom the bot does not track, and whom the table deals with.

An event says who may know of it. `channel` keeps the whole event to one channel, and a field whose name ends in
`hidden` marks numbers that only the GMs may know.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.dice.pool import Pool
from rules.dice.throw import Throw
from rules.model.deed_state import DeathSave
from rules.model.deeds import Until
from rules.model.personal import Sentence
from rules.model.record import StrictModel
from rules.model.roll import Modifier, TrackChange
from rules.model.traits import State


class BaseEvent(StrictModel):
    """What every event has."""

    channel: int | None = None
    """The only channel that may be told, where the event is about an enemy in that channel's fight."""

    def may_be_told_in(self, channel: int) -> bool:
        """Return whether that channel may know of the event. An act that is in no channel (0) is told everything."""
        return self.channel is None or channel in (0, self.channel)

    @property
    def roll_id(self) -> int | None:
        """The id of the roll that the event reports, if there is one. The roll knows whether its dice are secret."""
        return None


class CheckResult(StrictModel):
    """The result of a test: its title and total, or the name and value of the Threshold that passed it."""

    roll: int
    title: str
    total: int


class HealthLeft(StrictModel):
    """A creature's Health just after it changed."""

    state: State
    left: int
    full: int


class FreeText(BaseEvent):
    """A finished sentence that release 1.0.0 stored, which the whole table may read. The rules make no new ones."""

    kind: Literal["text"] = "text"
    text: Sentence
    note: str = ""
    roll: int | None = None
    dice: Throw | None = None
    state: State | None = None
    health: tuple[int, int] | None = None
    save: DeathSave | None = None

    @property
    def roll_id(self) -> int | None:
        return self.roll


# Attacks


class AttackCalledOff(BaseEvent):
    """An attack was not rolled, since its attackers or its targets had fallen or left."""

    kind: Literal["attack-called-off"] = "attack-called-off"


class AttackLeftToTable(BaseEvent):
    """A deed grants an attack that the bot cannot make."""

    kind: Literal["attack-left-to-table"] = "attack-left-to-table"
    objection: Sentence | None = None
    """The refusal that the attack would meet, if the book forbids it."""


class AttackGranted(BaseEvent):
    """Someone may make one attack of their own choosing, for no action."""

    kind: Literal["attack-granted"] = "attack-granted"
    who: Sentence
    cause: str


class AttackFoiled(BaseEvent):
    """A spell or talent stopped an attack on someone."""

    kind: Literal["attack-foiled"] = "attack-foiled"
    who: Sentence
    cause: str


class AttackDiverted(BaseEvent):
    """An attack goes for its target's double."""

    kind: Literal["attack-diverted"] = "attack-diverted"
    double: Sentence


class DoubleDestroyed(BaseEvent):
    """A hit destroyed someone's double."""

    kind: Literal["double-destroyed"] = "double-destroyed"
    who: Sentence


class SteppedIn(BaseEvent):
    """Someone takes an attack in its target's place."""

    kind: Literal["stepped-in"] = "stepped-in"
    who: Sentence
    target: Sentence


class LeftBeforeDamage(BaseEvent):
    """A hit dealt no damage, since its attacker had left the fight or, where `attacker` is None, its target had."""

    kind: Literal["left-before-damage"] = "left-before-damage"
    attacker: Sentence | None


class ExtraAttackEarned(BaseEvent):
    """Someone can attack again this turn."""

    kind: Literal["extra-attack-earned"] = "extra-attack-earned"
    who: Sentence
    cause: str | None = None
    """The talent or spell that grants it. None for the attack's own maneuver."""


class Disarmed(BaseEvent):
    """An adventurer was disarmed. `weapon` is None if they held none."""

    kind: Literal["disarmed"] = "disarmed"
    who: Sentence
    weapon: str | None


class DisarmLeftToTable(BaseEvent):
    """Someone whose weapons the bot does not track was disarmed."""

    kind: Literal["disarm-left-to-table"] = "disarm-left-to-table"


# Tests


class Rolled(BaseEvent):
    """Someone made the test that a casting or a contest starts with."""

    kind: Literal["rolled"] = "rolled"
    who: Sentence
    result: CheckResult

    @property
    def roll_id(self) -> int | None:
        return self.result.roll


class ResistanceTested(BaseEvent):
    """Someone tested to resist. `result` is None for a player whose sheet is on paper."""

    kind: Literal["resistance-tested"] = "resistance-tested"
    who: Sentence
    cause: str
    passed: bool
    result: CheckResult | None

    @property
    def roll_id(self) -> int | None:
        return self.result.roll if self.result else None


class ContestDefended(BaseEvent):
    """The defender of an opposed test held or lost. `result` is None for a player whose sheet is on paper."""

    kind: Literal["contest-defended"] = "contest-defended"
    who: Sentence
    held: bool
    result: CheckResult | None

    @property
    def roll_id(self) -> int | None:
        return self.result.roll if self.result else None


class DispelTested(BaseEvent):
    """Someone tested to dispel a spell."""

    kind: Literal["dispel-tested"] = "dispel-tested"
    who: Sentence
    result: CheckResult
    tn_known: bool
    """False where the bot does not track the spell's maker, so the table judges the result."""
    ended: str | None = None
    """The name of the spell, if it was dispelled."""
    target: Sentence | None = None
    """Whom it ended on, where the rest of the casting goes on."""

    @property
    def roll_id(self) -> int | None:
        return self.result.roll


class NothingToDispel(BaseEvent):
    """The target of a dispelling bears no spell that it could end."""

    kind: Literal["nothing-to-dispel"] = "nothing-to-dispel"
    who: Sentence
    summons_only: bool


# Timed effects and castings


class EffectApplied(BaseEvent):
    """A timed effect was put on someone."""

    kind: Literal["effect-applied"] = "effect-applied"
    who: Sentence | None
    effect: str
    until: Until
    toward: Sentence | None = None
    """The combatant that chance picked for the effect to be about."""
    whose_turn: Sentence | None = None
    """Whose next turn it lasts through, where that is not its holder's."""


class ResistanceUnmet(BaseEvent):
    """A spell's test fell short of its target's Resistance TN."""

    kind: Literal["resistance-unmet"] = "resistance-unmet"
    who: Sentence
    cause: str


class MagicSensed(BaseEvent):
    """Someone identified the magic on one creature or, with no `who`, found none on anyone."""

    kind: Literal["magic-sensed"] = "magic-sensed"
    who: Sentence | None
    magic: list[str] = []


class EffectPrevented(BaseEvent):
    """Someone is immune to a timed effect."""

    kind: Literal["effect-prevented"] = "effect-prevented"
    who: Sentence
    effect: str
    cause: str
    cause_hidden: bool


class EffectLeftToTable(BaseEvent):
    """An effect that lasts for some rounds was put on someone outside a fight, where the bot counts none."""

    kind: Literal["effect-left-to-table"] = "effect-left-to-table"
    who: Sentence
    effect: str


class EffectsEnded(BaseEvent):
    """Timed effects ended on someone."""

    kind: Literal["effects-ended"] = "effects-ended"
    who: Sentence
    effects: list[str]


class ArmorSuperseded(BaseEvent):
    """An armor spell counts in place of the armor that its holder wears."""

    kind: Literal["armor-superseded"] = "armor-superseded"
    item: str


class BenefitsSuspended(BaseEvent):
    """Some spells stop counting, since a newer one of their type is on their holder."""

    kind: Literal["benefits-suspended"] = "benefits-suspended"
    effects: list[str]


class AugmentShared(BaseEvent):
    """A spell of the Augment type, which strengthens its target, now benefits a second character too."""

    kind: Literal["augment-shared"] = "augment-shared"
    who: Sentence
    casting: str


class CastingEnded(BaseEvent):
    """One of a casting's own deeds ended it, or its caster replaced it with a newer one."""

    kind: Literal["casting-ended"] = "casting-ended"
    casting: str
    replaced: bool = False


LapseReason = Literal["caster-gone", "caster-dead", "caster-down", "ran-out", "not-ready"]


class CastingLapsed(BaseEvent):
    """A casting could no longer last. `caster` is None if they have left the game."""

    kind: Literal["casting-lapsed"] = "casting-lapsed"
    casting: str
    caster: Sentence | None
    reason: LapseReason


# Health and conditions


class Damaged(BaseEvent):
    """A deed dealt damage. `health` is None where the table keeps the target's Health."""

    kind: Literal["damaged"] = "damaged"
    who: Sentence | None
    cause: str
    amount: int
    """The damage before the target's reduction."""
    source_hidden: bool
    """Only the GMs may know `dice`, `basis`, `modifiers` and `half`."""
    dice: Throw | None = None
    basis: str = ""
    modifiers: list[Modifier] = []
    half: bool = False
    target_hidden: bool = False
    """Only the GMs may know `halved_by`, `reduction` and the numbers of `health`."""
    halved_by: str | None = None
    reduction: int = 0
    health: HealthLeft | None = None
    save: DeathSave | None = None


class FactNotCounted(BaseEvent):
    """Damage was dealt without asking about a fact that would have changed it."""

    kind: Literal["fact-not-counted"] = "fact-not-counted"
    fact: str


class Healed(BaseEvent):
    """A deed healed someone. `health` is None where the table keeps their Health."""

    kind: Literal["healed"] = "healed"
    who: Sentence | None
    cause: str
    amount: int
    """The most that the deed could heal."""
    source_hidden: bool = False
    """Only the GMs may know `amount`, where the bot applies it."""
    healed: int = 0
    health: HealthLeft | None = None
    target_hidden: bool = False
    """Only the GMs may know `healed` and the numbers of `health`."""


class HealingPrevented(BaseEvent):
    """Something keeps its holder from being healed."""

    kind: Literal["healing-prevented"] = "healing-prevented"
    who: Sentence
    cause: str


class Fell(BaseEvent):
    """Someone's Health ran out with no new damage, as when a spell that raised it ended."""

    kind: Literal["fell"] = "fell"
    who: Sentence
    save: DeathSave | None


class MinionsFell(BaseEvent):
    """Some of a group of minions fell."""

    kind: Literal["minions-fell"] = "minions-fell"
    who: Sentence
    fell: int
    standing: int


class MinionsWeakened(BaseEvent):
    """Something lowered the Health of only some of a group of minions."""

    kind: Literal["minions-weakened"] = "minions-weakened"
    who: Sentence
    cause: str
    bodies: int


class Resurrected(BaseEvent):
    """Someone was brought back to life."""

    kind: Literal["resurrected"] = "resurrected"
    who: Sentence | None


class ConditionsGained(BaseEvent):
    """Someone gained conditions, as the price of a deed."""

    kind: Literal["conditions-gained"] = "conditions-gained"
    who: Sentence
    conditions: list[str]


class PriceLeftToTable(BaseEvent):
    """A target whom the bot does not track must gain a condition."""

    kind: Literal["price-left-to-table"] = "price-left-to-table"


class PriceUnpaid(BaseEvent):
    """A deed did nothing, since its payer declined to gain a condition or had them all."""

    kind: Literal["price-unpaid"] = "price-unpaid"
    who: Sentence
    cause: str
    declined: bool


class DiseaseCaught(BaseEvent):
    """Someone caught a disease, which holds a condition until it is cured."""

    kind: Literal["disease-caught"] = "disease-caught"
    who: Sentence
    disease: str
    condition: str


class DiseaseNotCaught(BaseEvent):
    """Someone has no room for another disease."""

    kind: Literal["disease-not-caught"] = "disease-not-caught"
    who: Sentence


# Things made and summoned


class ItemCreated(BaseEvent):
    """A deed made something to consume. Only an adventurer has a pack for it to be `stored` in."""

    kind: Literal["item-created"] = "item-created"
    who: Sentence
    item: str
    stored: bool


class ItemExpired(BaseEvent):
    """An item spoiled, or went with the spell that made it."""

    kind: Literal["item-expired"] = "item-expired"
    who: Sentence
    item: str


class SpellTranscribed(BaseEvent):
    """A spell was copied into a spellbook."""

    kind: Literal["spell-transcribed"] = "spell-transcribed"
    spell: str


class SummonStats(StrictModel):
    """What a player needs to know to play a summoned creature."""

    health: int
    bodies: int
    defense: int
    tests: Pool
    talents: list[tuple[str, bool]]
    """Each talent's name, and whether part of it is left to the GM."""


class Summoned(BaseEvent):
    """Someone summoned creatures. `stats` is None for an enemy's summons, which are enemies like any other."""

    kind: Literal["summoned"] = "summoned"
    who: Sentence
    creatures: list[str]
    stats: SummonStats | None


class BindingFailed(BaseEvent):
    """The test to bind a spirit failed."""

    kind: Literal["binding-failed"] = "binding-failed"
    cause: str


class SummoningFailed(BaseEvent):
    """Nothing came, since the caster maintains another summons or, where `maintaining` is None, is down."""

    kind: Literal["summoning-failed"] = "summoning-failed"
    who: Sentence
    maintaining: str | None


class SummonDestroyed(BaseEvent):
    """A summoned creature was felled, and is gone."""

    kind: Literal["summon-destroyed"] = "summon-destroyed"
    who: Sentence


# Questions


class OptionChosen(BaseEvent):
    """Someone answered a deed's question."""

    kind: Literal["option-chosen"] = "option-chosen"
    cause: str
    option: str


class ChoiceLapsed(BaseEvent):
    """An answer came after its question had ceased to apply."""

    kind: Literal["choice-lapsed"] = "choice-lapsed"


class DeedAbandoned(BaseEvent):
    """A deed was dropped, since someone whom it needs has left."""

    kind: Literal["deed-abandoned"] = "deed-abandoned"
    cause: str


# Downtime


class DowntimeSpent(BaseEvent):
    """Time healed an adventurer, rid them of ailments, or let their Order and Chaos fade."""

    kind: Literal["downtime-spent"] = "downtime-spent"
    who: Sentence
    healed: int
    cleared: list[str]
    faded: list[TrackChange]


class ChargeWaived(BaseEvent):
    """A GM called off the charge for someone's Lifestyle."""

    kind: Literal["charge-waived"] = "charge-waived"
    who: Sentence


class WentBroke(BaseEvent):
    """Someone chose to live Broke, and not to pay for their Lifestyle."""

    kind: Literal["went-broke"] = "went-broke"
    who: Sentence


Event = Annotated[
    FreeText
    | AttackCalledOff
    | AttackLeftToTable
    | AttackGranted
    | AttackFoiled
    | AttackDiverted
    | DoubleDestroyed
    | SteppedIn
    | LeftBeforeDamage
    | ExtraAttackEarned
    | Disarmed
    | DisarmLeftToTable
    | Rolled
    | ResistanceTested
    | ContestDefended
    | DispelTested
    | NothingToDispel
    | EffectApplied
    | ResistanceUnmet
    | MagicSensed
    | EffectPrevented
    | EffectLeftToTable
    | EffectsEnded
    | ArmorSuperseded
    | BenefitsSuspended
    | AugmentShared
    | CastingEnded
    | CastingLapsed
    | Damaged
    | FactNotCounted
    | Healed
    | HealingPrevented
    | Fell
    | MinionsFell
    | MinionsWeakened
    | Resurrected
    | ConditionsGained
    | PriceLeftToTable
    | PriceUnpaid
    | DiseaseCaught
    | DiseaseNotCaught
    | ItemCreated
    | ItemExpired
    | SpellTranscribed
    | Summoned
    | BindingFailed
    | SummoningFailed
    | SummonDestroyed
    | OptionChosen
    | ChoiceLapsed
    | DeedAbandoned
    | DowntimeSpent
    | ChargeWaived
    | WentBroke,
    Field(discriminator="kind"),
]
