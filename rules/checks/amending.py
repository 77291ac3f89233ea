"""What can be done to a test after the dice have fallen."""

from rules.character.tracks import mark, with_boxes
from rules.dice.throw import Throw
from rules.errors import RuleError
from rules.model.creatures import Character, Enemy, Track
from rules.model.fight import Combatant, Fight
from rules.model.roll import OpenRoll, Roll
from rules.model.scene import Scene
from rules.model.traits import Standing


def is_open(scene: Scene, roll: Roll) -> bool:
    """A Battle test is open until the next turn begins; any other, until its roller moves on. Enemies amend none."""
    if roll.battle:
        combatant = scene[Combatant].get(roll.battle.combatant)
        if scene[Enemy].get(roll.battle.combatant) or not (
            combatant and combatant.battle and combatant.battle.roll == roll.id
        ):
            return False
        return scene[Fight].of(combatant.fight).turn_id == roll.battle.turn_id
    open_roll = scene[OpenRoll].get(roll.roller)
    return open_roll is not None and open_roll.roll == roll.id


def chaos_price(scene: Scene, roll: Roll) -> tuple[Track, Track] | None:
    """The Chaos track before and after Invoking, where there is a sheet to mark."""
    character = scene[Character].get(roll.character)
    return (character.chaos, with_boxes(character.chaos, 1)) if character else None


def chaos_throw(scene: Scene, roll: Roll, repeat: int) -> Throw:
    """The throw, if Chaos can still be Invoked on it."""
    if roll.throws[repeat].has_chaos:
        raise RuleError("Chaos has been Invoked on that test already. It works once a test.")
    if roll.throws[repeat].has_order:
        raise RuleError("Order was Invoked on that test, so Chaos cannot be.")
    return _open_throw(scene, roll, repeat)


def invoke_chaos(scene: Scene, roll: Roll, repeat: int = 0, die: int | None = None) -> None:
    thrown = chaos_throw(scene, roll, repeat)
    if die is not None and not thrown.dice[die].kept:
        raise RuleError("Chaos rerolls a kept die, and that one is dropped.")
    thrown.use_chaos(scene.dice, die)
    if character := scene[Character].get(roll.character):
        roll.marks.append(mark(character, Standing.CHAOS))
    _update_order(scene, roll)


def use_emphasis(scene: Scene, roll: Roll, repeat: int, rerolls_left: int) -> None:
    """Spend a leftover reroll. `rerolls_left` is what the player saw, so that one tap spends one."""
    thrown = _open_throw(scene, roll, repeat)
    if thrown.rerolls_left != rerolls_left:
        raise RuleError("That emphasis reroll has been used.")
    if thrown.emphasis_die is None:
        raise RuleError("Emphasis rerolls come before Chaos, and Chaos has been Invoked.")
    thrown.use_emphasis(thrown.emphasis_die, scene.dice)
    _update_order(scene, roll)


def _open_throw(scene: Scene, roll: Roll, repeat: int) -> Throw:
    if not is_open(scene, roll):
        reason = "the fight has moved on" if roll.battle else f"{roll.name} has acted since"
        raise RuleError(f"That roll is settled: {reason}.")
    return roll.throws[repeat]


def _update_order(scene: Scene, roll: Roll) -> None:
    combatant = scene[Combatant].get(roll.battle.combatant) if roll.battle else None
    if combatant and combatant.battle:
        combatant.battle = combatant.battle._replace(total=roll.throws[0].total)
