"""Joining a fight and testing Battle."""

from rules.checks.pools import sheet_pool
from rules.checks.rolling import cast, new_roll, unapplied
from rules.combat.order import is_down, next_turn, up_next, waiting
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Enemy, Guest
from rules.model.fight import BattleResult, Combatant, Fight
from rules.model.gear import Item
from rules.model.roll import BattleTest, Roll
from rules.model.scene import Caller, Scene
from rules.model.traits import BATTLE, Stance
from rules.modifiers.rolls import Influence, influence
from rules.modifiers.sources import Situation
from rules.names import NAME_LIMIT, tidy, unused

COMBATANT_LIMIT = 40


def new_guest(scene: Scene, caller: Caller, pool: Pool) -> Guest:
    [name] = unused(tidy(caller.name)[:NAME_LIMIT] or "Guest", (creature.name for creature in scene.creatures()))
    return scene[Guest].add(Guest(id=scene.new_id(), name=name, owner=caller.id, pool=pool))


def guest_of(scene: Scene, fight: Fight, user: int) -> Guest | None:
    guests = (scene[Guest].get(combatant.id) for combatant in scene.combatants(fight))
    return next((guest for guest in guests if guest and guest.owner == user), None)


def join(scene: Scene, fight: Fight, creature: Creature, stance: Stance) -> Combatant:
    """The creature's place in the fight, made if it has none."""
    if combatant := scene[Combatant].get(creature.id):
        if combatant.fight != fight.id:
            raise RuleError(
                f"{creature.name} is in a fight in another channel, and can be in one at a time.",
                f"/fight remove who:{creature.name}",
            )
        return combatant
    if isinstance(creature, Character):
        if creature.retired:
            raise RuleError(f"{creature.name} is retired.", f"/character switch name:{creature.name}")
        if guest := guest_of(scene, fight, creature.owner):
            return _take_over(scene, fight, guest, creature)
    if len(scene.combatants(fight)) >= COMBATANT_LIMIT:
        raise RuleError(f"A fight holds at most {COMBATANT_LIMIT} combatants.", "/fight remove who:Ogre")
    return scene[Combatant].add(Combatant(id=creature.id, fight=fight.id, stance=stance))


def _take_over(scene: Scene, fight: Fight, guest: Guest, character: Character) -> Combatant:
    """A player who makes a sheet in mid-fight keeps their place, and gets no second one."""
    place = scene[Combatant].of(guest.id).model_copy(update={"id": character.id})
    character.conditions = character.conditions or guest.conditions
    character.afflictions = character.afflictions or guest.afflictions
    character.maladies = character.maladies or guest.maladies
    scene[Combatant].remove(guest.id)
    scene[Guest].remove(guest.id)
    if fight.acting == guest.id:
        fight.acting = character.id
    return scene[Combatant].add(place)


def roll_battle(
    scene: Scene,
    combatant: Combatant,
    stance: Stance,
    *,
    typed: Pool | None = None,
    weapon: Item | None = None,
    order: bool = False,
) -> Roll:
    """Test Battle for someone who has not yet done so this round."""
    creature = scene.creature(combatant.id)
    if is_down(scene, combatant):
        raise RuleError(
            f"{creature.name} is down, and must be healed to fight on.", f"/heal amount:10 who:{creature.name}"
        )
    if order and isinstance(creature, Enemy):
        raise RuleError("Only adventurers Invoke Order.", f"/battle {stance} who:{creature.name}")
    roll = new_roll(scene, creature)
    roll.title, roll.secret = "Battle", isinstance(creature, Enemy)
    roll.battle = BattleTest(combatant.id, stance, scene[Fight].of(combatant.fight).turn_id)
    check = Check(skill=BATTLE, emphasis=stance.label, stance=stance, weapon=weapon)
    cast(scene, roll, _build_pool(scene, creature, check, typed, roll), order=order)
    if not roll.unapplied:
        creature.afflictions = []
    combatant.stance = stance
    combatant.battle = BattleResult(roll.throws[0].total, scene.dice.toss(), roll.id)
    return roll


def _build_pool(scene: Scene, creature: Creature, check: Check, typed: Pool | None, roll: Roll) -> Influence:
    if isinstance(creature, Guest):
        creature.pool = roll.base = typed or creature.pool
    elif typed:
        roll.base, roll.unapplied = typed, unapplied(scene, creature, BATTLE)
        return Influence()
    elif isinstance(creature, Character):
        _, roll.base, roll.basis, how = sheet_pool(scene, creature, check)
        return how
    else:
        roll.base, roll.basis = scene.catalogue.enemies[creature.power].tests, f"Power {creature.power}"
    return influence(scene, creature, Situation("test", BATTLE))


def roll_the_rest(scene: Scene, fight: Fight) -> list[Roll]:
    """Test Battle for all who have not, each in their last stance."""
    rest = waiting(scene, fight)
    if not rest:
        raise RuleError("Everyone has tested Battle this round.", "/fight show")
    return [roll_battle(scene, combatant, combatant.stance) for combatant in rest]


def begin(scene: Scene, fight: Fight) -> None:
    """Start the round's turns. Enemies keep their stances; a player who has not rolled can still join late."""
    if fight.acting:
        raise RuleError(f"Round {fight.round} has begun already.", "/fight next")
    for combatant in waiting(scene, fight, adventurers=False):
        roll_battle(scene, combatant, combatant.stance)
    if up_next(scene, fight) is None:
        raise RuleError("Nobody who can act has tested Battle this round.", "/battle aggressive")
    next_turn(scene, fight)
