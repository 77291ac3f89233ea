"""Deeds that simply happen: timed effects, damage, healing, and things made."""

from rules.character.gear import receive_item
from rules.character.timed_effects import apply_effect, can_last, next_turn_deeds
from rules.character.wounds import heal_damage, take_damage
from rules.combat.hits import roll_damage
from rules.combat.view import visible_state
from rules.engine.death_steps import death_step_for
from rules.engine.deeds.context import DeedContext, Results
from rules.magic.maintaining import end_casting, keep_within_limit
from rules.model.creatures import Character, Creature, Enemy, Guest, is_hazard
from rules.model.deed_state import DeedState, News, TriggerEvent
from rules.model.deeds import ApplyDeed, CreateDeed, DamageDeed, EndDeed, HealDeed, LastingEffect, TriggerName
from rules.model.gear import HeldAbility, Item, Magic
from rules.model.scene import Scene
from rules.model.timed_effects import Casting, TimedEffect
from rules.model.traits import Stat, State
from rules.model.when import Tag
from rules.modifiers.applicable import immunity, special_rule
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import state
from rules.modifiers.held_entries import effects_in_force
from rules.modifiers.prepared import SPELLCRAFT
from rules.modifiers.rolls import RollModifiers
from rules.modifiers.sources import company
from rules.modifiers.stats import facts_about
from rules.modifiers.weapons import WeaponDamage, damage_of

_ATTACKING: tuple[TriggerName, ...] = ("attack", "hit")


def apply(doing: DeedContext[ApplyDeed], _answer: str | None) -> Results:
    scene, deed, work, holder = doing.scene, doing.deed, doing.work, doing.subject
    name = deed.name or work.name
    if deed.until == "maintained" and work.bond is None:
        deed = deed.model_copy(update={"until": "fight"})
    if holder is None:
        return _on_a_stranger(doing)
    guard = deed.hindrance or deed.affliction
    if guard and (cause := immunity(scene, holder, guard)):
        return [
            News(
                text=f"{holder.mention} is not {name}" + ("." if isinstance(holder, Enemy) else f", thanks to {cause}.")
            )
        ]
    if not can_last(scene, holder, deed):
        if deed.rounds:
            return [News(text=f"✋ {holder.mention}: {name}.", note="Outside a fight, the table keeps track of it.")]
        return doing.then(next_turn_deeds(deed), actor=holder.id, target=None, triggered=True, order=False)
    about = work.actor if holder.id != work.actor else work.target
    if deed.about_anyone:
        others = [*company(scene, holder), *company(scene, holder, allied=False)]
        able = [each for each in others if state(scene, each) != State.DOWN and not is_hazard(each)]
        about = scene.dice.random.choice(able).id if able else None
    apply_effect(scene, holder, deed, work, None if about == holder.id else about)
    results: Results = [News(text=_news_of(scene, holder, holder.effects[-1], shows_about=deed.about_anyone))]
    if work.bond and deed.until == "maintained":
        results += (News(text=f"The earlier {bond.name} ends.") for bond in keep_within_limit(scene, work.bond))
        results += _benefit(scene, holder, work.bond) if deed.benefit else ()
    return results


def _news_of(scene: Scene, holder: Creature, timed: TimedEffect, *, shows_about: bool) -> str:
    about = scene.read_or_none(timed.about) if shows_about else None
    whose = scene.read_or_none(timed.whose) or holder
    ending = {
        "next-turn": f" through {'their' if whose.id == holder.id else whose.mention + '’s'} next turn",
        "next-battle": " for their next Battle test",
    }.get(timed.until, "")
    return f"{holder.mention}: {timed.name}{f', toward {about.mention},' if about else ''}{ending}."


def _benefit(scene: Scene, holder: Creature, bond: Casting) -> Results:
    results: Results = []
    if isinstance(holder, Character) and bond.type == "armor":
        holder.armor_first = False
        results += (News(text=f"It counts in place of their {i.label}.") for i in holder.gear if i.armor and i.equipped)
    counting = effects_in_force(scene, holder)
    waiting = [
        t.name for t in holder.effects if t.benefit and t.bond and t.bond.type == bond.type and t not in counting
    ]
    if waiting:
        results.append(News(text=f"{', '.join(waiting)} waits meanwhile.", note="One spell of each type counts."))
    return results


def _on_a_stranger(doing: DeedContext[ApplyDeed]) -> Results:
    """The caster carries a marker, so that the spell is maintained all the same."""
    name, bond = doing.deed.name or doing.work.name, doing.work.bond
    if bond and doing.deed.until == "maintained":
        apply_effect(doing.scene, doing.actor, LastingEffect(name=f"Maintaining {bond.name}"[:60]), doing.work)
        keep_within_limit(doing.scene, bond)
    return [News(text=f"✋ The target: {name}.")]


def harm(doing: DeedContext[DamageDeed], _answer: str | None) -> Results:
    scene, deed, work, target, source = doing.scene, doing.deed, doing.work, doing.subject, doing.source
    if target and (is_hazard(target) or (work.triggered and target.felled)):
        return []
    tags: list[Tag] = ["attack"] if deed.own else []
    damage = WeaponDamage(deed.dice, "", RollModifiers())
    if deed.own:
        spell = Item(name=work.name, skill=SPELLCRAFT, emphasis=tradition_of(scene, work))
        damage = damage_of(scene, source, spell, Situation(versus=target.id if target else None, tags=tags), deed.dice)
    dice = roll_damage(scene, source, damage) if damage.pool.rolled > 0 else None
    amount = max(0, doing.amount(deed.amount) + (dice.total if dice else damage.pool.flat)) // (2 if deed.half else 1)
    counted = (f"{m.label} {m.pool.signed()}" for m in damage.influence.modifiers if dice or m.pool.flat)
    parts = [damage.basis, *counted, "halved" * deed.half]
    news = News(text=f"{target.mention if target else '✋ The target'} takes {amount} damage from {work.name}.")
    if not isinstance(source, Enemy):
        news.dice, news.note = dice, ", ".join(filter(None, parts))
    if deed.own and target and target.id != source.id and not work.attack:
        # With no test against Defense, dealing its damage is how a spell attacks and hits.
        scene.cues += (TriggerEvent(on, source.id, target.id, SPELLCRAFT, ("attack",), amount) for on in _ATTACKING)
    if target is None or isinstance(target, Guest):
        return [news]
    pierces = deed.pierces or (
        deed.own and special_rule(scene, source, "pierces", Situation(versus=target.id, tags=tags))
    )
    tags += ["magic"] if work.is_magic else []
    situation = Situation(test=SPELLCRAFT if work.is_magic else None, versus=source.id, tags=tags)
    unasked = damage.influence.facts + ([] if pierces else facts_about(scene, target, Stat.REDUCTION, situation))
    result = take_damage(scene, target, amount, reduce=not pierces, situation=situation)
    if not isinstance(target, Enemy):
        less = (result.halved_by and f"halved by {result.halved_by}", result.reduction and f"less {result.reduction}")
        news.note = ", ".join(str(part) for part in (news.note, *less) if part)
    news.save = result.save
    return [
        with_health(scene, target, news),
        *(News(text=f"✋ Not counted, so adjust the damage if it is true: {fact}.") for fact in dict.fromkeys(unasked)),
        *([death_step_for(scene, target.id)] if result.save and result.save.deadly else ()),
    ]


def tradition_of(scene: Scene, work: DeedState) -> str | None:
    return (
        scene.catalogue.spells[work.bond.key.removeprefix("spell.")].tradition if work.bond and work.is_magic else None
    )


def with_health(scene: Scene, creature: Creature, news: News) -> News:
    seen = visible_state(scene, creature)
    news.state, news.health = seen.state, seen.health
    return news


def heal(doing: DeedContext[HealDeed], _answer: str | None) -> Results:
    scene, target, name = doing.scene, doing.subject, doing.work.name
    amount = max(0, doing.amount(doing.deed.amount))
    if target is None or isinstance(target, Guest):
        return [News(text=f"✋ {target.mention if target else 'The target'} heals {amount} from {name}.")]
    if doing.work.triggered and not (target.damage or target.felled):
        return []
    if cause := special_rule(scene, target, "no-healing"):
        return [News(text=f"{target.mention} cannot heal, because of {cause}.")]
    healed = heal_damage(scene, target, amount)
    # What an enemy really healed would give its numbers away, and so might what it can heal.
    shown = f" {healed}" if not isinstance(target, Enemy) else "" if isinstance(doing.source, Enemy) else f" {amount}"
    return [with_health(scene, target, News(text=f"{target.mention} heals{shown} from {name}."))]


def end(doing: DeedContext[EndDeed], _answer: str | None) -> Results:
    scene, work = doing.scene, doing.work
    if doing.deed.whole and work.bond:
        end_casting(scene, work.bond)
        return [News(text=f"{work.bond.name} ends.")]
    before = doing.actor.effects
    doing.actor.effects = [each for each in before if (each.name, each.source) != (work.timed, work.source)]
    quiet = work.triggered or len(doing.actor.effects) == len(before)
    return [] if quiet else [News(text=f"{work.timed} ends on {doing.actor.mention}.")]


def create(doing: DeedContext[CreateDeed], _answer: str | None) -> Results:
    scene, bearer, power = doing.scene, doing.subject or doing.actor, doing.work.values.get("result", 0)
    name = f"{scene.catalogue.abilities[doing.deed.ability].name[:30]} ({power})"
    if not isinstance(bearer, Character):
        return [News(text=f"✋ {bearer.mention} has {name}, and no pack to keep it in.")]
    magic = Magic(power=power, boons=[HeldAbility(ability=doing.deed.ability)], spoils=scene.campaign.day)
    receive_item(bearer, Item(name=name, consumable=True, magic=magic))
    return [News(text=f"{bearer.mention} has {name}.", note="It keeps for this game day. /use consumes it.")]
