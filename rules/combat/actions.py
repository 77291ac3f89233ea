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
    stance: Stance
    actions: int
    attacks: bool
    maneuvers: list[str]
    moves: int
    only: list[str]
    """What each restricted action is for."""


def _action_effects(scene: Scene, creature: Creature) -> list[tuple[Source, ActionEffect]]:
    place = scene[Combatant].read_or_none(creature.id)
    return effects_of_kind(scene, creature, ActionEffect, Situation(stance=place.stance if place else None))


def stances_of(scene: Scene, maneuver: str) -> list[Stance]:
    return scene.rulings.maneuvers.get(maneuver) or scene.catalogue.maneuvers[maneuver].stances


def allowed_actions(scene: Scene, combatant: Combatant) -> AllowedActions:
    found = _action_effects(scene, scene.read(combatant.id))
    effects = [effect for _, effect in found]
    stances = {combatant.stance, *(other for effect in effects for other in effect.maneuvers_of)}
    return AllowedActions(
        combatant.stance,
        1 + combatant.extra_actions + sum(combatant.earned.values()) + sum(effect.actions for effect in effects),
        _disarming(found) is None,
        [key for key in scene.catalogue.maneuvers if stances.intersection(stances_of(scene, key))],
        combatant.extra_moves + sum(effect.moves for effect in effects),
        [effect.only for effect in effects if effect.only] + ["an attack"] * sum(combatant.earned.values()),
    )


def _disarming(found: list[tuple[Source, ActionEffect]]) -> Source | None:
    """What forbids weapon attacks. A talent can lift only the stance's ban."""
    lifted = any(effect.attacks for _, effect in found)
    bans = (source for source, effect in found if effect.attacks is False)
    return next((source for source in bans if not (lifted and source.hindrance == "stance")), None)


class Intent(NamedTuple):
    maneuvers: Sequence[str] = ()
    weapon: bool = False
    spell: Spell | None = None
    attacked: Sequence[int] = ()


def objection(scene: Scene, creature: Creature, intent: Intent) -> str | None:
    """Why the book would forbid this. A GM can allow it."""
    found, name = _action_effects(scene, creature), creature.mention
    if asleep := next((effect for effect in creature.effects if effect.helpless), None):
        return f"{name} is {asleep.name}, and cannot act."
    if intent.weapon and (ban := _disarming(found)):
        return f"{name} cannot attack {_because(ban)}."
    for source, effect in found if intent.spell else ():
        if intent.spell and effect.no_spells in ("all", intent.spell.type):
            return f"{name} cannot cast {'that' if effect.no_spells == 'attack' else 'spells'} {_because(source)}."
    compelled = {
        each.about: each for source, e in found if e.compelled and isinstance(each := source.entry, TimedEffect)
    }
    area = intent.spell and intent.spell.target in ("others", "several", "aura")
    if compelled and intent.attacked and not (any if area else all)(key in compelled for key in intent.attacked):
        allowed = " or ".join(other.mention for other in map(scene.read_or_none, compelled) if other)
        return f"{name} must attack {allowed}, because of {next(iter(compelled.values())).name}."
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
    if reason and not by_gm:
        raise RuleError(f"{reason} A GM can allow it, by running the command for you.", example)
    return [f"Allowed by the GM: {reason}"] if reason else []


def spend_action(scene: Scene, key: int, maneuvers: list[str] | None = None) -> None:
    """Actions are counted on one's own turn, and never refused."""
    combatant = scene[Combatant].get(key)
    if combatant and key in (each.id for each in up_now(scene, scene[Fight].get_or_create(combatant.fight))):
        combatant.actions += 1
        combatant.maneuvers = [*dict.fromkeys([*combatant.maneuvers, *(maneuvers or ())])]


def perform_maneuver(
    scene: Scene, key: str, actors: list[Creature], target: Creature | None, *, by_gm: bool
) -> tuple[Maneuver, list[str]]:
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
