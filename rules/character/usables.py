"""All that a creature can cast or use."""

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
    key: str
    """With its kind, as in `spell.fireball`."""
    entry: BookEntry
    item: Item | None = None
    timed: TimedEffect | None = None

    @property
    def name(self) -> str:
        return self.entry.name


def spell_usable(scene: Scene, key: str) -> Usable:
    return Usable(f"spell.{key}", scene.catalogue.spells[key])


def usables(scene: Scene, creature: Creature) -> list[Usable]:
    found = [spell_usable(scene, key) for key in castable_spells(scene, creature)]
    found += (Usable(key, entry) for key, entry in working_talents(scene.catalogue, creature))
    for item in creature.gear if isinstance(creature, Character) else ():
        if item.magic and item.carried and (item.consumable or item.equipped):
            found += _item_usables(scene, item, item.magic)
    for timed in creature.effects:
        if offer := timed.offer:
            entry = BookEntry(
                name=offer.name, summary=f"From {timed.name}.", target="self", do=offer.do, free=offer.daily
            )
            found.append(Usable(f"offer.{slug(offer.name)}-{timed.bond.id if timed.bond else 0}", entry, None, timed))
    return [each for each in found if each.entry.target]


def _item_usables(scene: Scene, item: Item, magic: Magic) -> list[Usable]:
    """A consumable gives its passive abilities for the fight or, outside one, for the day."""
    abilities = [(scene.catalogue.abilities[boon.ability], boon.chosen) for boon in magic.boons]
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
