"""Declaring tests and throwing the dice for them."""

from rules.character.timed_effects import use_up_effects
from rules.character.tracks import invoke, mark_track
from rules.character.treasure import spend_treasure
from rules.checks.pools import SheetPool, read_check, sheet_pool, situation_of, threshold
from rules.dice.notation import RollRequest
from rules.dice.plain import throw_plain
from rules.dice.pool import Pool
from rules.dice.throw import Throw, all_fives, throw
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.challenge import Challenge
from rules.model.checks import Check, Declaration, Treatment
from rules.model.creatures import Character, Creature, Enemy, Guest
from rules.model.deed_state import TriggerEvent
from rules.model.roll import Modifier, OpenRoll, Roll, TrackChange
from rules.model.scene import Caller, Scene
from rules.model.traits import BATTLE, Contest, Stat, TrackName
from rules.modifiers.circumstances import Situation
from rules.modifiers.rolls import RollModifiers, roll_modifiers
from rules.modifiers.stats import stat
from rules.modifiers.weapons import MELEE, RANGED

REPUTATION_BEFORE = Pool(2, 2)
"""What a rank of Reputation adds when it is spent before the dice."""
TREASURE_BONUS = 5
"""What each rank of Treasure adds to a test to buy something."""
HELPED_BY_REPUTATION = (TrackName.RESOURCES, TrackName.REPUTATION)


def new_roll(scene: Scene, creature: Creature, secret_to: int | None = None) -> Roll:
    """Add a creature's roll to the scene, with no dice yet. `secret_to` is the user who makes it in secret."""
    character_id = creature.id if isinstance(creature, Character) else None
    roll = Roll(
        id=scene.new_id(), user=creature.owner, name=creature.mention, character=character_id, roller=character_id
    )
    roll.secret, roll.audience = bool(secret_to), scene.audience
    roll.enemy = isinstance(creature, Enemy)
    if isinstance(creature, Guest):
        roll.roller = creature.owner
    if secret_to and secret_to != creature.owner:
        # What a GM rolls in secret for a character must not show to its player, even by settling their roll.
        roll.user = roll.roller = secret_to
    return scene[Roll].add(roll)


def roll_typed(scene: Scene, caller: Caller, creature: Creature | None, request: RollRequest) -> Roll:
    """Roll a pool or plain dice that were typed out, for a creature or else in the caller's own name."""
    if creature:
        roll = new_roll(scene, creature, caller.id if request.secret else None)
    else:
        roll = scene[Roll].add(
            Roll(id=scene.new_id(), user=caller.id, name=caller.mention, roller=caller.id, secret=request.secret)
        )
        roll.audience = scene.audience
    roll.label, roll.tn = request.label, request.tn
    if request.handfuls:
        if request.order:
            raise RuleError("Order can be Invoked on a test, not on plain dice.", Hint.ROLL_WITH_ORDER)
        roll.plain = [throw_plain(request.handfuls, request.pool.flat, scene.dice) for _ in range(request.times)]
        return roll
    roll.base = request.pool
    if isinstance(creature, Character):
        roll.unapplied = unapplied_penalties(scene, creature)
    throw_test(
        scene,
        roll,
        RollModifiers(rerolls=int(request.emphasis), explode=request.explode),
        order=request.order,
        times=request.times,
    )
    return roll


def declare_test(scene: Scene, caller: Caller, character: Character | None, request: RollRequest) -> Declaration:
    """Return the declaration for a test that was typed by name, such as "Stealth". It needs a character."""
    if character is None:
        raise RuleError(
            f"{request.names[0]} needs a sheet, and you have no active character here. Make one, or type the pool.",
            Hint.NEW_CHARACTER,
            Hint.ROLL_POOL,
        )
    options = {name: getattr(request, name) for name in ("label", "tn", "order", "secret", "explode", "times")}
    return Declaration(user=caller.id, character=character.id, check=read_check(scene.catalogue, request), **options)


def declared_pool(scene: Scene, declaration: Declaration) -> SheetPool:
    """Return the pool for a declared test, with what is spent on it and its other options counted in."""
    plan = sheet_pool(scene, scene.character(declaration.character), declaration.check)
    modifiers = plan.influence.modifiers
    if declaration.reputation:
        modifiers.append(Modifier("Reputation spent", Pool().plus(REPUTATION_BEFORE, declaration.reputation)))
    if declaration.treasure:
        modifiers.append(Modifier("Treasure", Pool(flat=TREASURE_BONUS * sum(declaration.treasure))))
    if declaration.tn is None:
        modifiers += (each._replace(pool=Pool().plus(each.pool, -1)) for each in tn_changes(scene, declaration))
    plan.influence.explode = min(plan.influence.explode, declaration.explode)
    return plan


def tn_changes(scene: Scene, declaration: Declaration) -> list[Modifier]:
    """Return what Challenges' Assets add to a test's TN. A test that has no TN takes that off its total."""
    check = declaration.check
    if not any(challenge.assets for challenge in scene[Challenge].read_all()):
        return []
    emphasis = check.emphasis or (check.weapon.emphasis if check.weapon else None)
    situation = situation_of(check, check.attribute, emphasis)._replace(kind=None)
    return stat(scene, scene.character(declaration.character), Stat.TN, situation).modifiers


def final_tn(scene: Scene, declaration: Declaration) -> int | None:
    """Return a declared test's TN after Assets have changed it, or None if it has no TN."""
    if declaration.tn is None:
        return None
    return max(0, declaration.tn + sum(each.pool.flat for each in tn_changes(scene, declaration)))


def tn_working(scene: Scene, declaration: Declaration) -> list[str]:
    """Return a line that shows how Assets changed the TN, as a list that is empty if they did not."""
    changes = [] if declaration.tn is None else tn_changes(scene, declaration)
    parts = ", ".join(f"{each.label} {each.pool.signed()}" for each in changes)
    return [f"TN {final_tn(scene, declaration)} = {declaration.tn}, {parts}"] if changes else []


def threshold_for(scene: Scene, declaration: Declaration) -> tuple[str, int] | None:
    """Return the name and value of a test's Threshold. Attacks, Battle and opposed tests have none."""
    check = declaration.check
    if check.skill in (BATTLE, MELEE, RANGED) or check.contest == Contest.OPPOSED:
        return None
    return threshold(scene, scene.character(declaration.character), check)


def automatic_success(scene: Scene, declaration: Declaration) -> tuple[str, int] | None:
    """Return the name and value of the character's Threshold if it is above the TN, so that no roll is needed."""
    if declaration.tn is None or (named_threshold := threshold_for(scene, declaration)) is None:
        return None
    _, value = named_threshold
    return named_threshold if value > (final_tn(scene, declaration) or 0) else None


def roll_declared(scene: Scene, declaration: Declaration) -> Roll:
    """Roll a declared test, and spend what was declared on it. If its Threshold is enough, no dice are thrown."""
    character, check = scene.character(declaration.character), declaration.check
    plan = declared_pool(scene, declaration)
    roll = new_roll(scene, character, declaration.user if declaration.secret else None)
    roll.title, roll.label = plan.title, declaration.label
    roll.tn, roll.purpose = final_tn(scene, declaration), declaration.purpose
    plan.influence.notes += tn_working(scene, declaration)
    if check.contest == Contest.RESISTANCE:
        roll.title += " resistance"
    roll.threshold = automatic_success(scene, declaration)
    if roll.threshold:
        return roll
    roll.base, roll.basis = plan.base, plan.basis
    roll.standing = check.attribute if isinstance(check.attribute, TrackName) and not check.skill else None
    # A treatment's emphasis is only its method, so nobody has asked for a reroll.
    if check.tags is None and not (plan.influence.rerolls or isinstance(declaration.purpose, Treatment)):
        roll.lacks = check.emphasis or ""
    if declaration.reputation:
        roll.marks.append(spend_reputation(roll, character, declaration.reputation, declaration.times))
    for rank in declaration.treasure:
        spend_treasure(character, rank)
    for name, skill in plan.influence.added_tests.items():
        added = sheet_pool(scene, character, Check(skill=skill, tags=[]))
        total = throw_pool(scene, added.pool, added.influence).total
        plan.influence.modifiers.append(Modifier(name, Pool(flat=total)))
        plan.influence.notes.append(f"{name}: {added.title} {added.pool.as_rolled()} = {total}")
    fives = declaration.fives and bool(plan.influence.fives)
    throw_test(scene, roll, plan.influence, order=declaration.order and not fives, times=declaration.times, fives=fives)
    use_up_effects(character, roll.modifiers)
    if check.contest == Contest.OPPOSED and any(die.faces[0] == 1 for die in roll.throws[0].dice):
        scene.sightings.add("opposed-one")
    return roll


def spend_reputation(roll: Roll, character: Character, ranks: int, times: int = 1) -> TrackChange:
    """Take the ranks of Reputation that are spent on a roll off the sheet, or refuse if they cannot be."""
    if roll.standing not in HELPED_BY_REPUTATION:
        raise RuleError(
            "Reputation can be spent only on a test of Resources or Reputation.", Hint.ROLL_SPENDING_TREASURE
        )
    if times > 1:
        raise RuleError("Reputation is spent on one test, not on repeats.", Hint.ROLL_SPENDING_TREASURE)
    if not 1 <= ranks <= character.reputation.rank:
        raise RuleError(f"{character.name} has {character.reputation.rank} Reputation to spend.", Hint.SHOW_SHEET)
    return mark_track(character, TrackName.REPUTATION, 0, ranks=-ranks)


def unapplied_penalties(scene: Scene, creature: Creature, skill: str | None = None) -> list[str]:
    """Return the labels of the penalties that a test would have taken, had its pool not been typed out."""
    influence = roll_modifiers(scene, creature, Situation("test", skill))
    labels = [modifier.label for modifier in influence.modifiers if min(modifier.pool) < 0]
    if influence.keep_ones:
        labels.append("kept 1s")
    return labels


def throw_test(
    scene: Scene, roll: Roll, influence: RollModifiers, *, order: bool = False, times: int = 1, fives: bool = False
) -> None:
    """Throw a roll's dice `times` times. It becomes its roller's open roll, which settles their last one.

    `order` Invokes Order on each throw. `fives` counts every die as 5 instead of rolling it.
    """
    roll.modifiers, roll.notes, roll.rerolls, roll.retry = (
        influence.modifiers,
        influence.notes,
        influence.rerolls,
        influence.retry,
    )
    pool = roll.pool
    for _ in range(times):
        thrown = all_fives(pool) if fives else throw_pool(scene, pool, influence, order=order)
        thrown.floor = influence.floor
        roll.throws.append(thrown)
    cue_explosions(scene, roll, sum(thrown.exploded for thrown in roll.throws))
    if fives:
        roll.notes.append(f"{influence.fives}: every die counts 5")
    if order and (character := scene[Character].get(roll.character)):
        roll.marks.append(invoke(scene, character, TrackName.ORDER, times))
    if roll.roller:
        scene[OpenRoll].get_or_create(roll.roller).roll = roll.id


def throw_pool(scene: Scene, pool: Pool, influence: RollModifiers, *, order: bool = False) -> Throw:
    """Throw a pool with the rerolls, explosions and other dice rules that the modifiers give it."""
    return throw(
        pool,
        scene.dice,
        order=order,
        rerolls=influence.rerolls,
        explode=influence.explode,
        five=influence.one_five,
        keep_ones=influence.keep_ones,
    )


def cue_explosions(scene: Scene, roll: Roll, added: int) -> None:
    """Cue the triggers for exploding dice on a character's test, where `added` is what the explosions added.

    A secret roll cues nothing, since whatever was triggered would give it away.
    """
    if roll.character and roll.basis and added > 0 and not roll.secret:
        scene.cues.append(TriggerEvent("exploded", roll.character, amount=added))


def settle_open_roll(scene: Scene, roller: int | None, roll: int | None = None) -> None:
    """Close a roller's open roll to amendment. If a `roll` id is given, any other roll is left open."""
    if (open_roll := scene[OpenRoll].get(roller)) and roll in (None, open_roll.roll):
        open_roll.roll = None
