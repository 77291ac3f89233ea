"""Special deeds: the few things that the other kinds of deed cannot say, each with a function of its own."""

from contextlib import suppress
from typing import assert_never

from rules.character.conditions import add_condition, add_malady
from rules.character.gear import make_item
from rules.character.magic_items import receive_under_free_name
from rules.character.roster import switch
from rules.checks.treating import possible_conditions
from rules.combat.actions import allowed_actions
from rules.engine.deeds.choices import NOBODY
from rules.engine.deeds.context import DeedContext, creature_options
from rules.engine.results import DeedsStopped, Results
from rules.errors import RuleError
from rules.hints import Hint
from rules.magic.maintaining import carriers, castings_on
from rules.magic.preparing import transcribe
from rules.model.attack import Aim, Attack
from rules.model.creatures import Character, Creature, is_group
from rules.model.deeds import ApplyDeed, SpecialDeed
from rules.model.events import (
    AttackDiverted,
    AttackFoiled,
    AugmentShared,
    ConditionsGained,
    Disarmed,
    DisarmLeftToTable,
    DiseaseCaught,
    DiseaseNotCaught,
    ExtraAttackEarned,
    MagicSensed,
    Resurrected,
    SpellTranscribed,
)
from rules.model.fight import Combatant, Fight
from rules.model.gear import Quality
from rules.model.steps import Prompt
from rules.model.timed_effects import Casting, TimedEffect
from rules.modifiers.amounts import rank
from rules.modifiers.prepared import SPELLCRAFT
from rules.modifiers.sources import company
from rules.names import unused_names

DISEASE = "Grave rot"


def _aims(context: DeedContext[SpecialDeed]) -> list[Aim]:
    """Return the aims of the strike that set the deed off, at the creature whose trigger it is."""
    attack = context.scene[Attack].get(context.state.attack)
    strikes = attack.strikes[context.state.strike : context.state.strike + 1] if attack else []
    return [aim for strike in strikes for aim in strike.aims if aim.target == context.state.subject]


def foil(context: DeedContext[SpecialDeed]) -> Results:
    """Stop the strike, or else the touch of a spell, that is aimed at the trigger's holder."""
    deed_state = context.state
    if not deed_state.attack and deed_state.target and (warded := context.scene.read_or_none(deed_state.subject)):
        return [AttackFoiled(who=warded.mention, cause=deed_state.name), DeedsStopped(deed_state.target, warded.id)]
    aims = _aims(context)
    for aim in aims:
        aim.foiled = True
    return [AttackFoiled(who=aim.name, cause=context.state.name) for aim in aims]


def decoy(context: DeedContext[SpecialDeed]) -> Results:
    """Turn the strike that is aimed at the trigger's holder onto their double."""
    aims, casting = _aims(context), context.state.bond
    for aim in aims:
        aim.decoy = casting.id if casting else -1
        aim.name = f"{aim.name}’s double"
    return [AttackDiverted(double=aim.name) for aim in aims]


def attack_again(context: DeedContext[SpecialDeed]) -> Results:
    """Grant one more attack this turn. Only a regular action earns one, so an earned attack earns no more."""
    scene, place = context.scene, context.scene[Combatant].get(context.actor.id)
    attack = scene[Attack].get(context.state.attack)
    if not (place and attack) or attack.free or attack.turn_id != scene[Fight].get_or_create(place.fight).turn_id:
        return []
    allowed = allowed_actions(scene, place)
    regular = allowed.actions - len(allowed.only) - place.extra_actions
    if not place.actions or place.earned.get(context.state.name, 0) >= regular:
        return []
    place.earned[context.state.name] = place.earned.get(context.state.name, 0) + 1
    return [ExtraAttackEarned(who=context.actor.mention, cause=context.state.name)]


def _sharers(context: DeedContext[SpecialDeed]) -> list[Creature]:
    """Return the adventurers who could share the augment."""
    scene, casting = context.scene, context.state.bond
    party = [context.actor, *company(scene, context.actor)]
    return [each for each in party if isinstance(each, Character) and casting and casting.id not in castings_on(each)]


def ask_to_share(context: DeedContext[SpecialDeed]) -> Prompt | None:
    """Ask who shares an augment that only one creature has so far."""
    casting, others = context.state.bond, _sharers(context)
    if (
        not (casting and others)
        or len([each for each in carriers(context.scene, casting) if _augment_on(each, casting)]) != 1
    ):
        return None
    title = f"{context.state.name}: who shares {casting.name}?"
    return context.menu(
        context.scene.read_or_none(context.state.subject) or context.actor,
        title,
        creature_options(others),
        nobody="Nobody",
    )


def _augment_on(creature: Creature, casting: Casting) -> TimedEffect | None:
    return next((each for each in creature.effects if each.benefit and each.bond and each.bond.id == casting.id), None)


def share_augment(context: DeedContext[SpecialDeed], answer: str | None) -> Results:
    """Give the chosen adventurer the augment's benefit too."""
    scene, casting = context.scene, context.state.bond
    if not casting or answer is None or answer == NOBODY:
        return []
    [timed] = (timed for each in carriers(scene, casting) if (timed := _augment_on(each, casting)))
    sharer = scene.creature(int(answer))
    sharer.effects.append(timed.model_copy(deep=True, update={"about": None}))
    return [AugmentShared(who=sharer.mention, casting=casting.name)]


def resurrect(context: DeedContext[SpecialDeed]) -> Results:
    """Bring the subject back to life at full Health. They and the caster gain every condition."""
    scene, target = context.scene, context.subject
    if isinstance(target, Character):
        target.dead = target.retired = False
        target.saves, target.fall = 0, target.fall + 1
        if not scene.active(target.owner):
            switch(scene, target)
    if target:
        target.damage, target.felled = 0, False
    if is_group(target):
        target.fallen, target.wounds = 0, []
    results: Results = [Resurrected(who=target.mention if target else None)]
    for creature in filter(None, (context.actor, target)):
        gained = []
        while names := possible_conditions(scene, creature):
            gained.append(add_condition(scene, creature, names[0]))
        if gained:
            results.append(ConditionsGained(who=creature.mention, conditions=gained))
    return results


def evoke(context: DeedContext[SpecialDeed]) -> Results:
    """Make the mundane item that the caster named, which lasts while the spell is maintained."""
    scene, caster, deed_state = context.scene, context.actor, context.state
    item = make_item(scene.catalogue, next(iter(deed_state.chosen), deed_state.name))
    most = 2 * rank(scene, caster, SPELLCRAFT)
    if item.magic or item.quality == Quality.EXCEPTIONAL or (item.weight or 0) > most:
        raise RuleError(f"{deed_state.name} makes a mundane item that weighs at most {most}.", Hint.CAST_MIRACLE)
    item.name, item.bond = f"Evoked {item.name}", deed_state.bond.id if deed_state.bond else None
    if isinstance(caster, Character):
        receive_under_free_name(caster, item)
    return context.then([ApplyDeed(kind="apply", to="self", name=item.name)])


def copy_spell(context: DeedContext[SpecialDeed]) -> Results:
    """Copy the chosen spell into the actor's spellbook."""
    if not (isinstance(context.actor, Character) and context.state.chosen):
        return []
    transcribe(context.actor, context.state.chosen[0])
    return [SpellTranscribed(spell=context.scene.catalogue.spells[context.state.chosen[0]].name)]


def infect(context: DeedContext[SpecialDeed]) -> Results:
    """Give the subject a disease, which holds one condition until it is cured."""
    scene, target = context.scene, context.subject
    if target is None:
        return []
    holds = next(iter(possible_conditions(scene, target) + target.conditions), "")
    [name] = unused_names(DISEASE, (each.name for each in target.maladies))
    with suppress(RuleError):
        add_malady(scene, target, name, holds)
        return [DiseaseCaught(who=target.mention, disease=name, condition=holds)]
    return [DiseaseNotCaught(who=target.mention)]


def disarm(context: DeedContext[SpecialDeed]) -> Results:
    """Make an adventurer drop their weapon. Anyone else is only marked as Disarmed."""
    target = context.subject
    if not isinstance(target, Character):
        marker = ApplyDeed(kind="apply", name="Disarmed", until="fight")
        return [*context.then([marker]), DisarmLeftToTable()]
    weapon = next((item for item in target.gear if item.weapon and item.equipped), None)
    if weapon:
        weapon.equipped = weapon.carried = False
    return [Disarmed(who=target.mention, weapon=weapon.label if weapon else None)]


def sense_magic(context: DeedContext[SpecialDeed]) -> Results:
    """Name the spells and the magic items on the actor, their allies and their foes."""
    scene, actor = context.scene, context.actor
    results: Results = []
    for creature in (*company(scene, actor, allied=False), actor, *company(scene, actor)):
        magic = [each.name for each in castings_on(creature).values() if each.type or each.is_from_an_item]
        if isinstance(creature, Character):
            magic += (item.label for item in creature.gear if item.magic and item.carried)
        if magic:
            results.append(MagicSensed(who=creature.mention, magic=magic))
    return results or [MagicSensed(who=None)]


def ask(context: DeedContext[SpecialDeed]) -> Prompt | None:
    return ask_to_share(context) if context.deed.does == "share-augment" else None


def perform(context: DeedContext[SpecialDeed], answer: str | None) -> Results:  # noqa: C901
    match context.deed.does:
        case "foil":
            return foil(context)
        case "decoy":
            return decoy(context)
        case "attack-again":
            return attack_again(context)
        case "share-augment":
            return share_augment(context, answer)
        case "resurrect":
            return resurrect(context)
        case "evoke":
            return evoke(context)
        case "transcribe":
            return copy_spell(context)
        case "infect":
            return infect(context)
        case "sense":
            return sense_magic(context)
        case "disarm":
            return disarm(context)
        case _:
            assert_never(context.deed.does)
