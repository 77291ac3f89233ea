"""Taking and healing damage."""

from typing import NamedTuple

from rules.character.minions import heal_bodies, wound_bodies
from rules.character.several import Outcomes, for_each
from rules.character.timed_effects import break_effects
from rules.dice.notation import RollRequest, parse_sum
from rules.dice.plain import PlainThrow, throw_plain
from rules.dice.pool import Pool
from rules.dice.throw import Throw, throw
from rules.errors import RuleError
from rules.hints import Example, Hint
from rules.model.creatures import Character, Creature, Enemy, Guest, is_group
from rules.model.deed_state import DeathSave, TriggerEvent
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import Stat, State
from rules.modifiers.applicable import ANY_TIME, immunity, special_rule
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import bodies_standing, full_health, state
from rules.modifiers.load import conditions
from rules.modifiers.stats import stat
from rules.plurals import counted

DEATH_SAVE_PER_CONDITION = 3


class Wound(NamedTuple):
    """The result of damaging or healing a creature."""

    creature: Creature
    amount: int
    """The damage or healing that was typed or rolled."""
    dice: Throw | PlainThrow | None
    reduction: int
    applied: int
    """How much the creature's damage changed."""
    state: State
    pool: Pool | None = None
    """The pool as it was typed, before the ten-dice rule."""
    save: DeathSave | None = None
    halved_by: str | None = None
    """The label of what halved the damage, if anything did."""
    fell: int = 0
    """How many of a group of minions fell."""


class _RolledAmount(NamedTuple):
    total: int
    dice: Throw | PlainThrow | None = None
    pool: Pool | None = None


def damage_each(scene: Scene, creatures: list[Creature], text: str, *, reduce: bool = True) -> Outcomes[Wound]:
    """Deal typed damage to each creature that has Health. Its dice are rolled once for all of them."""
    rolled = _roll_amount(scene, text, Hint.DEAL_DAMAGE)

    def damage(creature: Creature) -> Wound:
        _require_health(creature)
        return take_damage(scene, creature, rolled.total, reduce=reduce)._replace(dice=rolled.dice, pool=rolled.pool)

    return for_each(creatures, damage)


def take_damage(
    scene: Scene,
    creature: Creature,
    amount: int,
    *,
    reduce: bool = True,
    situation: Situation = ANY_TIME,
    bodies: int = 1,
) -> Wound:
    """Deal damage to a creature, after any halving and reduction, and cue what being hurt triggers.

    `situation` is from the side of the creature that is hurt, so its `versus` is the attacker. In a group of minions,
    that many `bodies` each take the damage.
    """
    halved_by = special_rule(scene, creature, "half-damage", situation)
    reduction = reduction_of(scene, creature, situation) if reduce else 0
    through = max(0, amount // (2 if halved_by else 1) - reduction)
    damage_before, fell = creature.damage, 0
    if is_group(creature):
        bodies = min(bodies, bodies_standing(scene, creature))
        fell = wound_bodies(scene, creature, through, bodies)
    else:
        bodies = 1
        creature.damage += max(0, min(through, full_health(scene, creature) - creature.damage))
    taken = creature.damage - damage_before
    save = fall_if_down(scene, creature) if through else None
    if through:
        break_effects(scene, creature, "hurt", situation.versus)
        tags = tuple(situation.tags)
        scene.cues.append(TriggerEvent("hurt", creature.id, situation.versus, situation.test, tags, through))
        if situation.versus and situation.versus != creature.id:
            dealt = TriggerEvent("damage", situation.versus, creature.id, situation.test, tags, through)
            scene.cues.append(dealt._replace(bodies=bodies - fell))
    return Wound(creature, amount, None, reduction, taken, state(scene, creature), None, save, halved_by, fell)


def reduction_of(scene: Scene, creature: Creature, situation: Situation) -> int:
    """Return the creature's damage reduction in that situation."""
    if special_rule(scene, creature, "no-reduction", situation):
        return 0
    return stat(scene, creature, Stat.REDUCTION, situation).value


def fall_if_down(scene: Scene, creature: Creature) -> DeathSave | None:
    """Mark a creature that is down as felled until it is healed, and return the death save if it rolls one.

    Only a living character rolls a death save, and each further one is harder.
    """
    creature.felled = state(scene, creature) == State.DOWN
    if not (isinstance(creature, Character) and creature.felled) or creature.dead:
        return None
    [face] = scene.dice.roll(1)
    condition_count = 0 if immunity(scene, creature, "death-conditions") else len(conditions(scene, creature))
    effects = stat(scene, creature, Stat.DEATH_SAVE)
    parts = [
        Modifier(counted(condition_count, "condition"), Pool(flat=DEATH_SAVE_PER_CONDITION * condition_count)),
        Modifier("earlier saves", Pool(flat=scene.rulings.further_save * creature.saves), house=True),
        Modifier(", ".join(each.label for each in effects.modifiers), Pool(flat=effects.value)),
    ]
    bonus = sum(each.pool.flat for each in parts)
    creature.saves += 1
    counting = [each for each in parts if each.pool.flat]
    return DeathSave(face=face, bonus=bonus, deadly=face + bonus >= scene.rulings.death_save, modifiers=counting)


def heal_each(scene: Scene, creatures: list[Creature], text: str) -> Outcomes[Wound]:
    """Heal each creature that can heal by a typed amount. Its dice are rolled once for all of them."""
    amount, dice, pool = _roll_amount(scene, text, Hint.HEAL)

    def heal(creature: Creature) -> Wound:
        _require_health(creature)
        if cause := special_rule(scene, creature, "no-healing"):
            raise RuleError(
                f"{creature.name} cannot heal, because of {cause}.", Hint.REMOVE_NAMED_EFFECT.with_values(cause)
            )
        return Wound(creature, amount, dice, 0, heal_damage(scene, creature, amount), state(scene, creature), pool)

    return for_each(creatures, heal)


@read_only
def _full_health_if_healable(scene: Scene, creature: Creature) -> int | None:
    """Return the creature's full Health, or None if something forbids it to heal."""
    return None if special_rule(scene, creature, "no-healing") else full_health(scene, creature)


def heal_damage(scene: Scene, creature: Creature, amount: int) -> int:
    """Heal up to that much of a creature's damage, and return how much was healed."""
    if amount <= 0 or (full := _full_health_if_healable(scene, creature)) is None:
        return 0
    if is_group(creature):
        healed = heal_bodies(scene, creature, amount)
    else:
        # Health may have fallen since the damage was taken.
        damage = min(creature.damage, full)
        healed = min(amount, damage)
        creature.damage = damage - healed
    break_effects(scene, creature, "healed")
    creature.felled = creature.damage >= full_health(scene, creature)
    if isinstance(creature, Character) and not creature.felled:
        if creature.saves:
            creature.fall += 1
        creature.saves = 0
    return healed


def _require_health(creature: Creature) -> None:
    if isinstance(creature, Guest):
        raise RuleError(f"{creature.name} has no sheet here, so no Health to track.", Hint.NEW_CHARACTER)
    if isinstance(creature, Enemy) and creature.hazard:
        raise RuleError(
            f"{creature.name} is a hazard, and has no Health.", Hint.REMOVE_NAMED_COMBATANT.with_values(creature.name)
        )


def read_amount(text: str, example: Example) -> RollRequest:
    """Read an amount of damage or healing, which is dice or a number above 0."""
    request = parse_sum(text, example)
    if not (request.handfuls or request.pool.rolled or request.pool.kept) and request.pool.flat < 1:
        raise RuleError("The amount must be 1 or more.", example)
    return request


def _roll_amount(scene: Scene, text: str, example: Example) -> _RolledAmount:
    request = read_amount(text, example)
    if request.handfuls:
        plain = throw_plain(request.handfuls, request.pool.flat, scene.dice)
        return _RolledAmount(max(0, plain.total), plain)
    if request.pool.rolled or request.pool.kept:
        thrown = throw(request.pool, scene.dice)
        return _RolledAmount(max(0, thrown.total), thrown, request.pool)
    return _RolledAmount(request.pool.flat)
