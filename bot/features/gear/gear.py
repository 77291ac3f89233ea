"""/gear."""

from discord import app_commands

from bot.features.characters.character_cards import news_card
from bot.features.gear.gear_cards import gear_card
from bot.features.shared.options import ItemCount, ItemPower, Text, TreasureRank
from bot.features.shared.replies import close_question
from bot.features.shared.suggestions import WHO, suggest_characters, suggest_own_characters, typed_character
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.parts import Choice, Tap
from bot.ui.pickers import which_card
from bot.ui.text import track_change_line
from rules.access.actors import controlled_characters, find_character, find_controlled_character
from rules.character import gear as belongings
from rules.character import magic_items
from rules.character.finding_gear import find_gear
from rules.character.magic_items import ability_name, ability_options, read_ability
from rules.character.treasure import cash_treasure
from rules.errors import RuleError
from rules.model.creatures import Character
from rules.model.gear import Item
from rules.names import pick

gear = app_commands.Group(name="gear", description="What you wear, wield and carry")

_suggest_items = suggests(lambda table: (item.label for item in typed_character(table).gear))
_ITEM = "An item on the sheet"


def _find_owner_and_item(table: Table, item: str, who: str | None) -> tuple[Character, Item]:
    owner = find_controlled_character(table.scene, table.caller, who)
    return owner, find_gear(table.scene.catalogue, owner, item)


def _announce_change(
    table: Table, owner: Character, news: str, item: Item | None = None, other: Character | None = None
) -> None:
    """Record and show a change to someone's gear. `other` is whoever received the item."""
    table.record(f"{owner.mention} {news}")
    table.reply(gear_card(table.scene, owner, news, item, other))


@gear.command(description="Wear or wield something")
@app_commands.describe(item=_ITEM, who=WHO)
@app_commands.autocomplete(item=_suggest_items, who=suggest_own_characters)
@acts
async def equip(table: Table, item: Text, who: Text | None = None) -> None:
    owner, piece = _find_owner_and_item(table, item, who)
    stowed = " and ".join(each.label for each in belongings.equip(owner, piece))
    _announce_change(table, owner, f"equips {piece.label}" + (stowed and f", stowing {stowed}"), piece)


@gear.command(description="Put something in your pack")
@app_commands.describe(item=_ITEM, who=WHO)
@app_commands.autocomplete(item=_suggest_items, who=suggest_own_characters)
@acts
async def stow(table: Table, item: Text, who: Text | None = None) -> None:
    owner, piece = _find_owner_and_item(table, item, who)
    belongings.stow(piece, carried=True)
    _announce_change(table, owner, f"stows {piece.label}")


@gear.command(description="Stop carrying something; it stays on the sheet")
@app_commands.describe(item=_ITEM, who=WHO)
@app_commands.autocomplete(item=_suggest_items, who=suggest_own_characters)
@acts
async def drop(table: Table, item: Text, who: Text | None = None) -> None:
    owner, piece = _find_owner_and_item(table, item, who)
    belongings.stow(piece, carried=False)
    _announce_change(table, owner, f"no longer carries {piece.label}")


@gear.command(description="Hand something to another adventurer")
@app_commands.describe(item=_ITEM, to="Who gets it", count="How many; one if left out", who=WHO)
@app_commands.autocomplete(item=_suggest_items, to=suggest_characters, who=suggest_own_characters)
@acts
async def give(table: Table, item: Text, to: Text, count: ItemCount = 1, who: Text | None = None) -> None:
    owner, piece = _find_owner_and_item(table, item, who)
    receiver = find_character(table.scene, table.caller, to)
    given = belongings.give_item(table.scene.catalogue, owner, receiver, piece, count)
    _announce_change(
        table, owner, f"gives {receiver.mention} {piece.label}" + (f" ×{count}" if count > 1 else ""), given, receiver
    )


@gear.command(description="Turn Treasure into boxes of Resources")
@app_commands.describe(rank="The rank of one Treasure; you are asked if there are several", who=WHO)
@app_commands.autocomplete(who=suggest_own_characters)
@acts
async def cash(table: Table, rank: TreasureRank | None = None, who: Text | None = None) -> None:
    owners = controlled_characters(table.scene, table.caller) if rank is None and who is None else []
    choices = [choice for owner in owners for choice in _ways_to_cash(owner)]
    active = table.scene.active(table.caller.id)
    if len(choices) > 1 or (choices and not (active and active.treasure)):
        holder = next(owner for owner in owners if owner.treasure)
        example = f"/gear cash rank:{holder.treasure[0]} who:{holder.name}"
        table.reply(which_card("Which Treasure is cashed in?", Tap.CASH, (), choices, example))
    else:
        _cash(table, find_controlled_character(table.scene, table.caller, who), rank)


def _ways_to_cash(owner: Character) -> list[Choice]:
    """Return a choice for each way to cash in a character's Treasure.

    Each value holds the owner, how many Treasures they have, and the rank to cash, or 0 for all.
    """
    held = len(owner.treasure)
    labels = {0: f"all {held}"} if held > 1 else {}
    labels |= {rank: f"rank {rank}" for rank in sorted(owner.treasure)}
    return [Choice(f"{owner.name}: {label}", f"{owner.id}.{held}.{rank}") for rank, label in labels.items()]


@on_tap(Tap.CASH)
async def choose_treasure(table: Table, way: str) -> None:
    offered = (
        choice.value for owner in controlled_characters(table.scene, table.caller) for choice in _ways_to_cash(owner)
    )
    if way not in offered:
        raise RuleError("The Treasure has changed since that was asked.", "/gear cash")
    owner_id, _, rank = map(int, way.split("."))
    close_question(table)
    _cash(table, table.scene.character(owner_id), rank or None)


def _cash(table: Table, owner: Character, rank: int | None) -> None:
    mark = cash_treasure(owner, rank)
    table.record(f"{owner.mention} cashed in Treasure")
    table.reply(news_card(owner.name, "cashes in Treasure.", track_change_line(mark)))


def _ability_choices(table: Table) -> list[str]:
    catalogue = table.scene.catalogue
    ability = pick(table.interaction.namespace.ability or "", catalogue.abilities.values(), "ability", "")
    return [each.name for each in ability_options(catalogue, ability)]


@gear.command(description="Give an item one of the book's magic abilities")
@app_commands.describe(
    item=_ITEM,
    ability="Which one",
    power="The item's Power, from 1 to 5",
    choice="Its skill or spell, if it has one; by chance if left out",
    who=WHO,
)
@app_commands.autocomplete(
    item=_suggest_items,
    ability=suggests(lambda table: (each.name for each in table.scene.catalogue.abilities.values() if each.table)),
    choice=suggests(_ability_choices),
    who=suggest_own_characters,
)
@acts
async def enchant(
    table: Table,
    item: Text,
    ability: Text,
    power: ItemPower | None = None,
    choice: Text | None = None,
    who: Text | None = None,
) -> None:
    owner, pile = _find_owner_and_item(table, item, who)
    held_ability = read_ability(table.scene, ability, choice)
    enchanted = magic_items.enchant(table.scene, owner, pile, held_ability, power)
    _announce_change(
        table, owner, f"now has {ability_name(table.scene.catalogue, held_ability)} on the {enchanted.label}", enchanted
    )


@gear.command(description="Take an item's magic away")
@app_commands.describe(item=_ITEM, who=WHO)
@app_commands.autocomplete(item=_suggest_items, who=suggest_own_characters)
@acts
async def disenchant(table: Table, item: Text, who: Text | None = None) -> None:
    owner, piece = _find_owner_and_item(table, item, who)
    magic_items.disenchant(piece)
    _announce_change(table, owner, f"now has a mundane {piece.label}", piece)
