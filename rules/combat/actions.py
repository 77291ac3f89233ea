"""What someone may do on a turn, and the maneuvers that are actions of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.character.timed_effects import apply_effect
from rules.combat.order import up_now
from rules.errors import RuleError, offered_choice
from rules.hints import Example, Hint
from rules.model.catalogue import Maneuver, Spell
from rules.model.creatures import Creature
from rules.model.deed_state import DeedState, TriggerEvent
from rules.model.deeds import ApplyDeed
from rules.model.effects import ActionEffect
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import Stance, State
from rules.modifiers.applicable import effects_of_kind
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import state
from rules.modifiers.held_entries import Source


class AllowedActions(NamedTuple):
    """What a combatant may do on their turn."""

    stance: Stance
    actions: int
    attacks: bool
    """Whether they may attack with a weapon."""
    maneuvers: list[str]
    moves: int
    """How many moves they have besides the usual one."""
    only: list[str]
    """What each restricted action is for."""


def _action_effects(scene: Scene, creature: Creature) -> list[tuple[Source, ActionEffect]]:
    place = scene[Combatant].read_or_none(creature.id)
    return effects_of_kind(scene, creature, ActionEffect, Situation(stance=place.stance if place else None))


def stances_of(scene: Scene, maneuver: str) -> list[Stance]:
    """Return the stances in which a maneuver may be used, as the campaign's rulings have them."""
    return scene.rulings.maneuvers.get(maneuver) or scene.catalogue.maneuvers[maneuver].stances


def allowed_actions(scene: Scene, combatant: Combatant) -> AllowedActions:
    """Return what a combatant may do on their turn, given their stance and their effects."""
    action_effects = _action_effects(scene, scene.read(combatant.id))
    effects = [effect for _, effect in action_effects]
    stances = {combatant.stance, *(other for effect in effects for other in effect.maneuvers_of)}
    earned_attacks = sum(combatant.earned.values())
    return AllowedActions(
        stance=combatant.stance,
        actions=1 + combatant.extra_actions + earned_attacks + sum(effect.actions for effect in effects),
        attacks=_attack_ban(action_effects) is None,
        maneuvers=[key for key in scene.catalogue.maneuvers if stances.intersection(stances_of(scene, key))],
        moves=combatant.extra_moves + sum(effect.moves for effect in effects),
        only=[effect.only for effect in effects if effect.only] + ["an attack"] * earned_attacks,
    )


def _attack_ban(action_effects: list[tuple[Source, ActionEffect]]) -> Source | None:
    """Return what forbids weapon attacks, if anything does. A talent can lift only the stance's ban."""
    lifted = any(effect.attacks for _, effect in action_effects)
    bans = (source for source, effect in action_effects if effect.attacks is False)
    return next((source for source in bans if not (lifted and source.hindrance == "stance")), None)


class Intent(NamedTuple):
    """What someone is about to do, as far as the book may forbid it."""

    maneuvers: Sequence[str] = ()
    weapon: bool = False
    spell: Spell | None = None
    attacked: Sequence[int] = ()
    """The ids of the creatures that it attacks."""


def objection(scene: Scene, creature: Creature, intent: Intent) -> str | None:
    """Return why the book forbids the creature to do this, or None if it does not. A GM can still allow it."""
    action_effects, name = _action_effects(scene, creature), creature.mention
    if asleep := next((effect for effect in creature.effects if effect.helpless), None):
        return f"{name} is {asleep.name}, and cannot act."
    if intent.weapon and (ban := _attack_ban(action_effects)):
        return f"{name} cannot attack {_because(ban)}."
    for source, effect in action_effects:
        if intent.spell and effect.no_spells in ("all", intent.spell.type):
            return f"{name} cannot cast {'that' if effect.no_spells == 'attack' else 'spells'} {_because(source)}."
    compelled = {
        source.entry.about: source.entry
        for source, effect in action_effects
        if effect.compelled and isinstance(source.entry, TimedEffect)
    }
    if compelled and intent.attacked:
        obeys = [target in compelled for target in intent.attacked]
        is_area_spell = intent.spell and intent.spell.fills_an_area
        if not (any(obeys) if is_area_spell else all(obeys)):
            allowed = " or ".join(other.mention for other in map(scene.read_or_none, compelled) if other)
            return f"{name} must attack {allowed}, because of {next(iter(compelled.values())).name}."
    for maneuver in (scene.catalogue.maneuvers[key] for key in intent.maneuvers):
        if intent.spell and maneuver.needs_weapon:
            return f"{maneuver.name} needs a weapon, and {intent.spell.name} is a spell."
    place = scene[Combatant].read_or_none(creature.id)
    return _maneuver_objection(scene, place, intent.maneuvers) if place and intent.maneuvers else None


def _because(source: Source) -> str:
    return f"in the {source.label} stance" if source.hindrance == "stance" else f"because of {source.label}"


def _maneuver_objection(scene: Scene, place: Combatant, maneuvers: Sequence[str]) -> str | None:
    allowed, name = allowed_actions(scene, place), scene.read(place.id).mention
    for key in maneuvers:
        maneuver = scene.catalogue.maneuvers[key]
        if key not in allowed.maneuvers:
            stances = " or ".join(stance.label for stance in stances_of(scene, key))
            return f"{maneuver.name} needs the {stances} stance (a house list), and {name} is {allowed.stance.label}."
        if maneuver.extra_attacks and key in place.maneuvers:
            return f"{maneuver.name} works once a turn."
    return None


def permit(scene: Scene, creature: Creature, intent: Intent, *, by_gm: bool) -> list[str]:
    """Refuse what is forbidden, unless a GM does it. Return any note that the card should carry."""
    if state(scene, creature) == State.DOWN:
        raise RuleError(f"{creature.name} is down.", Hint.HEAL)
    return refuse_unless_gm(objection(scene, creature, intent), by_gm=by_gm)


def refuse_unless_gm(reason: str | None, *, by_gm: bool, example: Example = Hint.SHOW_FIGHT) -> list[str]:
    """Refuse for the `reason`, if there is one. For a GM, return a note for the card instead."""
    if reason and not by_gm:
        raise RuleError(f"{reason} A GM can allow it, by running the command for you.", example)
    return [f"Allowed by the GM: {reason}"] if reason else []


def spend_action(scene: Scene, creature_id: int, maneuvers: list[str] | None = None) -> None:
    """Count an action and its maneuvers, if it is the creature's turn. Going over the allowance is never refused."""
    combatant = scene[Combatant].get(creature_id)
    if combatant and creature_id in (each.id for each in up_now(scene, scene[Fight].get_or_create(combatant.fight))):
        combatant.actions += 1
        combatant.maneuvers = [*dict.fromkeys([*combatant.maneuvers, *(maneuvers or ())])]


def perform_maneuver(
    scene: Scene, key: str, actors: list[Creature], target: Creature | None, *, by_gm: bool
) -> tuple[Maneuver, list[str]]:
    """Have each actor perform a maneuver that is an action of its own. Return it, with any notes for the card."""
    maneuver, notes = offered_choice(scene.catalogue.maneuvers, key), []
    if maneuver.needs_target and (target is None or any(target.id == actor.id for actor in actors)):
        raise RuleError(
            f"{maneuver.name} is done for someone else. Name them.",
            Hint.NAMED_MANEUVER_ON_TARGET.with_values(maneuver.name),
        )
    for actor in actors:
        notes = permit(scene, actor, Intent([key]), by_gm=by_gm)
        spend_action(scene, actor.id, [key])
        scene[Combatant].get_or_create(actor.id).extra_moves += maneuver.moves
        for deed in maneuver.do:
            if isinstance(deed, ApplyDeed) and (holder := actor if deed.to == "self" else target):
                apply_effect(scene, holder, deed, DeedState(name=maneuver.name, actor=actor.id, source=actor.id))
        if maneuver.helps and target:
            scene.cues.append(TriggerEvent("help", actor.id, target.id))
    return maneuver, notes
