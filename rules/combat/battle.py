"""Joining a fight and testing Battle."""

from rules.character.timed_effects import end_effects, use_up_effects
from rules.checks.rolling import new_roll, throw_test, unapplied_penalties
from rules.combat.creature_checks import pool_for
from rules.combat.order import is_down, yet_to_roll
from rules.dice.plain import PlainThrow
from rules.dice.pool import Pool
from rules.errors import InFightError, RuleError
from rules.hints import Hint
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster, Summon
from rules.model.deed_state import TriggerEvent
from rules.model.effects import ActionEffect
from rules.model.fight import BattleResult, Combatant, Fight
from rules.model.gear import Item
from rules.model.roll import BattleTest, Roll
from rules.model.scene import Caller, Scene
from rules.model.traits import BATTLE, Stance
from rules.modifiers.applicable import effects_of_kind, special_rule
from rules.modifiers.circumstances import Situation
from rules.modifiers.rolls import RollModifiers, roll_modifiers
from rules.names import NAME_LIMIT, tidy, unused_names

COMBATANT_LIMIT = 40
FIGHT_LIMIT = 25
"""The most fights at one time, in all of a campaign's channels and threads."""
ONE_FIVE = "Set one die to 5"


def new_guest(scene: Scene, caller: Caller, pool: Pool) -> Guest:
    """Make a stand-in for a player whose sheet is on paper, with the pool that they test Battle with."""
    [name] = unused_names(tidy(caller.name)[:NAME_LIMIT] or "Guest", (creature.name for creature in scene.creatures()))
    return scene[Guest].add(Guest(id=scene.new_id(), name=name, owner=caller.id, pool=pool))


def guest_of(scene: Scene, fight: Fight, user: int) -> Guest | None:
    """Return the user's stand-in in this fight, if they have one."""
    guest_ids = (guest.id for guest in scene[Guest].read_all() if guest.owner == user)
    return scene[Guest].get(
        next((guest_id for guest_id in guest_ids if scene[Combatant].get_or_create(guest_id).fight == fight.id), None)
    )


def join(scene: Scene, fight: Fight, creature: Creature, stance: Stance) -> Combatant:
    """Return the creature's place in the fight, adding it if it has none."""
    if combatant := scene[Combatant].get(creature.id):
        if combatant.fight != fight.id:
            leave = Hint.REMOVE_NAMED_COMBATANT.with_values(creature.name)
            raise InFightError(creature.name, combatant.fight, "can be in one at a time.", leave)
        return combatant
    if isinstance(creature, Character):
        if creature.retired:
            raise RuleError(f"{creature.name} is retired.", Hint.SWITCH_TO_NAMED.with_values(creature.name))
        if guest := guest_of(scene, fight, creature.owner):
            return _take_over(scene, fight, guest, creature)
    if len(scene.combatants(fight)) >= COMBATANT_LIMIT:
        raise RuleError(f"A fight holds at most {COMBATANT_LIMIT} combatants.", Hint.REMOVE_COMBATANT)
    if len({each.fight for each in scene[Combatant].read_all()} - {fight.id}) >= FIGHT_LIMIT:
        raise RuleError(f"A campaign can have {FIGHT_LIMIT} fights at a time.", Hint.END_ALL_FIGHTS)
    return scene[Combatant].add(Combatant(id=creature.id, fight=fight.id, stance=stance))


def _take_over(scene: Scene, fight: Fight, guest: Guest, character: Character) -> Combatant:
    """Give a guest's place and ailments to the sheet that their player has made in mid-fight."""
    place = scene[Combatant].get_or_create(guest.id).model_copy(update={"id": character.id})
    character.conditions = character.conditions or guest.conditions
    character.afflictions = character.afflictions or guest.afflictions
    character.maladies = character.maladies or guest.maladies
    character.effects += guest.effects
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
    five: bool = False,
) -> Roll:
    """Test Battle for a combatant who has yet to, and for those of their group who have the same pool.

    `typed` is a pool to roll in place of their own, and `five` uses an effect that sets one die to 5.
    """
    creature = scene.creature(combatant.id)
    if is_down(scene, combatant):
        raise RuleError(
            f"{creature.name} is down, and must be healed to fight on.", Hint.HEAL_NAMED.with_values(creature.name)
        )
    if cause := forbidden_stances(scene, creature).get(stance):
        raise RuleError(f"{creature.name} cannot be {stance.label}, because of {cause}.", Hint.JOIN_FIGHT_FOCUSED)
    if order and isinstance(creature, Monster):
        raise RuleError("Only adventurers Invoke Order.", Hint.TAKE_STANCE_FOR.with_values(stance, creature.name))
    fight = scene[Fight].get_or_create(combatant.fight)
    roll = new_roll(scene, creature)
    roll.title, roll.secret = "Battle", isinstance(creature, Enemy)
    roll.battle = BattleTest(stance, fight.turn_id)
    check = Check(skill=BATTLE, emphasis=stance.label, stance=stance, weapon=weapon, facts=[ONE_FIVE] if five else [])
    modifiers = _build_pool(scene, creature, check, typed, roll)
    if five and not modifiers.one_five:
        raise RuleError(
            f"{creature.name} has nothing that sets a die to 5 on this test.", Hint.TAKE_STANCE.with_values(stance)
        )
    if combatant.fixed is None or typed:
        throw_test(scene, roll, modifiers, order=order)
    else:
        roll.plain = [PlainThrow([], combatant.fixed + sum(modifier.pool.flat for modifier in modifiers.modifiers), [])]
    partners = _partners(scene, combatant, check, stance)
    if partners:
        roll.name += f" and {len(partners)} more"
    toss = -1 if special_rule(scene, creature, "wins-ties") else scene.dice.toss()
    result = BattleResult(roll.repeats[0].total, toss, roll.id)
    for tester in (combatant, *partners):
        _take_place(scene, tester.id, stance, result, None if roll.unapplied else modifiers)
        bring_summons(scene, scene[Combatant].get_or_create(tester.id))
    return roll


def _partners(scene: Scene, combatant: Combatant, check: Check, stance: Stance) -> list[Combatant]:
    """Return the others of a combatant's group who have yet to test Battle, and who can share this test."""
    if not combatant.group:
        return []
    creature = scene.creature(combatant.id)
    return [
        other
        for other in yet_to_roll(scene, scene[Fight].get_or_create(combatant.fight))
        if other.group == combatant.group
        and other.id != combatant.id
        and pool_for(scene, scene.read(other.id), check).pool == pool_for(scene, creature, check).pool
        and stance not in forbidden_stances(scene, scene.read(other.id))
    ]


def bring_summons(scene: Scene, summoner: Combatant) -> None:
    """Add a combatant's summons to the fight. Those that share the Battle test act just after their summoner."""
    fight = scene[Fight].get_or_create(summoner.fight)
    for summon in (*scene[Summon].read_all(), *scene[Enemy].read_all()):
        if not (summon.bond and summon.bond.caster == summoner.id):
            continue
        place = scene[Combatant].get(summon.id)
        if place is None and len(scene.combatants(fight)) < COMBATANT_LIMIT:
            place = join(scene, fight, summon, summoner.stance)
            place.group = summon.bond.id if summon.bodies > 1 else None
        if place and place.fight == fight.id and summon.shares_battle and summoner.battle and not place.battle:
            _take_place(scene, summon.id, summoner.stance, summoner.battle, RollModifiers())


def forbidden_stances(scene: Scene, creature: Creature) -> dict[Stance, str]:
    """Return the stances that a creature cannot take, each with the name of what forbids it."""
    action_effects = effects_of_kind(scene, creature, ActionEffect)
    return {effect.no_stance: source.label for source, effect in action_effects if effect.no_stance}


def _take_place(
    scene: Scene, creature_id: int, stance: Stance, result: BattleResult, applied: RollModifiers | None
) -> None:
    """Give a combatant their stance and result. If modifiers were `applied`, use up what lasts for one Battle test."""
    place, creature = scene[Combatant].get_or_create(creature_id), scene.creature(creature_id)
    place.stance, place.battle, place.away = stance, result, False
    place.slowed = [*creature.afflictions]
    scene.cues.append(TriggerEvent("battle", creature_id))
    if applied:
        creature.afflictions = []
        use_up_effects(creature, applied.modifiers)
        end_effects(scene, creature_id, lambda effect: effect.until == "next-battle")


def _build_pool(scene: Scene, creature: Creature, check: Check, typed: Pool | None, roll: Roll) -> RollModifiers:
    """Set the base pool of a Battle test's roll, and return its modifiers."""
    if isinstance(creature, Guest):
        creature.pool = roll.base = typed or creature.pool
        return roll_modifiers(scene, creature, Situation("test", BATTLE))
    if typed:
        roll.base, roll.unapplied = typed, unapplied_penalties(scene, creature, BATTLE)
        return RollModifiers()
    _, roll.base, roll.basis, modifiers, _ = pool_for(scene, creature, check)
    return modifiers


def roll_all(scene: Scene, combatants: list[Combatant], stance: Stance | None = None) -> list[Roll]:
    """Test Battle for each combatant, by default in their last stance. A group gets one test."""
    places = [scene[Combatant].get_or_create(combatant.id) for combatant in combatants]
    return [roll_battle(scene, place, _allowed_stance(scene, place, stance)) for place in places if not place.battle]


def _allowed_stance(scene: Scene, place: Combatant, wanted: Stance | None) -> Stance:
    """Return the wanted stance, or else the last one, or another if that is forbidden."""
    forbidden = forbidden_stances(scene, scene.read(place.id))
    return next(
        (stance for stance in (wanted or place.stance, *reversed(Stance)) if stance not in forbidden), place.stance
    )


def roll_the_rest(scene: Scene, fight: Fight) -> list[Roll]:
    """Test Battle for everyone who has yet to this round."""
    rest = yet_to_roll(scene, fight)
    if not rest:
        raise RuleError("Everyone has tested Battle this round.", Hint.SHOW_FIGHT)
    return roll_all(scene, rest)
