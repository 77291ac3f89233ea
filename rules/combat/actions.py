"""What a stance lets someone do, and the maneuvers that are actions of their own."""

from typing import NamedTuple

from rules.character.timed import put_on
from rules.combat.order import is_down, up_now
from rules.errors import RuleError
from rules.model.catalogue import Maneuver
from rules.model.creatures import Character, Creature
from rules.model.effects import ActionEffect
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.timed import Application
from rules.model.traits import Stance
from rules.modifiers.sources import Situation, applying_to


class Latitude(NamedTuple):
    stance: Stance
    actions: int
    attacks: bool
    maneuvers: list[str]


def latitude(scene: Scene, combatant: Combatant) -> Latitude:
    creature, stance = scene.glance(combatant.id), combatant.stance
    effects = [
        effect
        for _, effect in applying_to(scene, creature, Situation(stance=stance))
        if isinstance(effect, ActionEffect)
    ]
    stances = {stance, *(other for effect in effects for other in effect.maneuvers_of)}
    says = {effect.attacks for effect in effects}
    return Latitude(
        stance,
        1 + combatant.extra_actions + sum(effect.actions for effect in effects),
        True in says or False not in says,
        [key for key, maneuver in scene.catalogue.maneuvers.items() if stances & set(maneuver.stances)],
    )


def objection(scene: Scene, combatant: Combatant, maneuvers: list[str], *, attacking: bool) -> str | None:
    """Why the book would forbid this. A GM can allow it."""
    allowed, name = latitude(scene, combatant), scene.glance(combatant.id).name
    if attacking and not allowed.attacks:
        return f"{name} cannot attack in the {allowed.stance.label} stance."
    for key in maneuvers:
        maneuver = scene.catalogue.maneuvers[key]
        if key not in allowed.maneuvers:
            stances = " or ".join(stance.label for stance in maneuver.stances)
            return f"{maneuver.name} needs the {stances} stance (a house list), and {name} is {allowed.stance.label}."
        if maneuver.extra_attacks and key in combatant.maneuvers:
            return f"{maneuver.name} works once a turn."
    return None


def permit(scene: Scene, combatant: Combatant, maneuvers: list[str], *, attacking: bool, by_gm: bool) -> list[str]:
    """Refuse what is forbidden, unless a GM does it. Return any note that the card should carry."""
    if is_down(scene, combatant):
        raise RuleError(f"{scene.glance(combatant.id).name} is down.", "/heal amount:10")
    reason = objection(scene, combatant, maneuvers, attacking=attacking)
    if reason and not by_gm:
        raise RuleError(f"{reason} A GM can allow it, by running the command for you.", "/fight show")
    return [f"Allowed by the GM: {reason}"] if reason else []


def spend_action(scene: Scene, key: int, maneuvers: list[str] | None = None) -> None:
    """Actions are counted on one's own turn, and never refused."""
    combatant = scene[Combatant].get(key)
    if combatant and key in (each.id for each in up_now(scene, scene[Fight].of(combatant.fight))):
        combatant.actions += 1
        combatant.maneuvers = [*dict.fromkeys([*combatant.maneuvers, *(maneuvers or ())])]


def apply(scene: Scene, application: Application, actor: Creature, target: Creature | None, dealt: int = 0) -> None:
    holder = actor if application.to == "self" else target
    if holder is None or scene[Combatant].glance(holder.id) is None:
        return
    if application.drops_weapon and isinstance(holder, Character):
        for weapon in [item for item in holder.gear if item.weapon and item.equipped][:1]:
            weapon.equipped = weapon.carried = False
    else:
        put_on(scene, holder, application, actor, dealt=dealt)


def perform(
    scene: Scene, key: str, actors: list[Creature], target: Creature | None, *, by_gm: bool
) -> tuple[Maneuver, list[str]]:
    maneuver, notes = scene.catalogue.maneuvers[key], []
    if maneuver.needs_target and (target is None or any(target.id == actor.id for actor in actors)):
        raise RuleError(
            f"{maneuver.name} is done for someone else. Name them.", f"/maneuver name:{maneuver.name} target:Bram"
        )
    for actor in actors:
        combatant = scene[Combatant].of(actor.id)
        notes = permit(scene, combatant, [key], attacking=False, by_gm=by_gm)
        spend_action(scene, actor.id, [key])
        combatant.extra_moves += maneuver.moves
        for application in maneuver.applies:
            apply(scene, application, actor, target)
    return maneuver, notes
