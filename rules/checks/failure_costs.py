"""What a GM has said that failing a called test costs: damage, a condition or both."""

from typing import NamedTuple

from rules.character.conditions import add_conditions, read_ailment_names
from rules.character.several import Outcomes
from rules.character.wounds import Wound, damage_each, read_amount
from rules.checks import called_tests
from rules.checks.rolling import settle_open_roll
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Ask, FailureCost
from rules.model.creatures import Creature
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.names import tidy


class CostPaid(NamedTuple):
    """What a failure's cost did to those who failed."""

    wounds: list[Wound]
    conditions: Outcomes[str]
    """The news of each who gained the condition."""


def read_cost(scene: Scene, damage: str | None, condition: str | None, *, direct: bool) -> FailureCost | None:
    """Return the cost that a GM has typed, or None if there is none."""
    if damage is not None:
        read_amount(damage, Hint.ASK_WITH_COST)
    elif direct:
        raise RuleError("Say how much damage ignores damage reduction.", Hint.ASK_WITH_COST)
    elif condition is None:
        return None
    return FailureCost(
        damage=damage and tidy(damage),
        direct=direct,
        condition=condition and ", ".join(read_ailment_names(scene, condition)),
    )


def require_can_fail(ask: Ask, *, opposed: bool) -> None:
    """Refuse a cost on a called test that nobody can fail."""
    if ask.cost and (ask.extended or (ask.tn is None and not opposed)):
        raise RuleError(
            "Only a test that can be failed has a cost: one with a TN or an opponent, and not extended.",
            Hint.ASK_WITH_COST,
        )


def yet_to_pay(scene: Scene, ask: Ask) -> list[int]:
    """Return the ids of the characters who have failed as the rolls stand, and have not had the cost applied."""
    if ask.cost is None:
        return []
    return [
        character_id
        for character_id, roll in called_tests.rolls_of(scene, ask).items()
        if character_id not in (ask.resister, *ask.cost.paid_by) and _has_failed(scene, ask, character_id, roll)
    ]


def _has_failed(scene: Scene, ask: Ask, character_id: int, roll: Roll) -> bool:
    if called_tests.resisting_total(scene, ask) is None or roll.threshold:
        return not roll.succeeded
    return not called_tests.beats_resister(scene, ask, character_id, roll.throws[0].total)


def pay_cost(scene: Scene, ask: Ask) -> CostPaid:
    """Apply the cost to all who are yet to pay it. That settles their rolls, and the roll that beat them."""
    cost, failed = ask.cost, yet_to_pay(scene, ask)
    if cost is None or not failed:
        raise RuleError("Nobody who has failed is left to take that.")
    cost.paid_by += failed
    for character_id, roll in called_tests.rolls_of(scene, ask).items():
        if character_id in (*failed, ask.resister):
            settle_open_roll(scene, roll.roller, roll.id)
    characters: list[Creature] = [*map(scene.character, failed)]
    wounds = damage_each(scene, characters, cost.damage, reduce=not cost.direct).results if cost.damage else []
    if cost.condition is None:
        return CostPaid(wounds, Outcomes([], []))
    return CostPaid(wounds, add_conditions(scene, characters, cost.condition))
