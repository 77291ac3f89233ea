"""Declaring and rolling."""

from rules.character.tracks import mark
from rules.checks.pools import read_check, sheet_pool
from rules.dice.notation import Request
from rules.dice.plain import throw_plain
from rules.dice.throw import throw
from rules.errors import RuleError
from rules.model.creatures import Character, Creature
from rules.model.roll import Modifier, OpenRoll, Roll
from rules.model.scene import Caller, Scene
from rules.model.traits import Standing
from rules.modifiers.rolls import roll_modifiers


def make_roll(scene: Scene, caller: Caller, character: Character | None, request: Request) -> Roll:
    """Roll what someone typed, for their character if they have one."""
    if character is None:
        roll = scene[Roll].add(Roll(id=scene.new_id(), user=caller.id, name=caller.name, roller=caller.id))
    else:
        roll = declare(scene, character)
        if request.secret and character.owner != caller.id:
            # What a GM rolls in secret for a character must not show to its player, even by settling their roll.
            roll.user = roll.roller = caller.id
    roll.label, roll.tn, roll.secret = request.label, request.tn, request.secret
    if request.handfuls:
        if request.order:
            raise RuleError("Order can be Invoked on a test, not on plain dice.", "/roll 7k3 order")
        roll.plain = [throw_plain(request.handfuls, request.pool.flat, scene.dice) for _ in range(request.times)]
        return roll
    rerolls = 0
    if not request.names:
        roll.base = request.pool
        if character:
            roll.unapplied = unapplied(scene, character)
    elif character is None:
        raise RuleError(
            f"{request.names[0]} needs a sheet, and you have no active character here. Make one, or type the pool.",
            "/character new name:Mara",
            "/roll 5k3",
        )
    else:
        check = read_check(scene.catalogue, request.names)
        rerolls = sheet_pool(scene, character, check).write_to(roll)
        if check.emphasis and not (rerolls or request.emphasis):
            roll.lacks = check.emphasis
        if any(request.pool):
            roll.modifiers.append(Modifier("typed", request.pool))
    rerolls = max(rerolls, int(request.emphasis))
    cast(scene, roll, order=request.order, rerolls=rerolls, explode=request.explode, times=request.times)
    return roll


def declare(scene: Scene, creature: Creature) -> Roll:
    key = creature.id if isinstance(creature, Character) else None
    return scene[Roll].add(Roll(id=scene.new_id(), user=creature.owner, name=creature.name, character=key, roller=key))


def unapplied(scene: Scene, creature: Creature, skill: str | None = None) -> list[str]:
    """What would have changed a test, had its pool not been typed."""
    return [modifier.label for modifier in roll_modifiers(scene, creature, "test", skill)]


def cast(scene: Scene, roll: Roll, *, order: bool, rerolls: int, explode: int = 10, times: int = 1) -> None:
    """Throw a declared test. That settles the roller's last one."""
    pool = roll.pool
    roll.throws = [throw(pool, scene.dice, order=order, rerolls=rerolls, explode=explode) for _ in range(times)]
    if order and (character := scene[Character].get(roll.character)):
        roll.marks.append(mark(character, Standing.ORDER, times))
    if roll.roller:
        scene[OpenRoll].of(roll.roller).roll = roll.id


def settle(scene: Scene, character: int) -> None:
    if open_roll := scene[OpenRoll].get(character):
        open_roll.roll = None
