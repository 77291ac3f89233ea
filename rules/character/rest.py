"""A night's rest."""

from typing import NamedTuple

from rules.character.wounds import heal_damage
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.creatures import Character
from rules.model.fight import Combatant
from rules.model.gear import Lifestyle
from rules.model.scene import Scene
from rules.modifiers.health import full_health
from rules.modifiers.load import held_conditions


class Rested(NamedTuple):
    character: Character
    healed: int
    cleared: list[str]
    kept: dict[str, str]
    """Each condition that stays, and why."""


def rest(scene: Scene, character: Character, *, rough: bool = False) -> Rested:
    """`rough` is a night without food, warmth or peace, which heals but clears no condition."""
    if scene[Combatant].get(character.id):
        raise RuleError(f"{character.name} is in a fight, and cannot rest.", Hint.END_FIGHT)
    if character.rested_day == scene.campaign.day:
        raise RuleError(
            f"{character.name} has rested on game day {scene.campaign.day}. A rest for the party moves the day on.",
            Hint.REST_PARTY,
        )
    character.rested_day = scene.campaign.day
    hurt = character.damage or character.felled or character.saves or character.effects
    healed = heal_damage(scene, character, full_health(scene, character) // 2) if hurt else 0
    kept = held_conditions(scene, character)
    loose = [name for name in character.conditions if name not in kept]
    slow = character.lifestyle == Lifestyle.BROKE and not character.half_rested
    if not rough:
        character.half_rested = slow and bool(loose)
    if rough or slow:
        kept |= dict.fromkeys(loose, "a rough night" if rough else "Broke, so one more night")
    character.conditions = [name for name in character.conditions if name in kept]
    character.afflictions = []
    return Rested(character, healed, [name for name in loose if name not in kept], kept)
