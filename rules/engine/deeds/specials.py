"""The named handlers, for what the vocabulary cannot say."""

from collections.abc import Callable
from contextlib import suppress

from rules.character.conditions import add_condition, add_malady
from rules.character.gear import make_item
from rules.character.magic_items import receive_under_free_name
from rules.character.roster import switch
from rules.checks.treating import possible_conditions
from rules.combat.actions import allowed_actions
from rules.engine.deeds.choices import NOBODY
from rules.engine.deeds.context import DeedContext, Results, creature_options
from rules.errors import RuleError
from rules.hints import Hint
from rules.magic.maintaining import carriers, castings_on
from rules.magic.preparing import transcribe
from rules.model.attack import Aim, Attack
from rules.model.creatures import Character, Creature
from rules.model.deed_state import News
from rules.model.deeds import ApplyDeed, SpecialDeed
from rules.model.fight import Combatant, Fight
from rules.model.gear import Quality
from rules.model.steps import Prompt
from rules.model.timed_effects import Casting, TimedEffect
from rules.modifiers.amounts import rank
from rules.modifiers.prepared import SPELLCRAFT
from rules.modifiers.sources import company
from rules.names import unused_names

DISEASE = "Grave rot"


def _aims(doing: DeedContext[SpecialDeed]) -> list[Aim]:
    attack = doing.scene[Attack].get(doing.work.attack)
    strikes = attack.strikes[doing.work.strike : doing.work.strike + 1] if attack else []
    return [aim for strike in strikes for aim in strike.aims if aim.target == doing.work.subject]


def foil(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    aims = _aims(doing)
    for aim in aims:
        aim.foiled = True
    return [News(text=f"{doing.work.name} stops the attack on {aim.name}.") for aim in aims]


def decoy(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    aims, bond = _aims(doing), doing.work.bond
    for aim in aims:
        aim.decoy, aim.name = bond.id if bond else -1, f"{aim.name}’s double"
    return [News(text=f"The attack goes for {aim.name}.") for aim in aims]


def attack_again(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    """Only a regular action earns one, and not the attack that it earned."""
    scene, place = doing.scene, doing.scene[Combatant].get(doing.actor.id)
    attack = scene[Attack].get(doing.work.attack)
    if not (place and attack) or attack.free or attack.turn_id != scene[Fight].get_or_create(place.fight).turn_id:
        return []
    allowed = allowed_actions(scene, place)
    regular = allowed.actions - len(allowed.only) - place.extra_actions
    if not place.actions or place.earned.get(doing.work.name, 0) >= regular:
        return []
    place.earned[doing.work.name] = place.earned.get(doing.work.name, 0) + 1
    return [News(text=f"{doing.work.name}: {doing.actor.mention} can attack again.")]


def _sharers(doing: DeedContext[SpecialDeed]) -> list[Creature]:
    scene, bond = doing.scene, doing.work.bond
    party = [doing.actor, *company(scene, doing.actor)]
    return [each for each in party if isinstance(each, Character) and bond and bond.id not in castings_on(each)]


def ask_to_share(doing: DeedContext[SpecialDeed]) -> Prompt | None:
    bond, others = doing.work.bond, _sharers(doing)
    if not (bond and others) or len([each for each in carriers(doing.scene, bond) if _augment_on(each, bond)]) != 1:
        return None
    title = f"{doing.work.name}: who shares {bond.name}?"
    return doing.menu(
        doing.scene.read_or_none(doing.work.subject) or doing.actor, title, creature_options(others), nobody="Nobody"
    )


def _augment_on(creature: Creature, bond: Casting) -> TimedEffect | None:
    return next((each for each in creature.effects if each.benefit and each.bond and each.bond.id == bond.id), None)


def share_augment(doing: DeedContext[SpecialDeed], answer: str | None) -> Results:
    scene, bond = doing.scene, doing.work.bond
    if not bond or answer is None or answer == NOBODY:
        return []
    [timed] = (timed for each in carriers(scene, bond) if (timed := _augment_on(each, bond)))
    sharer = scene.creature(int(answer))
    sharer.effects.append(timed.model_copy(deep=True, update={"about": None}))
    return [News(text=f"{sharer.mention} shares {bond.name}.")]


def resurrect(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    scene, target = doing.scene, doing.subject
    if isinstance(target, Character):
        target.dead = target.retired = False
        target.saves, target.fall = 0, target.fall + 1
        if not scene.active(target.owner):
            switch(scene, target)
    if target:
        target.damage, target.felled = 0, False
    results: Results = [News(text=f"{target.mention if target else '✋ The target'} lives again.")]
    for creature in filter(None, (doing.actor, target)):
        gained = []
        while names := possible_conditions(scene, creature):
            gained.append(add_condition(scene, creature, names[0]))
        results += [News(text=f"{creature.mention} is {', '.join(gained)}.")] if gained else []
    return results


def evoke(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    scene, caster, work = doing.scene, doing.actor, doing.work
    item = make_item(scene.catalogue, next(iter(work.chosen), work.name))
    most = 2 * rank(scene, caster, SPELLCRAFT)
    if item.magic or item.quality == Quality.EXCEPTIONAL or (item.weight or 0) > most:
        raise RuleError(f"{work.name} makes a mundane item that weighs at most {most}.", Hint.CAST_MIRACLE)
    item.name, item.bond = f"Evoked {item.name}", work.bond.id if work.bond else None
    if isinstance(caster, Character):
        receive_under_free_name(caster, item)
    return doing.then([ApplyDeed(kind="apply", to="self", name=item.name)])


def copy_spell(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    if not (isinstance(doing.actor, Character) and doing.work.chosen):
        return []
    transcribe(doing.actor, doing.work.chosen[0])
    return [News(text=f"{doing.scene.catalogue.spells[doing.work.chosen[0]].name} is in the spellbook.")]


def infect(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    scene, target = doing.scene, doing.subject
    if target is None:
        return []
    holds = next(iter(possible_conditions(scene, target) + target.conditions), "")
    [name] = unused_names(DISEASE, (each.name for each in target.maladies))
    with suppress(RuleError):
        add_malady(scene, target, name, holds)
        return [News(text=f"{target.mention} catches {name}, and is {holds} until cured.")]
    return [News(text=f"{target.mention} can catch no more disease.")]


def disarm(doing: DeedContext[SpecialDeed], _answer: str | None) -> Results:
    target = doing.subject
    if not isinstance(target, Character):
        marker = ApplyDeed(kind="apply", name="Disarmed", until="fight")
        return [*doing.then([marker]), News(text="✋ What that does to its attacks is the GM's to say.")]
    for weapon in [item for item in target.gear if item.weapon and item.equipped][:1]:
        weapon.equipped = weapon.carried = False
        return [News(text=f"{target.mention} drops the {weapon.label}.")]
    return [News(text=f"{target.mention} holds no weapon.")]


SPECIALS: dict[str, Callable[[DeedContext[SpecialDeed], str | None], Results]] = {
    "foil": foil,
    "decoy": decoy,
    "attack-again": attack_again,
    "share-augment": share_augment,
    "resurrect": resurrect,
    "evoke": evoke,
    "transcribe": copy_spell,
    "infect": infect,
    "disarm": disarm,
}


def ask(doing: DeedContext[SpecialDeed]) -> Prompt | None:
    return ask_to_share(doing) if doing.deed.does == "share-augment" else None


def perform(doing: DeedContext[SpecialDeed], answer: str | None) -> Results:
    return SPECIALS[doing.deed.does](doing, answer)
