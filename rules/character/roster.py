"""Making, naming, choosing, retiring and deleting adventurers."""

from rules.character.advancement import XP_FOR_POWER, earn_xp
from rules.errors import InFightError, RuleError, within
from rules.hints import Hint
from rules.model.campaign import Player
from rules.model.creatures import Character, Draft, Guest, Portrait, Summon, Track
from rules.model.fight import Combatant
from rules.model.roll import OpenRoll
from rules.model.scene import Scene
from rules.model.traits import Attribute
from rules.names import clean, fold, tidy, unused_names

TOP_STARTING_POWER = 5
NOTES_LIMIT = 1500
CHARACTER_LIMIT = 100
"""The most characters that one player can have in one campaign, retired ones included."""
ROSTER_LIMIT = 1000
"""The most characters in a campaign."""


def blank_sheet(scene: Scene, character_id: int, owner: int, name: str) -> Character:
    """Return a character with the campaign's starting values, without adding them to the scene."""
    rulings = scene.rulings
    return Character(
        id=character_id,
        name=name,
        owner=owner,
        attributes=dict.fromkeys(Attribute, rulings.starting_attribute),
        resources=Track(rulings.starting_resources),
        reputation=Track(rulings.starting_reputation),
    )


def create(scene: Scene, owner: int, name: str, power: int = 1) -> Character:
    """Add a playable character with the starting values, and make them their owner's active character."""
    if len(scene[Character].read_all()) >= ROSTER_LIMIT:
        raise RuleError(f"A campaign holds {ROSTER_LIMIT:,} characters. Delete one.", Hint.DELETE_CHARACTER)
    name = _claim_name(scene, name, Hint.NEW_NAMED_CHARACTER)
    _check_room(scene, owner)
    character = blank_sheet(scene, scene.new_id(), owner, name)
    within(power, 1, TOP_STARTING_POWER, "A starting Power", Hint.NEW_CHARACTER_WITH_POWER)
    earn_xp(character, (power - 1) * XP_FOR_POWER)
    switch(scene, scene[Character].add(character))
    return character


def rename(scene: Scene, character: Character, name: str) -> None:
    character.name = _claim_name(scene, name, Hint.RENAME_CHARACTER, character)


def switch(scene: Scene, character: Character) -> None:
    """Make a character their owner's active one, bringing them back if they were retired or dead."""
    character.retired = character.dead = False
    scene[Player].get_or_create(character.owner).active = character.id


def check_can_give(scene: Scene, character: Character, owner: int) -> None:
    """Refuse to give a character to a player who owns them already, or has no room for another."""
    if owner == character.owner:
        raise RuleError(f"{character.name} is theirs already.", Hint.LIST_CHARACTERS)
    _check_room(scene, owner)


def give(scene: Scene, character: Character, owner: int) -> None:
    """Hand a character and their summons to another player, whose active character they become if there is none."""
    check_can_give(scene, character, owner)
    _deactivate(scene, character)
    character.owner = owner
    for summon in scene[Summon]:
        if summon.bond and summon.bond.caster == character.id:
            summon.owner = owner
    if not (scene.active(owner) or character.retired):
        switch(scene, character)


def set_notes(character: Character, text: str) -> None:
    text = "\n".join(map(tidy, text.splitlines())).strip()
    if len(text) > NOTES_LIMIT:
        raise RuleError(f"Notes can be at most {NOTES_LIMIT:,} characters long.", Hint.EDIT_NOTES)
    character.notes = text


def retire(scene: Scene, character: Character) -> None:
    """Take an adventurer out of play. The sheet is kept."""
    if character.retired:
        raise RuleError(f"{character.name} is retired already.", Hint.SWITCH_TO_NAMED.with_values(character.name))
    check_not_fighting(scene, character)
    character.retired = True
    _deactivate(scene, character)


def delete(scene: Scene, character: Character) -> None:
    """Remove an adventurer's sheet. Their portrait and draft go too, and must have been fetched."""
    check_not_fighting(scene, character)
    _deactivate(scene, character)
    for model in (Character, Portrait, Draft, OpenRoll):
        scene[model].remove(character.id)


def check_not_fighting(scene: Scene, character: Character) -> None:
    if combatant := scene[Combatant].read_or_none(character.id):
        leave = Hint.REMOVE_NAMED_COMBATANT.with_values(character.name)
        raise InFightError(character.name, combatant.fight, "must leave it first.", leave)


def _check_room(scene: Scene, owner: int) -> None:
    if sum(character.owner == owner for character in scene[Character].read_all()) >= CHARACTER_LIMIT:
        raise RuleError(
            f"A player can have {CHARACTER_LIMIT} characters in a campaign. Delete one.", Hint.DELETE_CHARACTER
        )


def _deactivate(scene: Scene, character: Character) -> None:
    """Leave the owner with no active character, if this was their active one."""
    player = scene[Player].get_or_create(character.owner)
    if player.active == character.id:
        player.active = None


def _claim_name(scene: Scene, name: str, hint: Hint, renamed: Character | None = None) -> str:
    """Return the cleaned name for a character, or refuse it if a creature other than `renamed` has it."""
    name = clean(name, "A name", hint.with_values("Mara"))
    renamed_id = renamed.id if renamed else None
    for other in scene.everyone():
        if not isinstance(other, Guest) and other.id != renamed_id and fold(other.name) == fold(name):
            raise RuleError(
                f"This campaign already has a {other.name}. Choose another name.",
                hint.with_values("Mara the Younger"),
            )
    # Players often go by their character's name, so one who is fighting without a sheet makes way.
    for guest in scene[Guest]:
        if fold(guest.name) == fold(name):
            [guest.name] = unused_names(guest.name, (creature.name for creature in scene.creatures()))
    return name


def set_portrait(scene: Scene, character_id: int, image: str | None) -> None:
    """Give a character a portrait, or with None remove it. Any old one must have been fetched into the scene."""
    if image:
        scene[Portrait].add(Portrait(id=character_id, image=image))
    else:
        scene[Portrait].remove(character_id)
