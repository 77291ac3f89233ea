"""A death as a step: nobody dies until a GM says so."""

from rules.character import roster
from rules.combat import turns
from rules.engine.results import DeathDecided, Results
from rules.model.creatures import Character
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.steps import DeathStep, Prompt
from rules.model.traits import State
from rules.modifiers.health import state


def death_step_for(scene: Scene, character_id: int) -> DeathStep:
    """Return the step that asks a GM about a character who has just failed a death save."""
    return DeathStep(character=character_id, fall=scene.character(character_id).fall)


def ask(scene: Scene, step: DeathStep) -> Prompt | None:
    """Ask a GM whether the character dies, unless they have been healed or judged since that fall."""
    character = scene[Character].get(step.character)
    if character is None or character.dead or character.fall != step.fall or state(scene, character) != State.DOWN:
        return None
    return Prompt(
        None, f"{character.name} has failed a death save", [], {"spare": "They live, barely", "die": "They die"}
    )


def perform(scene: Scene, step: DeathStep, answer: str | None) -> Results:
    """Let the character live or die. One who dies leaves any fight, and is retired."""
    if answer is None:
        return []
    character, moved_on = scene.character(step.character), None
    character.fall += 1
    if answer == "die":
        if place := scene[Combatant].get(character.id):
            fight = scene[Fight].get_or_create(place.fight)
            moved_on = fight if fight.acting == place.id else None
            turns.leave(scene, place)
        if not character.retired:
            roster.retire(scene, character)
        character.dead = True
    return [DeathDecided(character, moved_on)]
