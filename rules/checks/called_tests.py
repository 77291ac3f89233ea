"""Tests that a GM calls for: basic, resistance, opposed and extended."""

from rules.checks.amending import can_amend
from rules.checks.rolling import automatic_success, roll_declared, settle_open_roll
from rules.errors import RuleError, offered_choice
from rules.hints import Hint
from rules.model.checks import Ask, Check, Declaration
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
    if not characters:
        raise RuleError("Nobody here has a sheet to test. Players can type their pools instead.", Hint.ROLL_AGAINST_TN)
    if len(characters) > ASK_LIMIT:
        raise RuleError(f"One card holds {ASK_LIMIT} adventurers. Name those who test.", Hint.ASK_SOME)
    if extended and tn is None:
        raise RuleError("An extended test needs the total to reach.", Hint.ASK_EXTENDED)
    checks = {character.id: check.model_copy() for character in characters}
    ask = scene[Ask].add(Ask(id=scene.new_id(), label=label, checks=checks, tn=tn, extended=extended))
    for key in checks:
        if automatic_success(scene, declaration_for(scene, ask, key)):
            roll_for_ask(scene, ask, declaration_for(scene, ask, key))
    return ask


def usual_defense(scene: Scene, check: Check, rival: Creature) -> Check:
    """What resists a test where nothing is named: Etiquette for Command, Observation for Stealth, else the same."""
    skill = scene.catalogue.skills[check.skill] if check.skill else None
    if skill and skill.resisted_by:
        return Check(skill=skill.resisted_by, emphasis=skill.enemy_emphasis if isinstance(rival, Enemy) else None)
    return Check(attribute=check.attribute, skill=check.skill)


def oppose_with_total(ask: Ask, name: str, total: int, rival: int | None = None) -> None:
    """Set the GM's side against them."""
    ask.opposition, ask.rival = (name, total), rival
    _make_opposed(ask)
    for check in ask.checks.values():
        check.versus = rival


def resisting_check(ask: Ask, check: Check) -> Check:
    """The resisting side's test. It is against someone only where there is one on the other side."""
    others = [key for key in ask.checks if key != ask.resister]
    versus = others[0] if len(others) == 1 else None
    return check.model_copy(
        update={"contest": Contest.OPPOSED, "versus": versus, "opposing": ask.checks[others[0]].skill}
    )


def oppose_with_character(ask: Ask, resister: Character, check: Check) -> None:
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
    """Take deleted characters off a test, and remove the test if one of its sides is then empty."""
    gone = {key for key in ask.checks if not scene[Character].read_or_none(key)}
    if not gone:
        return
    ask.checks = {key: check for key, check in ask.checks.items() if key not in gone}
    ask.rolls = {key: roll for key, roll in ask.rolls.items() if key not in gone}
    if ask.checks.keys() <= {ask.resister} or ask.resister in gone:
        scene[Ask].remove(ask.id)


def yet_to_roll(ask: Ask) -> list[int]:
    return [key for key in ask.checks if key not in ask.rolls]


def declaration_for(scene: Scene, ask: Ask, key: int) -> Declaration:
    tn = None if ask.extended else ask.tn
    return Declaration(
        user=scene.character(key).owner, character=key, check=offered_choice(ask.checks, key), label=ask.label, tn=tn
    )


def roll_for_ask(scene: Scene, ask: Ask, declaration: Declaration) -> Roll:
    if declaration.character in ask.rolls:
        raise RuleError(f"{scene.character(declaration.character).name} has rolled already.")
    roll = roll_declared(scene, declaration)
    roll.ask, ask.rolls[declaration.character] = ask.id, roll.id
    return roll


def rolls_of(scene: Scene, ask: Ask) -> dict[int, Roll]:
    return {key: roll for key, roll_id in ask.rolls.items() if (roll := scene[Roll].get(roll_id))}


def extended_progress(scene: Scene, ask: Ask) -> int:
    return ask.banked + sum(max(0, roll.throws[0].total) for roll in rolls_of(scene, ask).values())


def next_interval(scene: Scene, ask: Ask) -> None:
    if not ask.rolls:
        raise RuleError("Nobody has rolled in this interval yet.")
    for roll in rolls_of(scene, ask).values():
        settle_open_roll(scene, roll.roller, roll.id)
    ask.banked, ask.rolls, ask.interval = extended_progress(scene, ask), {}, ask.interval + 1


def resisting_total(scene: Scene, ask: Ask) -> int | None:
    """The resisting side's total, once it has one. It wins ties."""
    if ask.opposition:
        return ask.opposition[1]
    roll = rolls_of(scene, ask).get(ask.resister or 0)
    return roll.throws[0].total if roll else None


def total_to_win(scene: Scene, ask: Ask, key: int) -> int | None:
    """For someone who opposes a total that is on the card."""
    theirs = None if key == ask.resister else resisting_total(scene, ask)
    return (
        None if theirs is None else theirs + (not wins_opposed(scene, key, theirs, ask.resister or ask.rival, theirs))
    )


def is_final(scene: Scene, ask: Ask) -> bool:
    """Everyone has rolled, and has amended or passed."""
    return not yet_to_roll(ask) and not any(can_amend(scene, roll) for roll in rolls_of(scene, ask).values())


def wins_opposed(scene: Scene, key: int, total: int, rival: int | None, theirs: int) -> bool:
    """The rival resists, and so wins a tie, unless only the other always does."""
    if total != theirs:
        return total > theirs
    own, other = (each and special_rule(scene, each, "wins-ties") for each in map(scene.read_or_none, (key, rival)))
    return bool(own and not other)


def cue_outcome(scene: Scene, winner: int, loser: int) -> None:
    scene.cues += [TriggerEvent("won", winner, loser), TriggerEvent("enemy-failed", winner, loser)]


def conclude_opposed(scene: Scene, ask: Ask) -> None:
    """Once an opposed test is final, its winners' triggers answer."""
    rival, theirs = ask.resister or ask.rival, resisting_total(scene, ask)
    if rival is None or theirs is None or ask.concluded or not is_final(scene, ask):
        return
    ask.concluded = True
    for key, roll in rolls_of(scene, ask).items():
        if key != rival:
            cue_outcome(
                scene,
                *((key, rival) if wins_opposed(scene, key, roll.throws[0].total, rival, theirs) else (rival, key)),
            )
