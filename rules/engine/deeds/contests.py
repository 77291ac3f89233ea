"""Deeds that hang on a test: resisting, opposed tests and dispelling.

A player taps to roll, and may amend the roll. For everyone else the bot just rolls.
"""

from typing import NamedTuple

from rules.character.magic_items import TOP_ITEM_POWER
from rules.character.timed_effects import end_effects
from rules.character.tracks import invoking_cost_label
from rules.checks.called_tests import cue_outcome, wins_opposed
from rules.checks.declaring import facts_by_key
from rules.checks.rolling import automatic_success, settle_open_roll
from rules.combat.attacks import total_of
from rules.combat.creature_checks import pool_for, roll_check
from rules.combat.enemies import resistance_tn
from rules.dice.pool import Pool
from rules.engine.deeds.context import DeedContext
from rules.engine.deeds.outcomes import tradition_of
from rules.engine.results import Results
from rules.magic.maintaining import castings_on, end_casting
from rules.magic.spell_checks import as_attack
from rules.model.checks import Check, Declaration
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster
from rules.model.deed_state import DeedState, TriggerEvent
from rules.model.deeds import ApplyDeed, ChooseDeed, ContestDeed, Deed, Deeds, DispelDeed, EndDeed, ResistDeed, Trigger
from rules.model.events import CheckResult, ContestDefended, DispelTested, NothingToDispel, ResistanceTested, Rolled
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import AmendStep, DeedStep, MenuOption, Prompt
from rules.model.timed_effects import Casting
from rules.model.traits import Attribute, Contest, TrackName
from rules.model.when import Tag
from rules.modifiers.applicable import special_rule
from rules.modifiers.prepared import SPELLCRAFT

ROLL, ORDER, PASSED, FAILED = "roll", "order", "passed", "failed"


def _check(
    context: DeedContext[Deed], tester: Creature, rival: Creature, attribute: Attribute, contest: Contest
) -> Check:
    """Return the test of an attribute that the tester makes against the rival."""
    deed_state = context.state
    tags: list[Tag] = []
    if deed_state.is_magic and tester.id != deed_state.source:
        tags = ["magic"]
    elif deed_state.bond and deed_state.bond.bound:
        tags = ["expelling"]
    return Check(
        attribute=attribute,
        contest=contest,
        versus=None if rival.id == tester.id else rival.id,
        tags=tags,
        facts=context.step.answers,
        without=deed_state.timed if tester.id == deed_state.source else None,
    )


def _ask_to_roll(
    context: DeedContext[Deed], tester: Creature, check: Check, title: str, tn: int | None
) -> Prompt | None:
    """Ask a player to roll, or to say how it went on paper. Nobody is asked if a Threshold passes the test."""
    scene = context.scene
    if isinstance(tester, Guest):
        return context.prompt(tester, title, {PASSED: "✋ I made it", FAILED: "✋ I failed"}, f"It takes {tn}.")
    if not isinstance(tester, Character):
        return None
    if automatic_success(scene, Declaration(user=tester.owner, character=tester.id, check=check, tn=tn)):
        return None
    sheet_pool = pool_for(scene, tester, check)
    choices = {
        ROLL: f"Roll {sheet_pool.pool.as_rolled()}",
        ORDER: "With Order" + invoking_cost_label(tester, TrackName.ORDER),
    }
    facts = facts_by_key(sheet_pool.influence.facts)
    shown = [] if tn is None or isinstance(context.source, Enemy) else [f"TN {tn}."]
    return context.prompt(tester, title, choices | facts, *shown, *check.facts)


def _with_fact(context: DeedContext[Deed], tester: Creature, check: Check, answer: str | None) -> DeedStep | None:
    """Return the deed's step with a fact added, if the answer was a fact and not a way to roll."""
    if not (answer and answer.startswith("fact")):
        return None
    return context.again(answers=[facts_by_key(pool_for(context.scene, tester, check).influence.facts)[answer]])


def result_of(roll: Roll) -> CheckResult:
    """Return a settled test's result, for an event."""
    title, total = roll.threshold or (roll.title, roll.throws[0].total)
    return CheckResult(roll=roll.id, title=title, total=total)


def _resistance(context: DeedContext[ResistDeed], tester: Creature) -> tuple[Check, int]:
    """Return the test that the tester makes to resist, and its TN."""
    deed = context.deed
    tn = resistance_tn(context.source.power) if deed.tn is None else context.amount(deed.tn)
    return _check(context, tester, context.source, deed.attribute, Contest.RESISTANCE), tn


def ask_to_resist(context: DeedContext[ResistDeed]) -> Prompt | None:
    tester = context.subject
    if tester is None or context.step.rolls or (context.state.order and tester is context.actor):
        return None
    check, tn = _resistance(context, tester)
    return _ask_to_roll(
        context, tester, check, f"{tester.name} tests {context.deed.attribute.label} against {context.state.name}", tn
    )


def resist(context: DeedContext[ResistDeed], answer: str | None) -> Results:
    """Roll the subject's test to resist. When the step comes back with that roll, do what follows from it."""
    scene, deed, deed_state, tester = context.scene, context.deed, context.state, context.subject
    if tester is None:
        against = "" if isinstance(context.source, Enemy) else f" against TN {_resistance(context, context.actor)[1]}"
        return _left_to_the_gm(context, f"The target tests {deed.attribute.label}{against}", deed.failed, deed.passed)
    if isinstance(tester, Guest):
        passed, result = answer == PASSED, None
    elif not context.step.rolls:
        check, tn = _resistance(context, tester)
        if again := _with_fact(context, tester, check, answer):
            return [again]
        order = isinstance(tester, Character) and (answer == ORDER or (deed_state.order and tester is context.actor))
        roll = roll_check(scene, tester, check, tn=tn, order=order)
        return [AmendStep(attack=deed_state.attack, roll=roll.id), context.again(rolls=[roll.id])]
    else:
        roll = scene[Roll].get_or_create(context.step.rolls[0])
        settle_open_roll(scene, roll.roller, roll.id)
        passed, result = roll.succeeded, result_of(roll)
    tested = ResistanceTested(who=tester.mention, cause=deed_state.name, passed=passed, result=result)
    if not passed and tester.id != deed_state.source:
        scene.cues.append(TriggerEvent("enemy-failed", deed_state.source, tester.id))
    return [tested, *context.then(deed.passed if passed else deed.failed)]


def _left_to_the_gm(context: DeedContext[Deed], question: str, failed: Deeds, passed: Deeds) -> Results:
    """Return a step that asks how the test went for a target whom the bot does not track."""
    options = {"It fails": failed, "It resists": passed}
    return context.then([ChooseDeed(kind="choose", to="self", question=f"✋ {question}"[:60], options=options)])


class _Sides(NamedTuple):
    challenger: Creature
    challengers_check: Check
    defenders_check: Check | None
    """None where the bot does not track the defender."""


def _sides(context: DeedContext[ContestDeed]) -> _Sides:
    deed, deed_state, defender = context.deed, context.state, context.subject
    challenger = context.source if deed.by == "source" else context.actor
    check = _check(context, challenger, defender or challenger, deed.attribute, Contest.OPPOSED)
    check.facts, check.without = [], None
    check.boost = (deed_state.name, Pool(flat=bonus)) if (bonus := context.amount(deed.bonus)) else None
    defenders_check = _check(context, defender, challenger, deed.attribute, Contest.OPPOSED) if defender else None
    return _Sides(challenger, check, defenders_check)


def ask_to_contest(context: DeedContext[ContestDeed]) -> Prompt | None:
    """Ask the defender to roll, once the challenger has."""
    (challenger, _, check), defender = _sides(context), context.subject
    if not (defender and check and len(context.step.rolls) == 1):
        return None
    total = total_of(context.scene, context.step.rolls[0])
    title = f"{defender.name} opposes {challenger.name}’s {context.state.name}: {context.deed.attribute.label} {total}"
    return _ask_to_roll(context, defender, check, title, total if isinstance(defender, Guest) else None)


def run_contest(context: DeedContext[ContestDeed], answer: str | None) -> Results:
    """Take an opposed test one stage on: the challenger rolls, then the defender, and whoever is losing may amend."""
    scene, deed, deed_state, defender, rolls = (
        context.scene,
        context.deed,
        context.state,
        context.subject,
        context.step.rolls,
    )
    challenger, challengers_check, defenders_check = _sides(context)
    if not rolls:
        roll = roll_check(
            scene, challenger, challengers_check, order=deed_state.order and isinstance(challenger, Character)
        )
        blind = [AmendStep(roll=roll.id, always=True)] if defender is None or isinstance(defender, Guest) else []
        return [*blind, context.again(rolls=[roll.id])]
    first = scene[Roll].get_or_create(rolls[0])
    rolled = Rolled(who=challenger.mention, result=result_of(first))
    if not (defender and defenders_check):
        return [rolled, *_left_to_the_gm(context, f"The target tests {deed.attribute.label}", deed.won, deed.lost)]
    if isinstance(defender, Guest):
        return [rolled, *_outcome(context, challenger, defender, None, won=answer == FAILED)]
    if len(rolls) == 1:
        if again := _with_fact(context, defender, defenders_check, answer):
            return [again]
        second = roll_check(scene, defender, defenders_check, order=answer == ORDER)
        wins_ties = wins_opposed(scene, challenger.id, 0, defender.id, 0)
        amends = [
            AmendStep(roll=first.id, rival=second.id, wins_ties=wins_ties),
            AmendStep(roll=second.id, rival=first.id, wins_ties=not wins_ties),
            AmendStep(roll=first.id, rival=second.id, wins_ties=wins_ties),
        ]
        return [*amends, context.again(rolls=[second.id])]
    second = scene[Roll].get_or_create(rolls[1])
    for roll in (first, second):
        settle_open_roll(scene, roll.roller, roll.id)
    won = wins_opposed(scene, challenger.id, first.throws[0].total, defender.id, second.throws[0].total)
    return [rolled, *_outcome(context, challenger, defender, result_of(second), won=won)]


def _outcome(
    context: DeedContext[ContestDeed],
    challenger: Creature,
    defender: Creature,
    result: CheckResult | None,
    *,
    won: bool,
) -> Results:
    """Return what follows when the challenger has `won` or lost, with any second chance that the defender gets."""
    deed = context.deed
    winner, loser = (challenger, defender) if won else (defender, challenger)
    cue_outcome(context.scene, winner.id, loser.id)
    results: Results = [ContestDefended(who=defender.mention, held=not won, result=result)]
    results += context.then(deed.won if won else deed.lost)
    lasts = any(isinstance(each, ApplyDeed) and each.until not in ("used", "round") for each in deed.won)
    mental = deed.attribute in (Attribute.INTELLIGENCE, Attribute.WILLPOWER)
    if won and lasts and mental and (name := special_rule(context.scene, defender, "second-chance")):
        retry = ContestDeed(kind="contest", by="source", to="self", attribute=deed.attribute, bonus=deed.bonus)
        retry.lost = [EndDeed(kind="end", whole=True)]
        again = Trigger(kind="trigger", on="turn", do=[retry, EndDeed(kind="end")])
        results += context.then([ApplyDeed(kind="apply", to=deed.to, name=name, until="fight", effects=[again])])
    return results


def _dispellable(context: DeedContext[DispelDeed]) -> dict[str, Casting]:
    """Return the spells and the uses of items on the subject that the deed could end, by their ids as text."""
    target = context.subject
    castings = castings_on(target).values() if target else ()
    wanted = (casting for casting in castings if (casting.type or casting.is_from_an_item) and not casting.bound)
    if context.deed.summons_only:
        wanted = (casting for casting in wanted if isinstance(target, Monster) and casting == target.bond)
    return {str(casting.id): casting for casting in wanted}


def ask_to_dispel(context: DeedContext[DispelDeed]) -> Prompt | None:
    """Ask which spell to dispel, where there are several."""
    castings = _dispellable(context)
    if context.step.rolls or len(castings) < 2:
        return None
    options = (
        MenuOption(casting_id, casting.name, f"From {context.scene.read(casting.caster).name}")
        for casting_id, casting in castings.items()
    )
    return context.menu(context.actor, f"{context.state.name}: which spell?", options)


def dispel(context: DeedContext[DispelDeed], answer: str | None) -> Results:
    """Roll to dispel the chosen spell. When the step comes back with that roll, end the spell if it succeeded."""
    scene, deed, deed_state, castings = context.scene, context.deed, context.state, _dispellable(context)
    if context.step.rolls:
        roll, casting = scene[Roll].get_or_create(context.step.rolls[0]), castings.get(context.step.answers[0])
        settle_open_roll(scene, roll.roller, roll.id)
        tested = DispelTested(who=context.actor.mention, result=result_of(roll), tn_known=roll.tn is not None)
        if casting and context.subject and roll.succeeded:
            tested.ended = casting.name
            if _lift_from_victim(scene, context.subject, casting):
                tested.target = context.subject.mention
            else:
                end_casting(scene, casting)
        return [tested]
    if context.subject and not castings:
        return [NothingToDispel(who=context.subject.mention, summons_only=deed.summons_only)]
    casting_id = answer or next(iter(castings), "")
    check = Check(attribute=deed.attribute, tags=[])
    if not deed.attribute:
        check = spellcraft_check(scene, context.actor, deed_state, [*filter(None, [context.subject])])
        # It is aimed at an effect, so what helps or spoils the aim at a creature does not count.
        check.attack = False
    if bonus := context.amount(deed.bonus):
        check.boost = (deed_state.name, Pool(flat=bonus))
    tn = _tn_to_dispel(scene, context.subject, castings[casting_id]) if context.subject else None
    roll = roll_check(
        scene, context.actor, check, tn=tn, order=deed_state.order and isinstance(context.actor, Character)
    )
    return [AmendStep(roll=roll.id, always=tn is None), context.again(rolls=[roll.id], answers=[casting_id])]


def _tn_to_dispel(scene: Scene, bearer: Creature, casting: Casting) -> int | None:
    """Return the Resistance TN of whoever made the casting. An item's maker is taken to have the item's Power."""
    if casting.is_from_an_item:
        borne = (timed for timed in bearer.effects if timed.bond and timed.bond.id == casting.id)
        return resistance_tn(
            min(TOP_ITEM_POWER, max((timed.values.get("item-power", 0) for timed in borne), default=0))
        )
    maker = scene.read_or_none(casting.caster)
    return resistance_tn(maker.power) if maker else None


def _lift_from_victim(scene: Scene, bearer: Creature, casting: Casting) -> bool:
    """End what an augment has done to a victim, and leave the augment alone. Return False if the bearer is none."""
    borne = [timed for timed in bearer.effects if timed.bond and timed.bond.id == casting.id]
    if not borne or any(timed.until == "maintained" for timed in borne):
        return False
    end_effects(scene, bearer.id, borne.__contains__)
    return True


def spellcraft_check(scene: Scene, caster: Creature, deed_state: DeedState, targets: list[Creature]) -> Check:
    """Return a Spellcraft test, with the spell's tradition as its emphasis. An Attack spell's is an attack."""
    check = Check(skill=SPELLCRAFT, emphasis=tradition_of(scene, deed_state), tags=[], boost=deed_state.boost)
    is_attack = deed_state.bond and deed_state.bond.type == "attack"
    return as_attack(scene, caster, check, targets) if is_attack else check
