"""Finding the item on a sheet that a typed name means."""

from rules.character.gear import labelled_gear
from rules.character.item_names import ItemNames
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.catalogue import Catalogue
from rules.model.creatures import Character
from rules.model.gear import Item
from rules.names import fold, pick

ITEM, EMPHASIS, SKILL = "item", "emphasis", "skill"


def find_gear(catalogue: Catalogue, character: Character, text: str) -> Item:
    """Return the item on a sheet that the text means, by its name or by a common word such as "sword" or "armor"."""
    gear, what = labelled_gear(character), f"item on {character.name}'s sheet"
    try:
        return pick(text, gear, what, Hint.SHOW_SHEET).item
    except RuleError:
        meant = {fold(item.name) for item in ItemNames(catalogue).read(text).options}
        word = fold(text).replace("armour", "armor")
        fitting = [each for each in gear if word in _words_for(each.item)]
        fitting = fitting or [each for each in gear if fold(each.item.name) in meant]
        if not fitting:
            raise
    if len(fitting) > 1:
        names = " or ".join(each.name for each in fitting[:2])
        raise RuleError(f"“{text}” fits more than one item, such as {names}. Give the whole name.", Hint.SHOW_SHEET)
    return fitting[0].item


def _words_for(item: Item) -> set[str]:
    """Return the folded words for an item's sort, such as "weapon" and "sword"."""
    slots = {slot for slot in ("weapon", "armor", "shield") if getattr(item, slot)}
    return slots | {fold(item.emphasis)} if item.emphasis else slots
