"""Making, naming, choosing and retiring adventurers."""

from rules.errors import RuleError
from rules.model.campaign import Player
from rules.model.creatures import Character, Enemy, Guest, Track
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.traits import Attribute
from rules.names import clean, fold, unused

CHARACTER_LIMIT = 100
"""For one player in one campaign, retired ones included."""


def create(scene: Scene, owner: int, name: str) -> Character:
    """A playable adventurer with the starting values, who becomes the owner's active one."""
    name = _claim_name(scene, name, "/character new name:Mara")
    if sum(character.owner == owner for character in scene[Character]) >= CHARACTER_LIMIT:
        raise RuleError(
            f"A player can have {CHARACTER_LIMIT} characters in a campaign. Reuse one.", "/character rename name:Mara"
        )
    rulings = scene.rulings
    character = Character(
        id=scene.new_id(),
        name=name,
        owner=owner,
        attributes=dict.fromkeys(Attribute, rulings.starting_attribute),
        resources=Track(rulings.starting_resources),
        reputation=Track(rulings.starting_reputation),
    )
    switch(scene, scene[Character].add(character))
    return character


def rename(scene: Scene, character: Character, name: str) -> None:
    character.name = _claim_name(scene, name, "/character rename name:Mara", character)


def switch(scene: Scene, character: Character) -> None:
    character.retired = False
    scene[Player].of(character.owner).active = character.id


def retire(scene: Scene, character: Character) -> None:
    """Take an adventurer out of play. The sheet is kept."""
    if character.retired:
        raise RuleError(f"{character.name} is retired already.", f"/character switch name:{character.name}")
    if scene[Combatant].get(character.id):
        raise RuleError(
            f"{character.name} is in a fight, and must leave it first.", f"/fight remove who:{character.name}"
        )
    character.retired = True
    player = scene[Player].of(character.owner)
    if player.active == character.id:
        player.active = None


def _claim_name(scene: Scene, name: str, example: str, wearer: Character | None = None) -> str:
    name = clean(name, "A name", example)
    for other in (*scene[Character], *scene[Enemy]):
        if other is not wearer and fold(other.name) == fold(name):
            raise RuleError(f"This campaign already has a {other.name}. Choose another name.", f"{example} the Younger")
    # Players often go by their character's name, so one who is fighting without a sheet makes way.
    for guest in scene[Guest]:
        if fold(guest.name) == fold(name):
            [guest.name] = unused(guest.name, (creature.name for creature in scene.creatures()))
    return name
