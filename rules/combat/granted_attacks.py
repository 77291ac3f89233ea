"""An attack that someone has been granted, and will declare for themselves with any weapon, spell or maneuver."""

from rules.character.timed_effects import apply_effect
from rules.dice.pool import Pool
from rules.model.creatures import Creature
from rules.model.deed_state import DeedState
from rules.model.deeds import LastingEffect
from rules.model.scene import Scene

_DICE = "granted-dice"


def grant_attack(scene: Scene, attacker: Creature, deed_state: DeedState, dice: int) -> None:
    """Make the creature's next attack this round free, with that many more dice rolled and kept."""
    apply_effect(scene, attacker, LastingEffect(until="round"), deed_state.model_copy(update={"values": {_DICE: dice}}))


def take_granted_attack(attacker: Creature) -> tuple[str, Pool] | None:
    """Use up an attack that the creature has been granted, and return its named bonus. Return None if there is none."""
    granted = next((timed for timed in attacker.effects if _DICE in timed.values), None)
    if granted is None:
        return None
    attacker.effects = [timed for timed in attacker.effects if timed is not granted]
    return granted.name, Pool(granted.values[_DICE], granted.values[_DICE])
