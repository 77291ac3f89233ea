"""Turning what was read of typed names into changes to a sheet, or into goods to buy."""

from dataclasses import dataclass

from rules.character import gear
from rules.character.editing import NumberEdit, correct_number, number_on_sheet
from rules.character.grants import grant_questions
from rules.character.item_names import is_arms, is_plain
from rules.character.name_reader import POOL, SKILL, XP, Meaning, NameReader, Rank, Reading
from rules.character.named_things import NamedThing, add_thing, has_thing
from rules.errors import RuleError, within
from rules.hints import Example, Hint
from rules.model.catalogue import Catalogue
from rules.model.creatures import Character
from rules.model.gear import Item, Quality
from rules.model.scene import Scene
from rules.names import NAME_LIMIT, NAME_LIST_LIMIT, TEXT_LIMIT, clean, fold


@dataclass(frozen=True)
class ItemDetails:
    """What was stated about an item apart from its name. Each value that is given replaces the item's own."""

    count: int = 1
    quality: Quality | None = None
    weight: int | None = None
    kind: str | None = None
    emphasis: str | None = None


def read_gear(catalogue: Catalogue, text: str, details: ItemDetails, own_item: Hint, one_item: Hint) -> Reading:
    """Return the items that a name can mean, as many of each as were asked for. A list is refused.

    `own_item` is how to insist on a name that is something else's, and `one_item` how to name a single item.
    """
    reader, text = NameReader(catalogue), clean(text, "An item's name", Hint.ADD_OWN_ITEM, TEXT_LIMIT)
    text = text.removesuffix(" (item)")
    is_own = details.kind or details.weight is not None
    if not is_own and (first := reader.first_of_several_items(text)):
        raise RuleError(
            f"That is several items. Name them one at a time. Start with “{first}”.", one_item.with_values(first)
        )
    options, sure, as_typed = reader.items.read(text, details.count)
    if details.kind and not sure:
        options = [item for item in options if as_typed and fold(item.name) == fold(as_typed.name)][:1]
        sure = True
    elif details.weight is not None and not sure:
        # A weight marks an item as one's own, though a weapon's name still needs a kind.
        options = [item for item in options if is_arms(item) or reader.items.named(text) == item]
    elif not options and (reader.things_named(text) or reader.number_named(text)):
        what = next((thing.name for thing in reader.things_named(text)), text)
        raise RuleError(
            f"{what} is not gear. If it is an item of your own, give it a weight.", own_item.with_values(text)
        )
    if not (sure and options) and as_typed and not reader.items.named(as_typed.name):
        options.append(as_typed)
    if not options:
        raise RuleError(f"An item's name can be from 1 to {NAME_LIMIT} characters long.", Hint.ADD_OWN_ITEM)
    return Reading(text, [*options], sure or (len(options) == 1 and is_plain(catalogue, options[0])))


def with_details(catalogue: Catalogue, item: Item, details: ItemDetails) -> Item:
    """Return an item as the details change it, and not yet equipped. It was given its count when it was read."""
    item = item.model_copy(update={"equipped": False}, deep=True)
    gear.describe_item(catalogue, item, details.quality, item.count, details.weight, details.kind)
    if details.emphasis:
        gear.give_emphasis(catalogue, item, details.emphasis)
    return item


def read_additions(catalogue: Catalogue, text: str, details: ItemDetails) -> list[Reading]:
    """Return what each name in a text can mean for a sheet. It is refused if any of them cannot be read."""
    if details != ItemDetails():
        return [read_gear(catalogue, text, details, Hint.ADD_NAMED_OWN_ITEM, Hint.ADD_NAMED)]
    reader, text = NameReader(catalogue), clean(text, "A name", Hint.ADD_EMPHASIS, TEXT_LIMIT)
    if fold(text) in (*map(fold, catalogue.common_conditions), *catalogue.afflictions):
        raise RuleError("That is a condition or an affliction.", Hint.ADD_NAMED_CONDITION.with_values(text))
    readings = reader.read(text) or [Reading(text, [])]
    within(len(readings), 1, NAME_LIST_LIMIT, "The number of names", Hint.ADD_EMPHASIS)
    for reading in readings:
        if not reading.options:
            message, example = _why_unread(reader, reading)
            raise RuleError(message, example)
        if isinstance(rank := reading.options[0], Rank) and rank.is_change and rank.name == XP:
            both = f"Earned XP {rank.value:+}, Unspent XP {rank.value:+}"
            raise RuleError("Say whether that is Earned XP, Unspent XP or both.", Hint.ADD_NAMED.with_values(both))
    return readings


def _why_unread(reader: NameReader, reading: Reading) -> tuple[str, Example]:
    name = POOL.sub("", reading.text).strip(" :()[]")
    if trait := reader.number_named(reader.catalogue.rollable_name(name) or name):
        advice = "Give its rank, not the dice that it rolls." if POOL.search(reading.text) else "Give the number too."
        return f"{trait} has ranks. {advice}", Hint.SET_NAMED_TO_TWO.with_values(trait)
    if reading.kind and not reading.skill and (nearest := reader.nearest(reading.text, reading.kind)):
        example = f"{nearest[0]} 1" if reading.kind == SKILL else f"{nearest[0]} ({reading.kind})"
        message = f"There is no {reading.kind} called “{reading.text}”. Nearest in name: {', '.join(nearest)}."
        return message, Hint.ADD_NAMED.with_values(example)
    if reading.skill:
        skill = reader.catalogue.skills[reading.skill]
        return f"I could not read “{reading.text}”. {skill.name} has {', '.join(skill.emphases)}.", Hint.ADD_EMPHASIS
    if POOL.search(reading.text):
        return "A sheet holds ranks, not dice. Give a skill its rank, or a weapon its kind.", Hint.ADD_OWN_WEAPON
    if len(reading.text) > NAME_LIMIT:
        return f"An item's name can be at most {NAME_LIMIT} characters long.", Hint.ADD_OWN_ITEM
    return (
        f"I know no talent, spell or item called “{reading.text}”. If it is an item of your own, give it a weight.",
        Hint.ADD_NAMED_OWN_ITEM.with_values(reading.text),
    )


def set_rank(scene: Scene, character: Character, rank: Rank) -> NumberEdit:
    """Write a number that was read onto a sheet. One with a sign raises or lowers what is there."""
    name = "Earned XP" if rank.name == XP else rank.name
    start = number_on_sheet(scene.catalogue, character, name) if rank.is_change else 0
    return correct_number(scene, character, name, start + rank.value)


def write_meaning(scene: Scene, character: Character, meaning: Meaning) -> None:
    """Write a meaning straight onto a sheet. An item is not equipped."""
    if isinstance(meaning, Item):
        gear.receive_item(character, with_details(scene.catalogue, meaning, ItemDetails()))
    elif isinstance(meaning, Rank):
        set_rank(scene, character, meaning)
    else:
        add_thing(scene, character, meaning)


def without_held(character: Character, meanings: list[Meaning]) -> list[Meaning]:
    """Return the meanings without the emphases and entries that a sheet has already, unless that is all of them."""
    new = [each for each in meanings if not (isinstance(each, NamedThing) and _is_held(character, each))]
    return new or meanings


def _is_held(character: Character, thing: NamedThing) -> bool:
    return thing.kind != "experience" and has_thing(character, thing)


def record_choice(scene: Scene, character: Character, thing: NamedThing, remark: str) -> bool:
    """Take a remark after an entry's name as the choice that it waits for. Return whether it was one."""
    for question in grant_questions(scene, character):
        if question.key.startswith(f"{thing.kind}.{thing.value}."):
            labels = set(map(fold, remark.split(",")))
            values = [pick.value for pick in question.picks if fold(pick.label) in labels]
            if len(values) == len(labels) and question.least <= len(values) <= question.most:
                question.answer(values)
                return True
    return False
