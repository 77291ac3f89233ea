"""/character: writing straight onto a sheet."""

from discord import app_commands

from bot.features.characters.character import announce, character
from bot.features.characters.character_cards import edit_card, edit_notes, notes_form, waiting_note
from bot.features.gear.gear_cards import item_effect, load_line
from bot.features.shared.event_cards import entry_notes
from bot.features.shared.meanings import choose_meanings
from bot.features.shared.options import ItemCount, Text, TraitValue, Weight
from bot.features.shared.suggestions import WHO, choices_of, suggest_own_characters, typed_character
from bot.gate.routing import acts, on_tap, reads, suggests
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import plain
from rules.access.actors import controlled_character, find_controlled_character
from rules.character import editing, gear, named_things, roster
from rules.character.adding import ItemDetails, read_additions, record_choice, set_rank, with_details, without_held
from rules.character.item_names import is_plain
from rules.character.name_reader import Rank, meaning_title
from rules.character.named_things import NamedThing
from rules.checks.buying import goods_name
from rules.model.creatures import Character
from rules.model.gear import Item, Quality
from rules.model.scene import Scene


@character.command(name="set", description="Set an attribute, a skill, Power, XP, a track or its boxes")
@app_commands.describe(
    trait="Strength, Stealth, Power, Chaos, Chaos boxes, Unspent XP", value="The new number", who=WHO
)
@app_commands.autocomplete(
    trait=suggests(lambda table: (number.name for number in editing.sheet_numbers(table.scene.catalogue))),
    who=suggest_own_characters,
)
@acts
async def set_trait(table: Table, trait: Text, value: TraitValue, who: Text | None = None) -> None:
    adventurer = find_controlled_character(table.scene, table.caller, who)
    edit = editing.correct_number(table.scene, adventurer, trait, value)
    table.record(f"{adventurer.mention}: {edit.name} {edit.before} → {edit.after}")
    table.reply(edit_card(table.scene, adventurer, edit))


@character.command(description="Write an emphasis, talent, spell, Career, Merit, Flaw or item onto the sheet")
@app_commands.describe(
    thing="Anything in the book or an item of your own, or several: Stealth 3 (Ambush), 2 daggers",
    count="How many of an item",
    weight="An item's weight, if not the book's",
    quality="An item's quality",
    kind="What an item counts as, if not what the bot has it as",
    emphasis="The emphasis that fits a weapon, such as Spear",
    metal="Whether a weapon or armor is metal, if the bot has it wrong",
    crafted="You made it yourself",
    who=WHO,
)
@app_commands.choices(kind=choices_of(gear.KINDS), quality=choices_of(Quality))
@app_commands.autocomplete(
    thing=suggests(lambda table: (each.name for each in named_things.all_things(table.scene.catalogue))),
    emphasis=suggests(lambda table: gear.weapon_emphases(table.scene.catalogue)),
    who=suggest_own_characters,
)
@acts
async def add(
    table: Table,
    thing: Text,
    count: ItemCount = 1,
    weight: Weight | None = None,
    quality: Quality | None = None,
    kind: str | None = None,
    emphasis: Text | None = None,
    metal: bool | None = None,
    crafted: bool = False,
    who: Text | None = None,
) -> None:
    scene = table.scene
    adventurer = find_controlled_character(scene, table.caller, who)
    details = ItemDetails(count, quality, weight, kind, emphasis)
    readings = read_additions(scene.catalogue, thing, details)
    meanings = await choose_meanings(table, adventurer, readings)
    if meanings is None:
        return
    gains, notes, new = [], [], without_held(adventurer, meanings)
    for reading, meaning in zip(readings, meanings, strict=True):
        if meaning not in new:
            notes.append(f"On the sheet already: {plain(meaning.name)}")
        elif isinstance(meaning, Item):
            item = with_details(scene.catalogue, meaning, details)
            gear.set_make(item, metal=metal, crafted=crafted)
            gains.append(goods_name(item))
            effect = item_effect(scene, adventurer, gear.receive_item(adventurer, item), explain_plain=True)
            is_one_of_several = len(meanings) > 1 and not is_plain(scene.catalogue, item)
            notes.append(f"{plain(item.label)}: {effect}" if effect and is_one_of_several else effect)
        else:
            gains.append(meaning_title(scene.catalogue, meaning))
            notes += _write(scene, adventurer, meaning, reading.remark)
    load = load_line(scene, adventurer) if any(isinstance(each, Item) for each in meanings) else None
    announce(table, adventurer, f"gains {', '.join(gains)}", *notes, load or waiting_note(scene, adventurer))


def _write(scene: Scene, adventurer: Character, meaning: NamedThing | Rank, remark: str) -> list[str]:
    """Write a rank or a named thing onto a sheet, and return the notes for its card."""
    if isinstance(meaning, Rank):
        edit = set_rank(scene, adventurer, meaning)
        outcome = f", and is now {edit.after}" if meaning.is_change else ""
        return [f"{edit.name} was {edit.before}{outcome}.", *edit_notes(edit)]
    named_things.add_thing(scene, adventurer, meaning)
    entry = named_things.book_entry_of(scene.catalogue, meaning)
    notes = [*filter(None, entry_notes(entry))] if entry else []
    if remark:
        outcome = "Chosen" if record_choice(scene, adventurer, meaning, remark) else "Left out, as it is no choice here"
        notes.append(f"{outcome}: {plain(remark)}")
    return notes


@character.command(description="Take something off the sheet, or unmake a mastery's choice")
@app_commands.describe(thing="Anything on the sheet", count="How many of an item; all if left out", who=WHO)
@app_commands.autocomplete(
    thing=suggests(
        lambda table: (
            each.name for each in named_things.things_on_sheet(table.scene.catalogue, typed_character(table))
        )
    ),
    who=suggest_own_characters,
)
@acts
async def remove(table: Table, thing: Text, count: ItemCount | None = None, who: Text | None = None) -> None:
    adventurer = find_controlled_character(table.scene, table.caller, who)
    gone = named_things.remove_thing(table.scene, adventurer, thing, count)
    announce(
        table, adventurer, f"loses {gone.name}" + (f" ×{count}" if count else ""), waiting_note(table.scene, adventurer)
    )


@character.command(description="Write the sheet's notes")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggest_own_characters)
@reads
async def notes(table: Table, who: Text | None = None) -> None:
    table.form = notes_form(find_controlled_character(table.scene, table.caller, who))


@on_tap(Tap.NOTES)
async def save_notes(table: Table, character_id: int, text: str) -> None:
    adventurer = controlled_character(table.scene, table.caller, character_id)
    roster.set_notes(adventurer, text)
    announce(table, adventurer, "has new notes", "They are on the sheet's Story page.")
