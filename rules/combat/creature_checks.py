"""A test for anyone in a fight: from a sheet, or with an enemy's one pool."""

from rules.character.timed_effects import use_up_effects
from rules.checks.pools import SheetPool, check_title, read_check, sheet_pool, situation_of
from rules.checks.rolling import new_roll, roll_declared, roll_typed, throw_test
from rules.dice.notation import RollRequest
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Check, Declaration
from rules.model.creatures import Character, Creature, Enemy, Monster, Summon
from rules.model.roll import Modifier, Roll
from rules.model.scene import Caller, Scene
from rules.modifiers.rolls import roll_modifiers
from rules.modifiers.weapons import enemy_base


def pool_for(scene: Scene, creature: Creature, check: Check) -> SheetPool:
    """Return the pool that a creature would roll for a test, with where it comes from."""
    if isinstance(creature, Character | Summon):
        return sheet_pool(scene, creature, check)
    bonuses = roll_modifiers(scene, creature, situation_of(check, check.attribute), check.bonus)
    if check.boost:
        bonuses.modifiers.append(Modifier(*check.boost))
    if isinstance(creature, Enemy) and creature.nature.morale and check.emphasis == "Morale":
        bonuses.modifiers.append(Modifier("morale", Pool(flat=creature.nature.morale)))
    return SheetPool(check_title(scene.catalogue, check), *enemy_base(scene, creature, "tests", bonuses), bonuses)


def roll_check(
    scene: Scene, creature: Creature, check: Check, *, tn: int | None = None, order: bool = False, times: int = 1
) -> Roll:
    """Roll a test for any creature, and store the roll."""
    if isinstance(creature, Character):
        return roll_declared(
            scene, Declaration(user=creature.owner, character=creature.id, check=check, tn=tn, order=order)
        )
    if order:
        raise RuleError("Only adventurers Invoke Order.", Hint.ROLL_SKILL_FOR.with_values(creature.name))
    roll = new_roll(scene, creature, creature.owner if isinstance(creature, Enemy) else None)
    roll.title, roll.base, roll.basis, modifiers, _ = pool_for(scene, creature, check)
    roll.tn = tn
    throw_test(scene, roll, modifiers, times=times)
    use_up_effects(creature, roll.modifiers)
    return roll


def roll_for_monster(scene: Scene, enemy: Monster, request: RollRequest) -> Roll:
    """Roll what was typed for an enemy or a summons.

    An enemy's named test is secret, since it uses its pool. A typed pool is as open as its roller makes it.
    """
    if not request.names:
        return roll_typed(scene, Caller(enemy.owner, enemy.name, is_gm=True), enemy, request)
    roll = roll_check(
        scene, enemy, read_check(scene.catalogue, request), tn=request.tn, order=request.order, times=request.times
    )
    roll.label = request.label
    return roll


def roll_for_summon(scene: Scene, summon: Summon, request: RollRequest) -> Roll:
    """Roll for a player's summons. Unlike an enemy's roll, it is secret only if that was asked for."""
    roll = roll_for_monster(scene, summon, request)
    roll.secret = request.secret
    return roll
