"""A night's rest."""

from typing import NamedTuple

from rules.character.wounds import heal_damage
from rules.errors import InFightError, RuleError
from rules.hints import Hint
from rules.model.creatures import Character
from rules.model.fight import Combatant
from rules.model.gear import Lifestyle
from rules.model.scene import Scene
from rules.modifiers.health import full_health
from rules.modifiers.load import held_conditions


class Rested(NamedTuple):
    """What one night's rest did for a character."""

    character: Character
    healed: int
    cleared: list[str]
    kept: dict[str, str]
    """The reason why each condition stays, by the condition's name."""


def has_rested(scene: Scene, character: Character) -> bool:
    """Return whether the character has had the one rest that a game day allows."""
    return character.rested_day == scene.campaign.day


def rest(scene: Scene, character: Character, *, rough: bool = False) -> Rested:
    """Give a character a night's rest, which heals half their Health and clears conditions and afflictions.

    A `rough` night, without food, warmth or peace, clears no condition. A Broke character needs two nights to clear
    theirs.
    """
    if combatant := scene[Combatant].get(character.id):
        raise InFightError(character.name, combatant.fight, "cannot rest.", Hint.END_FIGHT)
    if has_rested(scene, character):
        raise RuleError(
            f"{character.name} has rested on game day {scene.campaign.day}. A rest for the party moves the day on.",
            Hint.REST_PARTY,
        )
    character.rested_day = scene.campaign.day
    hurt = character.damage or character.felled or character.saves or character.effects
    healed = heal_damage(scene, character, full_health(scene, character) // 2) if hurt else 0
    kept = held_conditions(scene, character)
    clearable = [name for name in character.conditions if name not in kept]
    needs_another_night = character.lifestyle == Lifestyle.BROKE and not character.half_rested
    if not rough:
        character.half_rested = needs_another_night and bool(clearable)
    if rough or needs_another_night:
        kept |= dict.fromkeys(clearable, "a rough night" if rough else "Broke, so one more night")
    character.conditions = [name for name in character.conditions if name in kept]
    character.afflictions = []
    return Rested(character, healed, [name for name in clearable if name not in kept], kept)
