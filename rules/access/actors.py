"""Who is meant by a command, and whether the caller may act for them."""

from rules.access.permissions import controls, require_control
from rules.combat.battle import guest_of
from rules.combat.order import is_down, is_enemy_elsewhere, running_fight, up_now
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.creatures import Character, Creature, Enemy, Guest, Summon
from rules.model.fight import Combatant, Fight
from rules.model.scene import Caller, Scene
from rules.names import pick, pick_several


def find_character(scene: Scene, caller: Caller, who: str | None) -> Character:
    """The named character, or the caller's active one. Sheets are open to the whole table."""
    if who is not None:
        return pick(who, scene[Character], "character", Hint.LIST_CHARACTERS)
    if character := scene.active(caller.id):
        return character
    idle = [each.name for each in scene[Character] if each.owner == caller.id and not each.dead]
    other = Hint.SWITCH_TO_NAMED.with_values(idle[-1]) if idle else Hint.RANDOM_CHARACTER
    raise RuleError("You have no active character here.", Hint.NEW_CHARACTER, other)


def find_controlled_character(scene: Scene, caller: Caller, who: str | None) -> Character:
    character = find_character(scene, caller, who)
    require_control(scene, caller, character)
    return character


def characters_in_play(scene: Scene, caller: Caller) -> list[Character]:
    """Return the living, unretired characters, read-only: the caller's active one, their others, then everyone's."""
    active = scene.active(caller.id)
    found = (each for each in scene[Character].read_all() if not (each.retired or each.dead))
    return sorted(found, key=lambda each: (active is None or each.id != active.id, each.owner != caller.id))


def controlled_characters(scene: Scene, caller: Caller) -> list[Character]:
    """Return the characters in play for whom the caller may act, read-only, with their active one first."""
    return [each for each in characters_in_play(scene, caller) if controls(scene, caller, each)]


def controlled_character(scene: Scene, caller: Caller, key: int) -> Character:
    """Return the character with that id, or refuse if the caller may not act for them."""
    character = scene.character(key)
    require_control(scene, caller, character)
    return character


def creatures_here(scene: Scene, channel: int) -> list[Creature]:
    """Those in this channel's fight, then every other character and summons. To read, not to change."""
    fighting = [combatant.id for combatant in scene.combatants(scene[Fight].get_or_create(channel))]
    summons = [each for each in scene[Summon].read_all() if not is_enemy_elsewhere(scene, each.id, channel)]
    others = [each for each in (*scene[Character].read_all(), *summons) if each.id not in fighting]
    return [*map(scene.read, fighting), *others]


def find_combatants(scene: Scene, channel: int, names: str) -> list[Creature]:
    """Those in this channel's fight whom a list with commas names."""
    present = [scene.read(combatant.id) for combatant in scene.combatants(running_fight(scene, channel))]
    return [scene.creature(each.id) for each in pick_several(names, present, "combatant here", Hint.SHOW_FIGHT)]


def default_creature(scene: Scene, caller: Caller, channel: int) -> Creature | None:
    return scene.active(caller.id) or guest_of(scene, scene[Fight].get_or_create(channel), caller.id)


def find_controlled_creature(scene: Scene, caller: Caller, channel: int, who: str | None) -> Creature:
    if who is None:
        return default_creature(scene, caller, channel) or find_character(scene, caller, None)
    creature = pick(who, creatures_here(scene, channel), "character or combatant", Hint.LIST_CHARACTERS)
    require_control(scene, caller, creature)
    return scene.creature(creature.id)


def own_combatants(scene: Scene, caller: Caller, fight: Fight) -> list[Combatant]:
    """The caller's adventurers in a fight: those yet to roll first, and of those the active one."""
    active = scene.active(caller.id)
    own = [c for c in scene.combatants(fight) if not scene[Enemy].get(c.id) and scene.creature(c.id).owner == caller.id]
    return sorted(own, key=lambda c: (c.battle is not None, active is None or c.id != active.id))


def stance_taker(scene: Scene, caller: Caller, own: list[Combatant]) -> Creature | None:
    """Whom a stance button is for. A sheet made in mid-fight takes over from its player's bare pool."""
    active = scene.active(caller.id)
    if not own or (scene[Guest].get(own[0].id) and active and not scene[Combatant].get(active.id)):
        return active
    return scene.creature(own[0].id)


def find_characters(scene: Scene, who: str | None) -> list[Character]:
    """Those in a list with commas, or the party where there is none."""
    if who is None:
        return scene.party()
    return pick_several(who, list(scene[Character]), "character", Hint.LIST_CHARACTERS)


def find_actors(scene: Scene, caller: Caller, channel: int, who: str | None) -> list[Creature]:
    """Who acts in this channel's fight: whoever is named, else the caller's own, and for a GM whoever is up."""
    fight = running_fight(scene, channel)
    up = [scene.creature(each.id) for each in up_now(scene, fight) if not is_down(scene, each)]
    if (
        who is None
        and up
        and controls(scene, caller, up[0])
        and (up[0].owner == caller.id or (caller.is_gm and not scene.active(caller.id)))
    ):
        return up
    creature = find_controlled_creature(scene, caller, channel, who)
    place = scene[Combatant].read_or_none(creature.id)
    if place is None or place.fight != fight.id:
        raise RuleError(f"{creature.name} is not in this fight.", Hint.JOIN_FIGHT)
    return [creature]


def find_caster(scene: Scene, caller: Caller, channel: int, who: str | None) -> Creature:
    """Who casts or uses something: as for an attack in a fight, and otherwise the caller's own."""
    fight = scene[Fight].get_or_create(channel)
    up = [each.id for each in up_now(scene, fight)]
    first = scene.find(up[0]) if up and who is None else None
    if (
        first
        and controls(scene, caller, first)
        and (not scene.active(caller.id) or (first.owner == caller.id and not isinstance(first, Summon)))
    ):
        return first
    return find_controlled_creature(scene, caller, channel, who)
