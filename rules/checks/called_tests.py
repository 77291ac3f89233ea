"""Tests that a GM calls for: basic, resistance, opposed and extended. Each call is stored as an `Ask`."""

from rules.checks.amending import can_amend
from rules.checks.rolling import automatic_success, roll_declared, settle_open_roll
from rules.errors import RuleError, offered_choice
from rules.hints import Hint
from rules.model.checks import Ask, Check, Declaration, Matchup
from rules.model.creatures import Character, Creature, Enemy
from rules.model.deed_state import TriggerEvent
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import Contest
from rules.modifiers.applicable import special_rule

ASK_LIMIT = 10


def open_ask(
    scene: Scene, characters: list[Character], check: Check, *, label: str, tn: int | None, extended: bool
) -> Ask:
    """Call for a test from these characters. Anyone whose Threshold is above the TN succeeds at once."""
    if not characters:
        raise RuleError("Nobody here has a sheet to test. Players can type their pools instead.", Hint.ROLL_AGAINST_TN)
    if len(characters) > ASK_LIMIT:
        raise RuleError(f"One card holds {ASK_LIMIT} adventurers. Name those who test.", Hint.ASK_SOME)
    if extended and tn is None:
        raise RuleError("An extended test needs the total to reach.", Hint.ASK_EXTENDED)
    checks = {character.id: check.model_copy() for character in characters}
    ask = scene[Ask].add(Ask(id=scene.new_id(), label=label, checks=checks, tn=tn, extended=extended))
    for character_id in checks:
        if automatic_success(scene, declaration_for(scene, ask, character_id)):
            roll_for_ask(scene, ask, declaration_for(scene, ask, character_id))
    return ask


def usual_defense(scene: Scene, check: Check, rival: Creature) -> Check:
    """Return what a rival resists a test with when nothing is named.

    That is Etiquette against Command, Observation against Stealth, and otherwise the same test.
    """
    skill = scene.catalogue.skills[check.skill] if check.skill else None
    if skill and skill.resisted_by:
        return Check(skill=skill.resisted_by, emphasis=skill.enemy_emphasis if isinstance(rival, Enemy) else None)
    return Check(attribute=check.attribute, skill=check.skill)


def oppose_with_total(ask: Ask, name: str, total: int, rival: int | None = None) -> None:
    """Make a called test opposed by a total that the GM's side has rolled. `rival` is the enemy's id, if any."""
    ask.opposition, ask.rival = (name, total), rival
    _make_opposed(ask)
    for check in ask.checks.values():
        check.versus = rival


def resisting_check(ask: Ask, check: Check) -> Check:
    """Return the resisting side's check, set against the others in the called test.

    It is against one creature in particular only if the other side has just one.
    """
    others = [key for key in ask.checks if key != ask.resister]
    versus = others[0] if len(others) == 1 else None
    return check.model_copy(
        update={"contest": Contest.OPPOSED, "versus": versus, "opposing": ask.checks[others[0]].skill}
    )


def oppose_with_character(ask: Ask, resister: Character, check: Check) -> None:
    """Make a called test opposed by a character, who resists with `check`."""
    if list(ask.checks) == [resister.id]:
        raise RuleError(f"{resister.name} cannot be on both sides.", Hint.ASK_OPPOSED_BY_CHARACTER)
    ask.resister = resister.id
    for each in ask.checks.values():
        each.versus, each.opposing = resister.id, check.skill
    ask.checks[resister.id] = resisting_check(ask, check)
    _make_opposed(ask)


def _make_opposed(ask: Ask) -> None:
    if ask.tn is not None:
        raise RuleError("An opposed test has no TN: the higher result wins.", Hint.ASK_OPPOSED_BY_POOL)
    for check in ask.checks.values():
        check.contest = Contest.OPPOSED


def drop_deleted_characters(scene: Scene, ask: Ask) -> None:
    """Take deleted characters off a called test, and remove the test if one of its sides is then empty."""
    gone = {character_id for character_id in ask.checks if not scene[Character].read_or_none(character_id)}
    if not gone:
        return
    ask.checks = {character_id: check for character_id, check in ask.checks.items() if character_id not in gone}
    ask.rolls = {character_id: roll for character_id, roll in ask.rolls.items() if character_id not in gone}
    if ask.checks.keys() <= {ask.resister} or ask.resister in gone:
        scene[Ask].remove(ask.id)


def yet_to_roll(ask: Ask) -> list[int]:
    """Return the ids of the characters who have not rolled for a called test."""
    return [character_id for character_id in ask.checks if character_id not in ask.rolls]


def declaration_for(scene: Scene, ask: Ask, character_id: int) -> Declaration:
    """Return the test that a call asks of one character, ready to roll."""
    tn = None if ask.extended else ask.tn
    return Declaration(
        user=scene.character(character_id).owner,
        character=character_id,
        check=offered_choice(ask.checks, character_id),
        label=ask.label,
        tn=tn,
    )


def roll_for_ask(scene: Scene, ask: Ask, declaration: Declaration) -> Roll:
    """Roll one character's part in a called test, and record the roll on the call."""
    if declaration.character in ask.rolls:
        raise RuleError(f"{scene.character(declaration.character).name} has rolled already.")
    roll = roll_declared(scene, declaration)
    roll.ask, ask.rolls[declaration.character] = ask.id, roll.id
    if ask.extended:
        # No roll of an extended test fails.
        roll.retry = None
    return roll


def rolls_of(scene: Scene, ask: Ask) -> dict[int, Roll]:
    """Return the rolls that have been made for a called test, by character id."""
    return {character_id: roll for character_id, roll_id in ask.rolls.items() if (roll := scene[Roll].get(roll_id))}


def extended_progress(scene: Scene, ask: Ask) -> int:
    """Return an extended test's total so far, from earlier intervals and this one."""
    return ask.banked + sum(max(0, roll.throws[0].total) for roll in rolls_of(scene, ask).values())


def next_interval(scene: Scene, ask: Ask) -> None:
    """Bank the rolls of an extended test's interval, so that everyone can roll again."""
    if not ask.rolls:
        raise RuleError("Nobody has rolled in this interval yet.")
    for roll in rolls_of(scene, ask).values():
        settle_open_roll(scene, roll.roller, roll.id)
    ask.banked, ask.rolls, ask.interval = extended_progress(scene, ask), {}, ask.interval + 1


def resisting_total(scene: Scene, ask: Ask) -> int | None:
    """Return the total of the side that resists an opposed test, or None if it has not rolled."""
    if ask.opposition:
        return ask.opposition[1]
    roll = rolls_of(scene, ask).get(ask.resister or 0)
    return roll.throws[0].total if roll else None


def matchup_of(ask: Ask, character_id: int) -> Matchup:
    return ask.matchups.get(character_id) or Matchup()


def shifts_against(scene: Scene, ask: Ask, character_id: int) -> dict[str, int]:
    """Return what changes the resisting total against one character, less any that a toggle has put in the roll."""
    roll = rolls_of(scene, ask).get(ask.resister or 0)
    counted = {modifier.label for modifier in roll.modifiers} if roll else set()
    return {name: shift for name, shift in matchup_of(ask, character_id).shifts.items() if name not in counted}


def total_against(scene: Scene, ask: Ask, character_id: int) -> int | None:
    """Return the resisting side's total against one character, or None for the resister and until there is one."""
    total = None if character_id == ask.resister else resisting_total(scene, ask)
    return None if total is None else total + sum(shifts_against(scene, ask, character_id).values())


def total_to_win(scene: Scene, ask: Ask, character_id: int) -> int | None:
    """Return the lowest total with which a character beats the resisting side.

    It is None for the one who resists, until that side has a total, and where the dice do not decide.
    """
    rival_total = total_against(scene, ask, character_id)
    if rival_total is None or matchup_of(ask, character_id).decided_by:
        return None
    wins_a_tie = wins_opposed(scene, character_id, rival_total, ask.resister or ask.rival, rival_total)
    return rival_total if wins_a_tie else rival_total + 1


def beats_resister(scene: Scene, ask: Ask, character_id: int, total: int) -> bool:
    """Return whether a character wins an opposed test with that total, once the resisting side has rolled."""
    needed = total_to_win(scene, ask, character_id)
    return matchup_of(ask, character_id).wins if needed is None else total >= needed


def is_final(scene: Scene, ask: Ask) -> bool:
    """Return whether everyone has rolled for a called test, and nobody can amend their roll any more."""
    return not yet_to_roll(ask) and not any(can_amend(scene, roll) for roll in rolls_of(scene, ask).values())


def wins_opposed(scene: Scene, creature_id: int, total: int, rival_id: int | None, rival_total: int) -> bool:
    """Return whether a creature wins an opposed test against the rival who resists it.

    A tie goes to the rival, unless the creature has the rule `wins-ties` and the rival does not.
    """
    if total != rival_total:
        return total > rival_total
    return _wins_ties(scene, creature_id) and not _wins_ties(scene, rival_id)


def _wins_ties(scene: Scene, creature_id: int | None) -> bool:
    creature = scene.read_or_none(creature_id)
    return bool(creature and special_rule(scene, creature, "wins-ties"))


def cue_outcome(scene: Scene, winner: int, loser: int) -> None:
    """Cue the triggers that the winner of an opposed test has for winning, and for an enemy's failure."""
    scene.cues += [TriggerEvent("won", winner, loser), TriggerEvent("enemy-failed", winner, loser)]


def conclude_opposed(scene: Scene, ask: Ask) -> None:
    """Cue the winners' triggers if an opposed test between creatures has become final. This happens only once."""
    rival_id, rival_total = ask.resister or ask.rival, resisting_total(scene, ask)
    if rival_id is None or rival_total is None or ask.concluded or not is_final(scene, ask):
        return
    ask.concluded = True
    for character_id, roll in rolls_of(scene, ask).items():
        if character_id == rival_id:
            continue
        if beats_resister(scene, ask, character_id, roll.throws[0].total):
            cue_outcome(scene, winner=character_id, loser=rival_id)
        else:
            cue_outcome(scene, winner=rival_id, loser=character_id)


def is_complete(scene: Scene, ask: Ask) -> bool:
    """Return whether this is an extended test that has reached its total."""
    return ask.extended and extended_progress(scene, ask) >= (ask.tn or 0)
