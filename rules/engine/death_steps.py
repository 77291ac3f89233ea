"""A death as a step: nobody dies until a GM says so."""

from typing import NamedTuple

from rules.character import roster
from rules.combat import turns
from rules.model.creatures import Character
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.steps import DeathStep, Prompt
from rules.model.traits import State
from rules.modifiers.health import state


class Judged(NamedTuple):
    character: Character
    moved_on: Fight | None
    """The fight in which it was their turn."""


def death_step_for(scene: Scene, key: int) -> DeathStep:
    return DeathStep(character=key, fall=scene.character(key).fall)


def ask(scene: Scene, fate: DeathStep) -> Prompt | None:
    character = scene[Character].get(fate.character)
    if character is None or character.dead or character.fall != fate.fall or state(scene, character) != State.DOWN:
        return None
    return Prompt(
        None, f"{character.name} has failed a death save", [], {"spare": "They live, barely", "die": "They die"}
    )


def perform(scene: Scene, fate: DeathStep, answer: str | None) -> list[object]:
    if answer is None:
        return []
    character, moved_on = scene.character(fate.character), None
    character.fall += 1
    if answer == "die":
        if place := scene[Combatant].get(character.id):
            fight = scene[Fight].get_or_create(place.fight)
            moved_on = fight if fight.acting == place.id else None
            turns.leave(scene, place)
        if not character.retired:
            roster.retire(scene, character)
        character.dead = True
    return [Judged(character, moved_on)]
