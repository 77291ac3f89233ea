"""What the caller may do, and for whom."""

from rules.errors import NeedsGmError
from rules.model.creatures import Creature, Enemy
from rules.model.scene import Caller, Scene


def runs_fights(scene: Scene, caller: Caller) -> bool:
    """A GM does, and so does anyone at a table that has never had one."""
    return caller.is_gm or not scene.seats.ever_filled


def controls(scene: Scene, caller: Caller, creature: Creature) -> bool:
    if isinstance(creature, Enemy):
        return runs_fights(scene, caller)
    return caller.is_gm or creature.owner == caller.id


def knows_numbers(scene: Scene, caller: Caller, enemy: Enemy) -> bool:
    return caller.is_gm or (enemy.owner == caller.id and not scene.seats.ever_filled)


def require_control(scene: Scene, caller: Caller, creature: Creature) -> None:
    if not controls(scene, caller, creature):
        player = "" if isinstance(creature, Enemy) else " or their player"
        raise NeedsGmError(f"Only a GM{player} can act for {creature.name}.")
