"""Which characters and creatures a command or a button means.

A `find_` function takes what was typed, and refuses if it fits nobody. What the caller may do is in `permissions`.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rules.access.permissions import controls, knows_numbers, require_control
from rules.checks.called_tests import rolls_of
from rules.combat.battle import guest_of
from rules.combat.order import is_down, is_enemy_elsewhere, running_fight, up_now, yet_to_roll
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Ask
from rules.model.creatures import Character, Creature, Enemy, Guest, Summon
from rules.model.fight import Combatant, Fight
from rules.model.roll import Roll
from rules.model.scene import Caller, Scene
from rules.names import fold, pick, pick_several, plurals_of

PARTY = "Party"
"""The word that stands for the whole party in a list of names, unless someone is called that."""
_PARTY_WORDS = (PARTY, "the party", "everyone", "everybody", "all")


class _Named(NamedTuple):
    """A name in a list, with the ids of those whom it stands for."""

    name: str
    ids: list[int]


def _name_options(names: str, among: Sequence[Creature]) -> list[_Named]:
    """Return each creature's name, and then any plural in the list, such as "goblins", for all of that name."""
    typed, kinds = fold(names), defaultdict(list)
    for each in among:
        for plural in map(str.capitalize, plurals_of(each.name)):
            if fold(plural) in typed:
                kinds[plural].append(each.id)
    return [*(_Named(each.name, [each.id]) for each in among), *(_Named(*kind) for kind in kinds.items())]


def find_targets(names: str, among: Sequence[Creature], what: str) -> list[int]:
    """Return the ids of the targets in a list with commas, each once. "All" is not read, as it could mean any side."""
    named = pick_several(names, _name_options(names, among), what, Hint.SHOW_FIGHT)
    return list(dict.fromkeys(key for each in named for key in each.ids))


def _find_ids(scene: Scene, names: str, among: Sequence[Creature], what: str) -> list[int]:
    """Return the ids of those whom a list with commas names, each once. It may name the party."""
    options = _name_options(names, among)
    if party_words := [word for word in _PARTY_WORDS if fold(word) in fold(names)]:
        party = [each.id for each in scene.party()]
        options += [_Named(word, party) for word in party_words]
    ids = [key for named in pick_several(names, options, what, Hint.LIST_CHARACTERS) for key in named.ids]
    if not ids:
        raise RuleError("Nobody here has an active character, so there is no party.", Hint.NEW_CHARACTER)
    return list(dict.fromkeys(ids))


def find_character(scene: Scene, caller: Caller, who: str | None) -> Character:
    """Return the named character, or the caller's active one.

    Anyone's can be named, since sheets are open to the whole table.
    """
    if who is not None:
        return pick(who, scene[Character], "character", Hint.LIST_CHARACTERS)
    if character := scene.active(caller.id):
        return character
    raise RuleError("You have no active character here.", Hint.NEW_CHARACTER, Hint.RANDOM_CHARACTER)


def find_controlled_character(scene: Scene, caller: Caller, who: str | None) -> Character:
    """Return the named character or the caller's active one, and refuse if the caller may not act for them."""
    character = find_character(scene, caller, who)
    require_control(scene, caller, character)
    return character


def characters_in_play(scene: Scene, caller: Caller) -> list[Character]:
    """Return the living, unretired characters, read-only: the caller's active one, their others, then everyone's."""
    active = scene.active(caller.id)
    playing = (each for each in scene[Character].read_all() if not (each.retired or each.dead))
    return sorted(playing, key=lambda each: (active is None or each.id != active.id, each.owner != caller.id))


def controlled_characters(scene: Scene, caller: Caller) -> list[Character]:
    """Return the characters in play for whom the caller may act, read-only, with their active one first."""
    return [each for each in characters_in_play(scene, caller) if controls(scene, caller, each)]


def controlled_character(scene: Scene, caller: Caller, character_id: int) -> Character:
    """Return the character with that id, or refuse if the caller may not act for them."""
    character = scene.character(character_id)
    require_control(scene, caller, character)
    return character


def controlled_creature(scene: Scene, caller: Caller, creature_id: int) -> Creature:
    """Return the creature with that id, or refuse if the caller may not act for them."""
    creature = scene.creature(creature_id)
    require_control(scene, caller, creature)
    return creature


def creatures_here(scene: Scene, channel: int) -> list[Creature]:
    """Return this channel's combatants, then every other character and summons, all read-only."""
    fighting = [combatant.id for combatant in scene.combatants(scene[Fight].get_or_create(channel))]
    summons = [each for each in scene[Summon].read_all() if not is_enemy_elsewhere(scene, each.id, channel)]
    others = [each for each in (*scene[Character].read_all(), *summons) if each.id not in fighting]
    return [*map(scene.read, fighting), *others]


def find_combatants(scene: Scene, channel: int, names: str) -> list[Creature]:
    """Return the creatures in this channel's fight whom a list with commas names."""
    present = [scene.read(combatant.id) for combatant in scene.combatants(running_fight(scene, channel))]
    return [*map(scene.creature, find_targets(names, present, "combatant here"))]


def default_creature(scene: Scene, caller: Caller, channel: int) -> Creature | None:
    """Return the caller's active character, or else their guest in this channel's fight."""
    return scene.active(caller.id) or guest_of(scene, scene[Fight].get_or_create(channel), caller.id)


def find_controlled_creature(scene: Scene, caller: Caller, channel: int, who: str | None) -> Creature:
    """Return the named creature or the caller's default one, and refuse if the caller may not act for them."""
    if who is None:
        return default_creature(scene, caller, channel) or find_character(scene, caller, None)
    creature = pick(who, creatures_here(scene, channel), "character or combatant", Hint.LIST_CHARACTERS)
    require_control(scene, caller, creature)
    return scene.creature(creature.id)


def find_controlled_creatures(scene: Scene, caller: Caller, channel: int, who: str | None) -> list[Creature]:
    """Return the creatures in a list of names, or the caller's default one. The caller must control them all."""
    if who is None:
        return [find_controlled_creature(scene, caller, channel, None)]
    named = _find_ids(scene, who, creatures_here(scene, channel), "character or combatant")
    return [controlled_creature(scene, caller, creature_id) for creature_id in named]


def own_combatants(scene: Scene, caller: Caller, fight: Fight) -> list[Combatant]:
    """Return the caller's adventurers in a fight: first those yet to test Battle, and among those the active one."""
    active = scene.active(caller.id)
    owned = [
        combatant
        for combatant in scene.combatants(fight)
        if not scene[Enemy].get(combatant.id) and scene.creature(combatant.id).owner == caller.id
    ]
    return sorted(owned, key=lambda each: (each.battle is not None, active is None or each.id != active.id))


def stance_is_for_enemies(scene: Scene, caller: Caller, fight: Fight) -> bool:
    """Return whether a stance button is for the enemies: a GM's is, unless an adventurer of their own is waiting."""
    if not caller.is_gm:
        return False
    owned = own_combatants(scene, caller, fight)
    return not owned or bool(owned[0].battle and yet_to_roll(scene, fight, adventurers=False))


def controlled_adventurers(scene: Scene, caller: Caller, channel: int) -> list[Combatant]:
    """Return the adventurers in this channel's fight for whom the caller may act."""
    return [
        combatant
        for combatant in scene.combatants(scene[Fight].get_or_create(channel))
        if isinstance(creature := scene.read(combatant.id), Character | Guest) and controls(scene, caller, creature)
    ]


def known_enemies(scene: Scene, caller: Caller, channel: int) -> list[Enemy]:
    """Return the enemies in this channel's fight whose numbers the caller may see."""
    present = (scene[Enemy].get(combatant.id) for combatant in scene.combatants(running_fight(scene, channel)))
    return [enemy for enemy in present if enemy and knows_numbers(scene, caller, enemy)]


def stance_taker(scene: Scene, caller: Caller, combatants: list[Combatant]) -> Creature | None:
    """Return the adventurer whom a player's stance button is for, given their `own_combatants`.

    A sheet made in mid-fight takes over from its player's bare pool.
    """
    active = scene.active(caller.id)
    if not combatants or (scene[Guest].get(combatants[0].id) and active and not scene[Combatant].get(active.id)):
        return active
    return scene.creature(combatants[0].id)


def find_characters(scene: Scene, who: str | None) -> list[Character]:
    """Return the characters whom a list with commas names, or the whole party if there is no list."""
    if who is None:
        return scene.party()
    return [*map(scene.character, _find_ids(scene, who, list(scene[Character].read_all()), "character"))]


def find_actors(scene: Scene, caller: Caller, channel: int, who: str | None) -> list[Creature]:
    """Return who attacks or maneuvers in this channel's fight.

    That is whoever is named. With no name it is those who are up, if they are the caller's or the caller is a GM with
    no character, and otherwise the caller's default creature.
    """
    fight = running_fight(scene, channel)
    up = [scene.creature(each.id) for each in up_now(scene, fight) if not is_down(scene, each)]
    if who is None and up and controls(scene, caller, up[0]):
        is_gm_without_character = caller.is_gm and not scene.active(caller.id)
        if up[0].owner == caller.id or is_gm_without_character:
            return up
    creature = find_controlled_creature(scene, caller, channel, who)
    combatant = scene[Combatant].read_or_none(creature.id)
    if combatant is None or combatant.fight != fight.id:
        raise RuleError(f"{creature.name} is not in this fight.", Hint.JOIN_FIGHT)
    return [creature]


def find_caster(scene: Scene, caller: Caller, channel: int, who: str | None) -> Creature:
    """Return who casts a spell or uses a talent, in or out of a fight.

    That is whoever is named. With no name it is whoever is up, if the caller has no active character or this is
    another of their own that is not a summons, and otherwise the caller's default creature.
    """
    up = up_now(scene, scene[Fight].get_or_create(channel))
    first = scene.find(up[0].id) if up and who is None else None
    if first and controls(scene, caller, first):
        is_own = first.owner == caller.id and not isinstance(first, Summon)
        if is_own or not scene.active(caller.id):
            return first
    return find_controlled_creature(scene, caller, channel, who)


def turn_takers(
    scene: Scene, caller: Caller, channel: int, turn_id: int, actions_used: int | None = None
) -> list[Creature]:
    """Return the creatures whom a turn's button is for, or refuse if the turn is over or is not the caller's.

    A button that holds `actions_used` is also refused once another action has been taken, so that it acts once.
    """
    fight = scene[Fight].get_or_create(channel)
    up = [each for each in up_now(scene, fight) if not is_down(scene, each)]
    if fight.turn_id != turn_id or not up:
        raise RuleError("That turn has ended.", Hint.SHOW_FIGHT)
    creatures = [scene.creature(each.id) for each in up]
    if not controls(scene, caller, creatures[0]):
        raise RuleError(f"It is {creatures[0].name}'s turn. Out of turn, use the command.", Hint.ATTACK)
    if actions_used not in (None, up[0].actions):
        raise RuleError("That action has been taken. For another, tap the turn's button again.")
    return creatures


def character_to_roll(scene: Scene, caller: Caller, ask: Ask) -> int:
    """Return the id of the caller's character in a called test, preferring one who has yet to roll."""
    owned = [character_id for character_id in ask.checks if scene.character(character_id).owner == caller.id]
    if not owned:
        advice = " Roll for the rest rolls for the others." if caller.is_gm else ""
        raise RuleError(f"None of your characters is in this test.{advice}")
    return min(owned, key=lambda character_id: character_id in ask.rolls)


def rolls_to_keep(scene: Scene, caller: Caller, ask: Ask) -> list[Roll]:
    """Return the caller's rolls in a called test or, for a GM who has none there, everyone's."""
    rolls = [
        roll
        for character_id, roll in rolls_of(scene, ask).items()
        if controls(scene, caller, scene.character(character_id))
    ]
    if not rolls:
        raise RuleError("You have no roll here to keep.")
    return [roll for roll in rolls if roll.user == caller.id] or rolls
