"""What the caller may do, and for whom."""

from rules.errors import NeedsGmError, RuleError
from rules.hints import Hint
from rules.model.attack import Attack
from rules.model.creatures import Character, Creature, Enemy
from rules.model.roll import Roll
from rules.model.scene import Caller, Scene


def runs_fights(scene: Scene, caller: Caller) -> bool:
    """Return whether the caller may run fights: a GM may, and so may anyone at a table that has never had one."""
    return caller.is_gm or not scene.seats.ever_filled


def controls(scene: Scene, caller: Caller, creature: Creature) -> bool:
    """Return whether the caller may act for the creature."""
    if isinstance(creature, Enemy):
        return runs_fights(scene, caller)
    return caller.is_gm or creature.owner == caller.id


def knows_numbers(scene: Scene, caller: Caller, enemy: Enemy) -> bool:
    """Return whether the caller may see an enemy's numbers: a GM, or whoever added it at a table with no GM."""
    return caller.is_gm or (enemy.owner == caller.id and not scene.seats.ever_filled)


def require_control(scene: Scene, caller: Caller, creature: Creature) -> None:
    """Refuse unless the caller may act for the creature."""
    if not controls(scene, caller, creature):
        player = "" if isinstance(creature, Enemy) else " or their player"
        raise NeedsGmError(f"Only a GM{player} can act for {creature.name}.")


def may_end_turn_as_player(caller: Caller, creature: Creature) -> bool:
    """Return whether the turn is the caller's own to end. Any other turn is ended by whoever runs the fight."""
    return not isinstance(creature, Enemy) and creature.owner == caller.id


def require_may_roll_damage(scene: Scene, caller: Caller, attack: Attack) -> None:
    """Refuse unless the caller controls the attacker or, once the attacker has left the game, runs the fight."""
    strike = attack.strikes[0]
    attacker = scene.read_or_none(strike.attacker)
    if not (controls(scene, caller, attacker) if attacker else runs_fights(scene, caller)):
        raise RuleError(f"That attack is {strike.name}'s. Only whoever plays them, or a GM, rolls its damage.")


def require_side_in_attack(scene: Scene, caller: Caller, attack: Attack) -> None:
    """Refuse unless the caller controls one of the attackers or targets."""
    if not any(controls(scene, caller, creature) for creature in _creatures_in(scene, attack)):
        raise RuleError("Only the two sides of an attack, or a GM, can say that.")


def require_knows_attack_numbers(scene: Scene, caller: Caller, attack: Attack) -> None:
    """Refuse unless the caller may see the numbers of every enemy in the attack."""
    enemies = [creature for creature in _creatures_in(scene, attack) if isinstance(creature, Enemy)]
    if not (caller.is_gm or (enemies and all(knows_numbers(scene, caller, enemy) for enemy in enemies))):
        raise RuleError("Enemies' numbers are for the GM.")


def _creatures_in(scene: Scene, attack: Attack) -> list[Creature]:
    """Return the attackers and targets who are still in the game, read-only."""
    ids = [strike.attacker for strike in attack.strikes]
    ids += (aim.target for strike in attack.strikes for aim in strike.aims)
    return [creature for creature in map(scene.read_or_none, ids) if creature]


def require_may_amend(caller: Caller, roll: Roll) -> None:
    """Refuse unless the caller made the roll or is a GM."""
    if not (caller.is_gm or roll.user == caller.id):
        raise RuleError(f"That roll is {roll.name}'s. Only its player or a GM can change it.")


def offered_character(scene: Scene, character_id: int, owner: int) -> Character:
    """Return a character who was offered to another player, or refuse if they are no longer that owner's."""
    character = scene[Character].get(character_id)
    if character is None or character.owner != owner:
        raise RuleError("That offer is over: the adventurer has changed hands or been deleted.", Hint.LIST_CHARACTERS)
    return character


def require_may_answer_offer(caller: Caller, character: Character, recipient: int, *, accepts: bool) -> None:
    """Refuse unless the caller is the offer's recipient, a GM, or the character's owner taking the offer back."""
    withdraws = caller.id == character.owner and not accepts
    if not (caller.is_gm or caller.id == recipient or withdraws):
        raise RuleError("That offer is for someone else.")
