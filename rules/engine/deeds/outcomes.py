"""Deeds that simply happen: timed effects, damage, healing, and things made."""

from rules.character.gear import receive_item
from rules.character.minions import fall_report, wound_bodies
from rules.character.timed_effects import apply_effect, can_last, next_turn_deeds
from rules.character.wounds import fall_if_down, heal_damage, take_damage
from rules.combat.hits import roll_damage
from rules.engine.death_steps import death_step_for
from rules.engine.deeds.context import DeedContext
from rules.engine.results import Results
from rules.errors import RuleError
from rules.hints import Hint
from rules.magic.maintaining import end_casting, keep_within_limit
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster, is_group, is_hazard
from rules.model.deed_state import EVERY_BODY, DeedState, TriggerEvent
from rules.model.deeds import ApplyDeed, CreateDeed, DamageDeed, Effect, EndDeed, HealDeed, LastingEffect, TriggerName
from rules.model.effects import RollEffect, StatEffect
from rules.model.events import (
    ArmorSuperseded,
    BenefitsSuspended,
    CastingEnded,
    Damaged,
    EffectApplied,
    EffectLeftToTable,
    EffectPrevented,
    EffectsEnded,
    FactNotCounted,
    Healed,
    HealingPrevented,
    HealthLeft,
    ItemCreated,
    MinionsWeakened,
)
from rules.model.gear import HeldAbility, Item, Magic
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.timed_effects import Casting, TimedEffect
from rules.model.traits import Contest, Stat, State
from rules.model.when import Tag, When
from rules.modifiers.applicable import immunity, special_rule
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import full_health, state
from rules.modifiers.held_entries import effects_in_force
from rules.modifiers.prepared import SPELLCRAFT
from rules.modifiers.rolls import RollModifiers
from rules.modifiers.sources import company
from rules.modifiers.stats import facts_about
from rules.modifiers.weapons import WeaponDamage, damage_of

_ATTACKING: tuple[TriggerName, ...] = ("attack", "hit")


def apply(context: DeedContext[ApplyDeed]) -> Results:
    """Put the deed's timed effect on its subject, unless they are immune to it."""
    scene, deed, deed_state, holder = context.scene, context.deed, context.state, context.subject
    name = deed.name or deed_state.name
    if deed.until == "maintained" and deed_state.bond is None:
        deed = deed.model_copy(update={"until": "fight"})
    if holder is None:
        return _apply_to_untracked(context)
    guard = deed.hindrance or deed.affliction
    if guard and (cause := immunity(scene, holder, guard)):
        return [EffectPrevented(who=holder.mention, effect=name, cause=cause, cause_hidden=isinstance(holder, Enemy))]
    if is_group(holder) and deed_state.bodies < EVERY_BODY and (loss := _health_lost(context)):
        return _weaken_bodies(scene, holder, name, loss, deed_state.bodies)
    if not can_last(scene, holder, deed):
        if deed.rounds:
            return [EffectLeftToTable(who=holder.mention, effect=name)]
        return context.then(next_turn_deeds(deed), actor=holder.id, target=None, triggered=True, order=False)
    if isinstance(holder, Character) and any("same-armor" in effect.when.given for effect in deed.effects):
        deed = deed.model_copy(update={"chosen": [_suit_of(holder, name).name]})
    about = _whom_it_is_about(context, holder)
    apply_effect(scene, holder, deed, deed_state, None if about == holder.id else about)
    results: Results = [_applied(scene, holder, holder.effects[-1], shows_about=deed.about_anyone)]
    if deed_state.bond and deed.until == "maintained":
        results += (
            CastingEnded(casting=casting.name, replaced=True) for casting in keep_within_limit(scene, deed_state.bond)
        )
        if deed.benefit:
            results += _supersede(scene, holder, deed_state.bond)
    return results


def _whom_it_is_about(context: DeedContext[ApplyDeed], holder: Creature) -> int | None:
    """Return the id of the other party to the deed's timed effect, or of a random combatant if it asks for one."""
    scene, deed_state = context.scene, context.state
    if not context.deed.about_anyone:
        return deed_state.actor if holder.id != deed_state.actor else deed_state.target
    others = [*company(scene, holder), *company(scene, holder, allied=False)]
    able = [each for each in others if state(scene, each) != State.DOWN and not is_hazard(each)]
    return scene.dice.random.choice(able).id if able else None


def _suit_of(character: Character, cause: str) -> Item:
    """Return the armor that a character wears, or else a suit that they own. Refuse if they have none."""
    suits = [item for item in character.gear if item.armor]
    if not suits:
        raise RuleError(f"{cause} needs a suit of armor, and {character.name} has none.", Hint.SHOW_SHEET)
    return max(suits, key=lambda item: item.equipped)


def _health_lost(context: DeedContext[ApplyDeed]) -> int:
    """Return by how much the deed's timed effect lowers Health."""
    on_health = (each for each in context.deed.effects if isinstance(each, StatEffect) and each.stat == Stat.HEALTH)
    return max(0, -sum(context.amount(effect.add) for effect in on_health))


def _weaken_bodies(scene: Scene, group: Monster, cause: str, loss: int, bodies: int) -> Results:
    """Take Health from only some of a group of minions. A timed effect would be on them all, so it is a wound."""
    fell = wound_bodies(scene, group, loss, bodies)
    fall_if_down(scene, group)
    weakened = MinionsWeakened(who=group.mention, cause=cause, bodies=bodies)
    return [weakened, fall_report(group, fell)] if fell else [weakened]


def _applied(scene: Scene, holder: Creature, timed: TimedEffect, *, shows_about: bool) -> EffectApplied:
    about = scene.read_or_none(timed.about) if shows_about else None
    whose = scene.read_or_none(timed.whose)
    return EffectApplied(
        who=holder.mention,
        effect=timed.name,
        until=timed.until,
        toward=about.mention if about else None,
        whose_turn=whose.mention if whose and whose.id != holder.id else None,
    )


def _supersede(scene: Scene, holder: Creature, casting: Casting) -> Results:
    """Let a new spell count in place of worn armor, and report the armor and the spells that stop counting."""
    results: Results = []
    if isinstance(holder, Character) and casting.type == "armor":
        holder.armor_first = False
        results += (ArmorSuperseded(item=item.label) for item in holder.gear if item.armor and item.equipped)
    counting = effects_in_force(scene, holder)
    suspended = [
        timed.name
        for timed in holder.effects
        if timed.benefit and timed.bond and timed.bond.type == casting.type and timed not in counting
    ]
    if suspended:
        results.append(BenefitsSuspended(effects=suspended))
    return results


def _apply_to_untracked(context: DeedContext[ApplyDeed]) -> Results:
    """Report an effect on someone whom the bot does not track. The caster bears a marker, so that it is maintained."""
    name, casting = context.deed.name or context.state.name, context.state.bond
    if casting and context.deed.until == "maintained":
        marker = LastingEffect(name=f"Maintaining {casting.name}"[:60], effects=_edges_over_untracked(context, name))
        apply_effect(context.scene, context.actor, marker, context.state)
        keep_within_limit(context.scene, casting)
    return [EffectApplied(who=None, effect=name, until=context.deed.until)]


def _edges_over_untracked(context: DeedContext[ApplyDeed], name: str) -> list[Effect]:
    """Return an untracked victim's penalties against the caster as bonuses, which the caster can claim when opposed."""
    when = When(contest=Contest.OPPOSED, fact=f"It is against whoever is {name}"[:60])
    return [
        RollEffect(kind="roll", flat=-context.amount(effect.flat), when=when)
        for effect in context.deed.effects
        if isinstance(effect, RollEffect) and effect.to == "test" and effect.when.versus == "them" and effect.flat
    ]


def deal_damage(context: DeedContext[DamageDeed]) -> Results:
    """Roll the deed's damage, and deal it to its subject if the bot keeps their Health."""
    scene, deed, deed_state, target, source = (
        context.scene,
        context.deed,
        context.state,
        context.subject,
        context.source,
    )
    if target and (is_hazard(target) or (deed_state.triggered and target.felled)):
        return []
    tags: list[Tag] = ["attack"] if deed.own else []
    damage = WeaponDamage(deed.dice, "", RollModifiers())
    if deed.own:
        spell = Item(name=deed_state.name, skill=SPELLCRAFT, emphasis=tradition_of(scene, deed_state))
        damage = damage_of(scene, source, spell, Situation(versus=target.id if target else None, tags=tags), deed.dice)
        if deed_state.boost and deed.dice.rolled:
            damage.influence.modifiers.append(Modifier(*deed_state.boost))
    dice = roll_damage(scene, source, damage) if damage.pool.rolled > 0 else None
    amount = max(0, context.amount(deed.amount) + (dice.total if dice else damage.pool.flat))
    if deed.half:
        amount //= 2
    damaged = Damaged(
        who=target.mention if target else None,
        cause=deed_state.name,
        amount=amount,
        source_hidden=isinstance(source, Enemy),
        dice=dice,
        basis=damage.basis,
        modifiers=[modifier for modifier in damage.influence.modifiers if dice or modifier.pool.flat],
        half=deed.half,
    )
    if deed.own and target and target.id != source.id and not deed_state.attack:
        # With no test against Defense, dealing its damage is how a spell attacks and hits.
        cues = (TriggerEvent(on, source.id, target.id, SPELLCRAFT, ("attack",), amount) for on in _ATTACKING)
        scene.cues += (cue._replace(bodies=deed_state.bodies) for cue in cues)
    if target is None or isinstance(target, Guest):
        return [damaged]
    pierces = deed.pierces or (
        deed.own and special_rule(scene, source, "pierces", Situation(versus=target.id, tags=tags))
    )
    if deed_state.is_magic:
        tags.append("magic")
    situation = Situation(test=SPELLCRAFT if deed_state.is_magic else None, versus=source.id, tags=tags)
    unasked = damage.influence.facts + ([] if pierces else facts_about(scene, target, Stat.REDUCTION, situation))
    result = take_damage(scene, target, amount, reduce=not pierces, situation=situation, bodies=deed_state.bodies)
    damaged.target_hidden, damaged.health = isinstance(target, Enemy), _health_left(scene, target)
    damaged.halved_by, damaged.reduction, damaged.save = result.halved_by, result.reduction, result.save
    results: Results = [damaged, *(FactNotCounted(fact=fact) for fact in dict.fromkeys(unasked))]
    if is_group(target) and result.fell:
        results.append(fall_report(target, result.fell))
    if result.save and result.save.deadly:
        results.append(death_step_for(scene, target.id))
    return results


def tradition_of(scene: Scene, deed_state: DeedState) -> str | None:
    """Return the tradition of the spell that the deeds come from, or None if they come from no spell."""
    if not (deed_state.bond and deed_state.is_magic):
        return None
    return scene.catalogue.spells[deed_state.bond.key.removeprefix("spell.")].tradition


@read_only
def _health_left(scene: Scene, creature: Creature) -> HealthLeft:
    full = full_health(scene, creature)
    return HealthLeft(state=state(scene, creature), left=max(0, full - creature.damage), full=full)


def heal(context: DeedContext[HealDeed]) -> Results:
    """Heal the deed's subject, if the bot keeps their Health and nothing prevents it."""
    scene, target, name = context.scene, context.subject, context.state.name
    amount = max(0, context.amount(context.deed.amount))
    if target is None or isinstance(target, Guest):
        return [Healed(who=target.mention if target else None, cause=name, amount=amount)]
    if context.state.triggered and not (target.damage or target.felled):
        return []
    if cause := special_rule(scene, target, "no-healing"):
        return [HealingPrevented(who=target.mention, cause=cause)]
    healed = heal_damage(scene, target, amount)
    return [
        Healed(
            who=target.mention,
            cause=name,
            amount=amount,
            source_hidden=isinstance(context.source, Enemy),
            healed=healed,
            health=_health_left(scene, target),
            target_hidden=isinstance(target, Enemy),
        )
    ]


def end(context: DeedContext[EndDeed]) -> Results:
    """End the timed effect that the deed comes from, or its whole casting."""
    scene, deed_state = context.scene, context.state
    if context.deed.whole and deed_state.bond:
        end_casting(scene, deed_state.bond)
        return [CastingEnded(casting=deed_state.bond.name)]
    before = context.actor.effects
    context.actor.effects = [
        each for each in before if (each.name, each.source) != (deed_state.timed, deed_state.source)
    ]
    if deed_state.triggered or deed_state.timed is None or len(context.actor.effects) == len(before):
        return []
    return [EffectsEnded(who=context.actor.mention, effects=[deed_state.timed])]


def create(context: DeedContext[CreateDeed]) -> Results:
    """Make a consumable item, which keeps for this game day."""
    scene, bearer, power = context.scene, context.subject or context.actor, context.state.values.get("result", 0)
    name = f"{scene.catalogue.abilities[context.deed.ability].name[:30]} ({power})"
    if not isinstance(bearer, Character):
        return [ItemCreated(who=bearer.mention, item=name, stored=False)]
    magic = Magic(power=power, boons=[HeldAbility(ability=context.deed.ability)], spoils=scene.campaign.day)
    receive_item(bearer, Item(name=name, consumable=True, magic=magic))
    return [ItemCreated(who=bearer.mention, item=name, stored=True)]
