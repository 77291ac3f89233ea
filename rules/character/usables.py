"""Listing what a creature can cast or use: spells, talents, magic items, and actions that its effects offer."""

from typing import NamedTuple

from rules.model.catalogue import BookEntry
from rules.model.creatures import Character, Creature
from rules.model.deeds import ApplyDeed
from rules.model.gear import Item, Magic
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.modifiers.held_entries import working_talents
from rules.modifiers.prepared import castable_spells
from rules.names import slug


class Usable(NamedTuple):
    """A spell, talent, magic item or offered action that a creature can cast or use."""

    key: str
    """Its id, which starts with its kind, as in `spell.fireball`."""
    entry: BookEntry
    item: Item | None = None
    timed: TimedEffect | None = None
    """The timed effect that offers the action, if one does."""

    @property
    def name(self) -> str:
        return self.entry.name


def spell_usable(scene: Scene, key: str) -> Usable:
    return Usable(f"spell.{key}", scene.catalogue.spells[key])


def usables(scene: Scene, creature: Creature) -> list[Usable]:
    """Return everything that the creature can cast or use. Passive talents and abilities are left out."""
    candidates = [spell_usable(scene, key) for key in castable_spells(scene, creature)]
    candidates += (Usable(key, entry) for key, entry in working_talents(scene.catalogue, creature))
    for item in creature.gear if isinstance(creature, Character) else ():
        if item.magic and item.carried and (item.consumable or item.equipped):
            candidates += _item_usables(scene, item, item.magic)
    for timed in creature.effects:
        if offer := timed.offer:
            entry = BookEntry(
                name=offer.name, summary=f"From {timed.name}.", target="self", do=offer.do, free=offer.daily
            )
            candidates.append(
                Usable(f"offer.{slug(offer.name)}-{timed.bond.id if timed.bond else 0}", entry, None, timed)
            )
    return [each for each in candidates if each.entry.target]


def _item_usables(scene: Scene, item: Item, magic: Magic) -> list[Usable]:
    """Return the use of a magic item as a list of one, or an empty list if it cannot be used.

    A consumable gives its passive abilities for the fight or, outside one, for the day.
    """
    abilities = [(scene.catalogue.abilities[held.ability], held.chosen) for held in magic.boons]
    active = next((ability for ability, _ in abilities if ability.target), None)
    if not (active or (item.consumable and abilities)):
        return []
    lasting = [
        ApplyDeed(
            kind="apply",
            name=ability.name,
            effects=ability.effects,
            chosen=chosen,
            until="fight",
            days=1,
        )
        for ability, chosen in abilities
        if item.consumable and ability.effects
    ]
    entry = active or BookEntry(name="", summary=" ".join(ability.summary for ability, _ in abilities), target="anyone")
    return [
        Usable(
            f"item.{slug(item.label)}", entry.model_copy(update={"name": item.label, "do": entry.do + lasting}), item
        )
    ]
