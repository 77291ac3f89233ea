"""Deeds that hang on a test: resisting, opposed tests and dispelling. Players tap and may amend; the rest just roll."""

from typing import Any

from rules.character.timed_effects import end_effects
from rules.character.tracks import invoking_cost_label
from rules.checks.called_tests import cue_outcome, wins_opposed
from rules.checks.rolling import automatic_success, settle_open_roll
from rules.combat.attacks import total_of
from rules.combat.creature_checks import pool_for, roll_check
from rules.combat.enemies import resistance_tn
from rules.dice.pool import Pool
from rules.engine.deeds.context import DeedContext, Results
from rules.engine.deeds.outcomes import tradition_of
from rules.magic.maintaining import castings_on, end_casting
from rules.model.checks import Check, Declaration
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster
from rules.model.deed_state import DeedState, News, TriggerEvent
from rules.model.deeds import ApplyDeed, ChooseDeed, ContestDeed, Deeds, DispelDeed, EndDeed, ResistDeed, Trigger
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import AmendStep, DeedStep, Prompt
from rules.model.timed_effects import Casting
from rules.model.traits import Attribute, Contest, TrackName
from rules.modifiers.applicable import special_rule
from rules.modifiers.prepared import SPELLCRAFT

ROLL, ORDER, PASSED, FAILED = "roll", "order", "passed", "failed"


def _check(doing: DeedContext[Any], tester: Creature, rival: Creature, attribute: Attribute, contest: Contest) -> Check:
    work = doing.work
    expelling = work.bond and work.bond.bound
    return Check(
        attribute=attribute,
        contest=contest,
        versus=None if rival.id == tester.id else rival.id,
        tags=["magic"] if work.is_magic and tester.id != work.source else ["expelling"] if expelling else [],
        facts=doing.step.answers,
        without=work.timed if tester.id == work.source else None,
    )


def _ask_to_roll(doing: DeedContext[Any], tester: Creature, check: Check, title: str, tn: int | None) -> Prompt | None:
    scene = doing.scene
    if isinstance(tester, Guest):
        return doing.prompt(tester, title, {PASSED: "✋ I made it", FAILED: "✋ I failed"}, f"It takes {tn}.")
    if not isinstance(tester, Character):
        return None
    if automatic_success(scene, Declaration(user=tester.owner, character=tester.id, check=check, tn=tn)):
        return None
    plan = pool_for(scene, tester, check)
    choices = {
        ROLL: f"Roll {plan.pool.as_rolled()}",
        ORDER: "With Order" + invoking_cost_label(tester, TrackName.ORDER),
    }
    facts = {f"fact{n}": fact for n, fact in enumerate(plan.influence.facts)}
    shown = [] if tn is None or isinstance(doing.source, Enemy) else [f"TN {tn}."]
    return doing.prompt(tester, title, choices | facts, *shown, *check.facts)


def _with_fact(doing: DeedContext[Any], tester: Creature, check: Check, answer: str | None) -> DeedStep | None:
    if not (answer and answer.startswith("fact")):
        return None
    return doing.again(answers=[pool_for(doing.scene, tester, check).influence.facts[int(answer.removeprefix("fact"))]])


def _result(roll: Roll) -> str:
    return f"{roll.threshold[0]} {roll.threshold[1]}" if roll.threshold else f"{roll.title} {roll.throws[0].total}"


def _resistance(doing: DeedContext[ResistDeed], tester: Creature) -> tuple[Check, int]:
    deed = doing.deed
    tn = resistance_tn(doing.source.power) if deed.tn is None else doing.amount(deed.tn)
    return _check(doing, tester, doing.source, deed.attribute, Contest.RESISTANCE), tn


def ask_to_resist(doing: DeedContext[ResistDeed]) -> Prompt | None:
    tester = doing.subject
    if tester is None or doing.step.rolls or (doing.work.order and tester is doing.actor):
        return None
    check, tn = _resistance(doing, tester)
    return _ask_to_roll(
        doing, tester, check, f"{tester.name} tests {doing.deed.attribute.label} against {doing.work.name}", tn
    )


def resist(doing: DeedContext[ResistDeed], answer: str | None) -> Results:
    scene, deed, work, tester = doing.scene, doing.deed, doing.work, doing.subject
    if tester is None:
        against = "" if isinstance(doing.source, Enemy) else f" against TN {_resistance(doing, doing.actor)[1]}"
        return _left_to_the_gm(doing, f"The target tests {deed.attribute.label}{against}", deed.failed, deed.passed)
    if isinstance(tester, Guest):
        passed, news = answer == PASSED, News(text="")
    elif not doing.step.rolls:
        check, tn = _resistance(doing, tester)
        if again := _with_fact(doing, tester, check, answer):
            return [again]
        order = isinstance(tester, Character) and (answer == ORDER or (work.order and tester is doing.actor))
        roll = roll_check(scene, tester, check, tn=tn, order=order)
        return [AmendStep(attack=work.attack, roll=roll.id), doing.again(rolls=[roll.id])]
    else:
        roll = scene[Roll].get_or_create(doing.step.rolls[0])
        settle_open_roll(scene, roll.roller, roll.id)
        passed, news = roll.succeeded, News(text=f", with {_result(roll)}", roll=roll.id)
    news.text = f"{tester.mention} {'passes' if passed else 'fails'} against {work.name}{news.text}."
    if not passed and tester.id != work.source:
        scene.cues.append(TriggerEvent("enemy-failed", work.source, tester.id))
    return [news, *doing.then(deed.passed if passed else deed.failed)]


def _left_to_the_gm(doing: DeedContext[Any], question: str, failed: Deeds, passed: Deeds) -> Results:
    """The target is not in the bot, so the table rolls for it and says how that went."""
    options = {"It fails": failed, "It resists": passed}
    return doing.then([ChooseDeed(kind="choose", to="self", question=f"✋ {question}"[:60], options=options)])


def _sides(doing: DeedContext[ContestDeed]) -> tuple[Creature, Check, Check | None]:
    deed, work, defender = doing.deed, doing.work, doing.subject
    challenger = doing.source if deed.by == "source" else doing.actor
    own = _check(doing, challenger, defender or challenger, deed.attribute, Contest.OPPOSED)
    own.facts, own.without = [], None
    own.boost = (work.name, Pool(flat=bonus)) if (bonus := doing.amount(deed.bonus)) else None
    return challenger, own, _check(doing, defender, challenger, deed.attribute, Contest.OPPOSED) if defender else None


def ask_to_oppose(doing: DeedContext[ContestDeed]) -> Prompt | None:
    (challenger, _, check), defender = _sides(doing), doing.subject
    if not (defender and check and len(doing.step.rolls) == 1):
        return None
    total = total_of(doing.scene, doing.step.rolls[0])
    title = f"{defender.name} opposes {challenger.name}’s {doing.work.name}: {doing.deed.attribute.label} {total}"
    return _ask_to_roll(doing, defender, check, title, total if isinstance(defender, Guest) else None)


def oppose(doing: DeedContext[ContestDeed], answer: str | None) -> Results:
    """The challenger rolls, then the defender, and whoever is losing may amend."""
    scene, deed, work, defender, rolls = doing.scene, doing.deed, doing.work, doing.subject, doing.step.rolls
    challenger, own, theirs = _sides(doing)
    if not rolls:
        roll = roll_check(scene, challenger, own, order=work.order and isinstance(challenger, Character))
        blind = [AmendStep(roll=roll.id, always=True)] if defender is None or isinstance(defender, Guest) else []
        return [*blind, doing.again(rolls=[roll.id])]
    first = scene[Roll].get_or_create(rolls[0])
    rolled = News(text=f"{challenger.mention}: {_result(first)}.", roll=first.id)
    if not (defender and theirs):
        return [rolled, *_left_to_the_gm(doing, f"The target tests {deed.attribute.label}", deed.won, deed.lost)]
    if isinstance(defender, Guest):
        return [rolled, *_outcome(doing, challenger, defender, News(text=""), won=answer == FAILED)]
    if len(rolls) == 1:
        if again := _with_fact(doing, defender, theirs, answer):
            return [again]
        second = roll_check(scene, defender, theirs, order=answer == ORDER)
        pair, tie = (first.id, second.id), wins_opposed(scene, challenger.id, 0, defender.id, 0)
        amends = (AmendStep(roll=pair[n], rival=pair[1 - n], wins_ties=bool(n) != tie) for n in (0, 1, 0))
        return [*amends, doing.again(rolls=[second.id])]
    second = scene[Roll].get_or_create(rolls[1])
    for roll in (first, second):
        settle_open_roll(scene, roll.roller, roll.id)
    won = wins_opposed(scene, challenger.id, first.throws[0].total, defender.id, second.throws[0].total)
    news = News(text=f", with {_result(second)}", roll=second.id)
    return [rolled, *_outcome(doing, challenger, defender, news, won=won)]


def _outcome(
    doing: DeedContext[ContestDeed], challenger: Creature, defender: Creature, news: News, *, won: bool
) -> Results:
    deed = doing.deed
    news.text = f"{defender.mention} {'loses' if won else 'holds'}{news.text}."
    cue_outcome(doing.scene, *((challenger.id, defender.id) if won else (defender.id, challenger.id)))
    results = [news, *doing.then(deed.won if won else deed.lost)]
    lasts = any(isinstance(each, ApplyDeed) and each.until not in ("used", "round") for each in deed.won)
    mental = deed.attribute in (Attribute.INTELLIGENCE, Attribute.WILLPOWER)
    if won and lasts and mental and (name := special_rule(doing.scene, defender, "second-chance")):
        retry = ContestDeed(kind="contest", by="source", to="self", attribute=deed.attribute, bonus=deed.bonus)
        retry.lost = [EndDeed(kind="end", whole=True)]
        again = Trigger(kind="trigger", on="turn", do=[retry, EndDeed(kind="end")])
        results += doing.then([ApplyDeed(kind="apply", to=deed.to, name=name, until="fight", effects=[again])])
    return results


def _dispellable(doing: DeedContext[DispelDeed]) -> dict[str, Casting]:
    target = doing.subject
    bonds = castings_on(target).values() if target else ()
    wanted = (bond for bond in bonds if bond.type and not bond.bound)
    if doing.deed.summons_only:
        wanted = (bond for bond in wanted if isinstance(target, Monster) and bond == target.bond)
    return {str(bond.id): bond for bond in wanted}


def ask_to_dispel(doing: DeedContext[DispelDeed]) -> Prompt | None:
    bonds = _dispellable(doing)
    if doing.step.rolls or len(bonds) < 2:
        return None
    options = ((key, bond.name, f"Cast by {doing.scene.read(bond.caster).name}") for key, bond in bonds.items())
    return doing.menu(doing.actor, f"{doing.work.name}: which spell?", options)


def dispel(doing: DeedContext[DispelDeed], answer: str | None) -> Results:
    scene, deed, work, bonds = doing.scene, doing.deed, doing.work, _dispellable(doing)
    if doing.step.rolls:
        roll, bond = scene[Roll].get_or_create(doing.step.rolls[0]), bonds.get(doing.step.answers[0])
        settle_open_roll(scene, roll.roller, roll.id)
        verdict = "✋ It takes 5 + 5 × its maker’s Power" if roll.tn is None else "It holds"
        if bond and doing.subject and roll.succeeded:
            verdict = _lift(scene, doing.subject, bond)
        return [News(text=f"{doing.actor.mention}: {_result(roll)}. {verdict}.", roll=roll.id)]
    if doing.subject and not bonds:
        lack = "was not summoned" if deed.summons_only else "has no spell on them to dispel"
        return [News(text=f"{doing.subject.mention} {lack}.")]
    key = answer or next(iter(bonds), "")
    maker = scene.read_or_none(bonds[key].caster) if key else None
    check = Check(attribute=deed.attribute, tags=[]) if deed.attribute else spellcraft_check(scene, work)
    check.boost = (work.name, Pool(flat=bonus)) if (bonus := doing.amount(deed.bonus)) else None
    tn = resistance_tn(maker.power) if maker else None
    roll = roll_check(scene, doing.actor, check, tn=tn, order=work.order and isinstance(doing.actor, Character))
    return [AmendStep(roll=roll.id, always=tn is None), doing.again(rolls=[roll.id], answers=[key])]


def _lift(scene: Scene, bearer: Creature, bond: Casting) -> str:
    """Dispelling what an augment has done to a victim leaves the augment itself alone."""
    own = [each for each in bearer.effects if each.bond and each.bond.id == bond.id]
    if own and all(each.until != "maintained" for each in own):
        end_effects(scene, bearer.id, own.__contains__)
        return f"{bond.name} ends on {bearer.mention}"
    end_casting(scene, bond)
    return f"{bond.name} ends"


def spellcraft_check(scene: Scene, work: DeedState) -> Check:
    return Check(skill=SPELLCRAFT, emphasis=tradition_of(scene, work), tags=[])
