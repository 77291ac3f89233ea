"""Gear and load as text, for the sheet and for the card of a change."""

from bot.features.shared.event_cards import entry_notes
from bot.ui.parts import Card
from bot.ui.text import bold, dotted, lines, plain, small, working
from rules.character.item_names import is_plain
from rules.character.magic_items import ability_name
from rules.model.creatures import Character
from rules.model.gear import Item, Quality
from rules.model.scene import Scene
from rules.modifiers.held_entries import effects_in_force
from rules.modifiers.load import load, protection, too_weak_for
from rules.modifiers.sources import displacing_spell
from rules.modifiers.weapons import damage_of


def load_line(scene: Scene, character: Character) -> str:
    """Return how much a character carries, with a warning if it is too much."""
    carried = load(scene, character)
    return dotted(f"Load **{carried.weight}** of {carried.capacity}", carried.burden and f"⚠️ {carried.burden}")


def item_effect(scene: Scene, character: Character, item: Item, *, explain_plain: bool = False) -> str:
    """Return what an item does for that character, as text for `small`. `explain_plain` says so if that is nothing."""
    parts = []
    if explain_plain and is_plain(scene.catalogue, item):
        parts.append(f"{plain(item.label)} is plain gear, which changes no roll. Weapons and armor need a `kind`.")
    if kind := protection(scene.catalogue, item):
        weak = too_weak_for(scene, character, item)
        parts.append(f"⚠️ No benefit below Strength {kind.strength}" if weak else kind.summary)
        spell = item.equipped and displacing_spell(item, effects_in_force(scene, character))
        parts += [f"{plain(spell.name)} counts in its place"] if spell else []
    elif item.weapon:
        damage = damage_of(scene, character, item)
        # Only what is in hand gets its whole working, or a long list would not fit.
        explained = f" = {working(damage.basis, damage.influence.modifiers)}" if item.equipped else ""
        parts.append(f"Damage {damage.pool.as_rolled()}{explained}")
        parts += ["nines explode"] if damage.influence.explode < 10 else []
    if item.quality == Quality.EXCEPTIONAL:
        parts.append(
            f"+1k0 on {scene.catalogue.skills[item.skill].name} while equipped"
            if item.skill
            else "✋ its bonus is by hand"
        )
    return lines(dotted(*parts), *magic_lines(scene, item)).replace("\n", "\n-# ")


def magic_lines(scene: Scene, item: Item) -> list[str]:
    """Return a line for a magic item's Power and one for each ability, or nothing for a mundane item."""
    if item.magic is None:
        return []
    how = None if item.equipped else "works when equipped"
    if item.consumable:
        how = "`/use` consumes it"
    rows = [dotted(f"✨ Power {item.magic.power}", how, "keeps for today" if item.magic.spoils else None)]
    for held in item.magic.boons:
        description = " ".join(filter(None, entry_notes(scene.catalogue.abilities[held.ability])))
        rows.append(f"{plain(ability_name(scene.catalogue, held))}: {description}")
    return rows


def gear_rows(scene: Scene, character: Character) -> list[str]:
    """Return a row for each item: equipped first, then carried, then the rest."""
    rows = []
    for item in sorted(character.gear, key=lambda item: (not item.equipped, not item.carried)):
        name = (bold if item.equipped else plain)(item.label) + (f" ×{item.count}" if item.count > 1 else "")
        state = None if item.carried else "not carried"
        if item.equipped:
            state = "equipped"
        weight = None if item.weight is None else f"weight {item.weight}"
        rows.append(lines(dotted(name, weight, state), small(item_effect(scene, character, item))))
    return rows


def gear_card(
    scene: Scene, character: Character, news: str, item: Item | None = None, other: Character | None = None
) -> Card:
    """Return the card of a change to someone's gear, with their load and that of any `other` who received the item."""
    effect = item_effect(scene, other or character, item, explain_plain=item.equipped) if item else None
    loads = (
        f"{plain(each.name)}: {load_line(scene, each)}" if other else load_line(scene, each)
        for each in (character, other)
        if each
    )
    return Card([lines(f"{bold(character.name)} {plain(news)}.", small(effect, *loads))])
