"""Amending a test after the dice have fallen: Chaos, emphasis rerolls, spent Reputation and second tries."""

from rules.character.tracks import invoke
from rules.checks.buying import settle_lifestyle
from rules.checks.rolling import HELPED_BY_REPUTATION, cue_explosions, spend_reputation, throw_test
from rules.dice.pool import Pool
from rules.dice.throw import Throw
from rules.errors import RuleError, offered_choice
from rules.model.checks import Ask
from rules.model.creatures import Character, Monster
from rules.model.fight import Combatant, Fight
from rules.model.roll import Modifier, OpenRoll, Roll
from rules.model.scene import Scene
from rules.model.traits import TrackName
from rules.modifiers.rolls import RollModifiers

REPUTATION_AFTER = Pool(flat=5)
"""What a rank of Reputation adds when it is spent after the dice."""


def combatant_placed_by(scene: Scene, roll: Roll) -> Combatant | None:
    """Return the combatant whose place in the turn order this Battle test still decides, if there is one."""
    if not roll.battle:
        return None
    placed = (each.id for each in scene[Combatant].read_all() if each.battle and each.battle.roll == roll.id)
    return scene[Combatant].get(next(placed, None))


def is_open(scene: Scene, roll: Roll) -> bool:
    """Return whether a roll is still open to amendment.

    A Battle test is open until the next turn begins, and never for an enemy or a summons. Any other test is open until
    its roller moves on.
    """
    if roll.battle:
        combatant = combatant_placed_by(scene, roll)
        return bool(
            combatant
            and not isinstance(scene.read(combatant.id), Monster)
            and scene[Fight].get_or_create(combatant.fight).turn_id == roll.battle.turn_id
        )
    open_roll = scene[OpenRoll].get(roll.roller)
    return open_roll is not None and open_roll.roll == roll.id


def throw_open_to_chaos(scene: Scene, roll: Roll, repeat: int) -> Throw:
    """Return the roll's throw at index `repeat`, or refuse if Chaos can no longer be Invoked on it."""
    if offered_choice(roll.throws, repeat).has_chaos:
        raise RuleError("Chaos has been Invoked on that test already. It works once a test.")
    if roll.favors:
        raise RuleError("Chaos comes before Reputation, and Reputation has been spent.")
    if roll.throws[repeat].has_order:
        raise RuleError("Order was Invoked on that test, so Chaos cannot be.")
    return _open_throw(scene, roll, repeat)


def invoke_chaos(scene: Scene, roll: Roll, repeat: int = 0, die: int | None = None) -> None:
    """Invoke Chaos on one throw of a roll: reroll a kept die, and mark a box of Chaos.

    `repeat` is the index of the throw. `die` is the index of the die, by default the lowest that is kept.
    """
    thrown = throw_open_to_chaos(scene, roll, repeat)
    if die is not None and not offered_choice(thrown.dice, die).kept:
        raise RuleError("Chaos rerolls a kept die, and that one is dropped.")
    before = thrown.exploded
    thrown.use_chaos(scene.dice, die)
    cue_explosions(scene, roll, thrown.exploded - before)
    if character := scene[Character].get(roll.character):
        roll.marks.append(invoke(scene, character, TrackName.CHAOS))
    settle_lifestyle(scene, roll)
    _update_battle_totals(scene, roll)


def use_emphasis(scene: Scene, roll: Roll, repeat: int, rerolls_left: int) -> None:
    """Spend a leftover emphasis reroll on the roll's throw at index `repeat`.

    `rerolls_left` is the number that the player saw, so that a double tap spends only one.
    """
    thrown = _open_throw(scene, roll, repeat)
    if thrown.rerolls_left != rerolls_left:
        raise RuleError("That emphasis reroll has been used.")
    if thrown.emphasis_die is None or roll.favors:
        raise RuleError("Emphasis rerolls come before Chaos and Reputation.")
    before = thrown.exploded
    thrown.use_emphasis(thrown.emphasis_die, scene.dice)
    cue_explosions(scene, roll, thrown.exploded - before)
    settle_lifestyle(scene, roll)
    _update_battle_totals(scene, roll)


def can_call_in_favor(scene: Scene, roll: Roll) -> bool:
    """Return whether a rank of Reputation could be spent on this roll, now that the dice have fallen."""
    character = scene[Character].get(roll.character)
    eligible = roll.standing in HELPED_BY_REPUTATION and len(roll.throws) == 1
    return bool(eligible and character and character.reputation.rank and (roll.tn is None or not roll.succeeded))


def call_in_favor(scene: Scene, roll: Roll, favors: int) -> None:
    """Spend a rank of Reputation to raise a roll's total after the dice.

    `favors` is how many ranks the player saw spent already, so that a double tap spends only one.
    """
    thrown = _open_throw(scene, roll, 0)
    if favors != roll.favors:
        raise RuleError("That rank has been spent.")
    roll.marks.append(spend_reputation(roll, scene.character(roll.character), 1))
    roll.favors += 1
    thrown.pool = thrown.pool.plus(REPUTATION_AFTER)
    settle_lifestyle(scene, roll)


def can_retry(roll: Roll) -> bool:
    """Return whether the roll has an effect that allows a second try, and failed or has no TN to tell by."""
    return roll.retry is not None and len(roll.throws) == 1 and (roll.tn is None or not roll.succeeded)


def retry(scene: Scene, roll: Roll) -> Roll:
    """Roll a failed test again, once, at a higher TN. Where it has no TN, the difference comes off its total."""
    thrown = _open_throw(scene, roll, 0)
    if not can_retry(roll):
        raise RuleError("That test cannot be tried again.")
    again = roll.model_copy(update={"id": scene.new_id(), "tn": retry_tn(roll), "throws": [], "marks": []})
    penalty = [Modifier("second try", Pool(flat=-(roll.retry or 0)))] if roll.tn is None else []
    throw_test(
        scene,
        scene[Roll].add(again),
        RollModifiers(roll.modifiers + penalty, roll.rerolls, thrown.explode, notes=["A second try", *roll.notes]),
    )
    if ask := scene[Ask].get(roll.ask):
        ask.rolls[roll.character or 0] = again.id
    return again


def can_amend(scene: Scene, roll: Roll) -> bool:
    """Return whether a roll is open and its roller has any way left to change it."""
    rerollable = not roll.favors and any(thrown.allows_chaos or thrown.emphasis_die for thrown in roll.throws)
    return is_open(scene, roll) and (rerollable or can_call_in_favor(scene, roll) or can_retry(roll))


def _open_throw(scene: Scene, roll: Roll, repeat: int) -> Throw:
    """Return the roll's throw at index `repeat`, or refuse if the roll is settled."""
    if not is_open(scene, roll):
        reason = "the fight has moved on" if roll.battle else f"{roll.name} has acted since"
        raise RuleError(f"That roll is settled: {reason}.")
    return offered_choice(roll.throws, repeat)


def _update_battle_totals(scene: Scene, roll: Roll) -> None:
    """Copy an amended Battle test's total to each combatant that it places, including summons that share it."""
    if not roll.battle:
        return
    for combatant in scene[Combatant].read_all():
        if combatant.battle and combatant.battle.roll == roll.id:
            scene[Combatant].get_or_create(combatant.id).battle = combatant.battle._replace(total=roll.throws[0].total)


def retry_tn(roll: Roll) -> int | None:
    """Return the TN that a second try at a roll would have, or None if the roll has none."""
    return None if roll.tn is None else roll.tn + (roll.retry or 0)
