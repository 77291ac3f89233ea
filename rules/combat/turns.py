"""Beginning rounds, ending turns, and passing over players who are slow or absent."""

from rules.combat import order
from rules.combat.battle import roll_all
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.creatures import Creature
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.traits import Stance


def combatant_of(scene: Scene, creature: Creature) -> Combatant:
    """Return a creature's place in its fight, or refuse if it is in none."""
    combatant = scene[Combatant].get(creature.id)
    if combatant is None:
        raise RuleError(f"{creature.name} is not in a fight.", Hint.JOIN_FIGHT)
    return combatant


def begin_round(scene: Scene, fight: Fight) -> None:
    """Start the round's turns. Enemies keep their stances; a player who has not rolled can still join late."""
    if fight.acting:
        raise RuleError(f"Round {fight.round} has begun already.", Hint.NEXT_TURN)
    _roll_standing_stances(scene, fight)
    roll_all(scene, order.yet_to_roll(scene, fight, adventurers=False))
    if order.up_next(scene, fight) is None:
        raise RuleError("Nobody who can act has tested Battle this round.", Hint.JOIN_FIGHT)
    order.next_turn(scene, fight)


def end_turn(scene: Scene, fight: Fight) -> None:
    """End the present turn. If that opens a new round, test Battle for everyone with a standing stance."""
    order.next_turn(scene, fight)
    _roll_standing_stances(scene, fight)


def leave(scene: Scene, combatant: Combatant) -> None:
    """Take a combatant out of the fight. If that opens a new round, test Battle for everyone with a standing stance."""
    order.take_out(scene, combatant.id)
    _roll_standing_stances(scene, scene[Fight].get_or_create(combatant.fight))


def skip(scene: Scene, combatant: Combatant) -> None:
    """Pass over someone's turn this round, whether or not it has come."""
    fight = scene[Fight].get_or_create(combatant.fight)
    if combatant.acted:
        raise RuleError("They have had their turn this round.", Hint.SHOW_FIGHT)
    if not (fight.acting and combatant.battle):
        raise RuleError("Only a turn that is still to come in a round under way can be skipped.", Hint.GO_AWAY)
    up = [each.id for each in order.up_now(scene, fight)]
    if up == [combatant.id]:
        end_turn(scene, fight)
        return
    combatant.acted = True
    if fight.acting == combatant.id:
        fight.acting = next(partner for partner in up if partner != combatant.id)


def set_away(scene: Scene, combatant: Combatant, *, away: bool) -> None:
    """Mark a combatant as away or back. Going away passes on their turn, if it is now."""
    fight = scene[Fight].get_or_create(combatant.fight)
    # Passing the turn may start a round, which must not roll for someone who is leaving.
    standing_stance, combatant.standing = combatant.standing, None
    if away and any(each.id == combatant.id for each in order.up_now(scene, fight)):
        skip(scene, combatant)
    place = scene[Combatant].get_or_create(combatant.id)
    place.away, place.standing = away, standing_stance


def _roll_standing_stances(scene: Scene, fight: Fight) -> None:
    """Before a round begins, test Battle for each combatant who asked to keep one stance every round."""
    if not fight.acting:
        for combatant in order.yet_to_roll(scene, fight):
            if combatant.standing:
                roll_all(scene, [combatant], combatant.standing)


def fight_in_round(scene: Scene, channel: int, round_id: int) -> Fight:
    """Return a channel's fight, or refuse if it is no longer in the round that a button was made for."""
    fight = scene[Fight].get_or_create(channel)
    if fight.round_id != round_id:
        raise RuleError("That round is over.", Hint.SHOW_FIGHT)
    return fight


def whose_turn(scene: Scene, fight: Fight, turn_id: int) -> Creature:
    """Return who is up, or refuse if the turn that a button was made for has ended."""
    if fight.turn_id != turn_id or fight.acting is None:
        raise RuleError("That turn has ended already.", Hint.SHOW_FIGHT)
    return scene.creature(fight.acting)


def is_ready_to_begin(scene: Scene, fight: Fight) -> bool:
    """Return whether the round has yet to begin, and no adventurer still has to test Battle."""
    return not fight.acting and not order.yet_to_roll(scene, fight, enemies=False)


def set_standing_stance(scene: Scene, creature: Creature, stance: Stance | None) -> None:
    """Have Battle tested for a combatant in that stance in every later round, or with None stop that."""
    scene[Combatant].get_or_create(creature.id).standing = stance
