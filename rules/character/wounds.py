"""Taking and healing damage."""

from typing import NamedTuple

from rules.dice.notation import parse_sum
from rules.dice.plain import PlainThrow, throw_plain
from rules.dice.pool import Pool
from rules.dice.throw import Throw, throw
from rules.errors import RuleError
from rules.model.attack import DeathSave
from rules.model.creatures import Character, Creature, Enemy, Guest
from rules.model.scene import Scene
from rules.model.traits import Stat, State
from rules.modifiers.load import conditions
from rules.modifiers.stats import full_health, stat, state

DEATH_SAVE_PER_CONDITION = 3


class Wound(NamedTuple):
    """A change in someone's damage, either way."""

    creature: Creature
    amount: int
    dice: Throw | PlainThrow | None
    reduction: int
    applied: int
    state: State
    pool: Pool | None = None
    """As typed, before the ten-dice rule."""
    save: DeathSave | None = None


def hurt(scene: Scene, creature: Creature, text: str, *, reduce: bool = True) -> Wound:
    amount, dice, pool = _amount(scene, creature, text, "/damage amount:12")
    return wound(scene, creature, amount, reduce=reduce)._replace(dice=dice, pool=pool)


def wound(scene: Scene, creature: Creature, amount: int, *, reduce: bool = True) -> Wound:
    reduction = stat(scene, creature, Stat.REDUCTION).value if reduce else 0
    # A hit stops at the end of one body's Health, so it fells one minion at most.
    body = stat(scene, creature, Stat.HEALTH).value
    room = min(body - creature.damage % body, full_health(scene, creature) - creature.damage)
    taken = max(0, min(amount - reduction, room))
    creature.damage += taken
    save = death_save(scene, creature) if amount > reduction else None
    return Wound(creature, amount, None, reduction, taken, state(scene, creature), save=save)


def death_save(scene: Scene, creature: Creature) -> DeathSave | None:
    """Roll one if an adventurer is down. Each further one before they are healed is harder."""
    if not isinstance(creature, Character) or creature.dead or state(scene, creature) != State.DOWN:
        return None
    [face] = scene.dice.roll(1)
    bonus = DEATH_SAVE_PER_CONDITION * (len(conditions(scene.catalogue, creature)) + creature.saves)
    creature.saves += 1
    return DeathSave(face=face, bonus=bonus, deadly=face + bonus >= scene.rulings.death_save)


def heal(scene: Scene, creature: Creature, text: str) -> Wound:
    amount, dice, pool = _amount(scene, creature, text, "/heal amount:12")
    return Wound(creature, amount, dice, 0, mend(scene, creature, amount), state(scene, creature), pool)


def mend(scene: Scene, creature: Creature, amount: int) -> int:
    """Heal up to that much, and return how much it was."""
    # Health may have fallen since the damage was taken.
    damage = min(creature.damage, full_health(scene, creature))
    creature.damage = max(0, damage - max(0, amount))
    if isinstance(creature, Character) and creature.damage < damage:
        creature.fall += bool(creature.saves)
        creature.saves = 0
    return damage - creature.damage


def _amount(
    scene: Scene, creature: Creature, text: str, example: str
) -> tuple[int, Throw | PlainThrow | None, Pool | None]:
    if isinstance(creature, Guest):
        raise RuleError(f"{creature.name} has no sheet here, so no Health to track.", "/character new name:Mara")
    if isinstance(creature, Enemy) and creature.hazard:
        raise RuleError(f"{creature.name} is a hazard, and has no Health.", f"/fight remove who:{creature.name}")
    request = parse_sum(text, example)
    dice: Throw | PlainThrow
    if request.handfuls:
        dice = throw_plain(request.handfuls, request.pool.flat, scene.dice)
    elif request.pool.rolled or request.pool.kept:
        dice = throw(request.pool, scene.dice)
    elif request.pool.flat < 1:
        raise RuleError("The amount must be 1 or more.", "/damage amount:12", "/heal amount:12")
    else:
        return request.pool.flat, None, None
    return max(0, dice.total), dice, None if request.handfuls else request.pool
