"""/buy and /find."""

from discord import app_commands

from bot.features.characters.character import announce
from bot.features.shared.meanings import choose_meanings
from bot.features.shared.options import SOUGHT_LIMIT, ItemCount, SoughtPerson, TargetNumber, Text, Weight
from bot.features.shared.replies import show_progress
from bot.features.shared.suggestions import BACKGROUNDS, WHO, choices_of, suggest_own_characters
from bot.gate.routing import acts, suggests
from bot.gate.table import Table
from rules.access.actors import find_controlled_character
from rules.character.adding import ItemDetails, read_gear, with_details
from rules.character.gear import KINDS
from rules.checks.buying import declare_purchase, goods_name, live_broke
from rules.checks.people import declare_search
from rules.content import load_catalogue
from rules.engine.runner import start
from rules.hints import Hint
from rules.model.creatures import Character
from rules.model.gear import Item, Lifestyle, Quality
from rules.names import clean, fold

_LIFESTYLES = {fold(name): each for each in Lifestyle for name in (each, goods_name(each), f"Lifestyle {each}")}


def _goods_names(table: Table) -> list[str]:
    return [*(item.name for item in table.scene.catalogue.items.values()), *map(goods_name, Lifestyle)]


async def _choose_item(table: Table, buyer: Character, text: str, details: ItemDetails) -> Item | None:
    """Return the item that the text means, or None if the buyer has to be asked first."""
    reading = read_gear(table.scene.catalogue, text, details, Hint.BUY_NAMED_OWN_ITEM, Hint.BUY_NAMED)
    match await choose_meanings(table, buyer, [reading]):
        case [Item() as item]:
            return with_details(table.scene.catalogue, item, details)
        case _:
            return None


@app_commands.command(description="Test Resources to buy gear or a Lifestyle; it shows the cost first")
@app_commands.describe(
    item="Anything in the book, an item of your own, or a Lifestyle",
    quality="Low is TN 5, mundane 15 and exceptional 40",
    tn="The price, if the GM names another",
    count="How many, for the one test",
    weight="The weight of an item of your own",
    kind="What an item of your own counts as",
    seller="The seller's Background; Tradesfolk if left out",
    who=WHO,
)
@app_commands.choices(seller=BACKGROUNDS, quality=choices_of(Quality), kind=choices_of(KINDS))
@app_commands.autocomplete(item=suggests(_goods_names), who=suggest_own_characters)
@acts
async def buy(
    table: Table,
    item: Text,
    quality: Quality | None = None,
    tn: TargetNumber | None = None,
    count: ItemCount = 1,
    weight: Weight | None = None,
    kind: str | None = None,
    seller: str = "tradesfolk",
    who: Text | None = None,
) -> None:
    scene = table.scene
    buyer = find_controlled_character(scene, table.caller, who)
    goods = _LIFESTYLES.get(fold(item)) or await _choose_item(
        table, buyer, item, ItemDetails(count, quality, weight, kind)
    )
    if goods is None:
        return
    if goods == Lifestyle.BROKE:
        live_broke(buyer)
        announce(table, buyer, "lives Broke, for free", "Conditions take two nights' rest to clear.")
    else:
        declaration = declare_purchase(scene, table.caller.id, buyer, goods, tn)
        declaration.check.background = seller
        show_progress(table, start(scene, [declaration]))


@app_commands.command(description="Test Reputation to find someone")
@app_commands.describe(
    person="Whom you seek, such as a fence",
    family="Their Family; +5 TN if it is not yours",
    background="Their Background; +5 TN if it is not yours",
    who=WHO,
)
@app_commands.choices(family=choices_of(load_catalogue().families), background=BACKGROUNDS)
@app_commands.autocomplete(who=suggest_own_characters)
@acts
async def find(
    table: Table,
    person: SoughtPerson = "someone",
    family: str | None = None,
    background: str | None = None,
    who: Text | None = None,
) -> None:
    seeker = find_controlled_character(table.scene, table.caller, who)
    label = clean(person, "Whom you seek", "/find person:a fence", SOUGHT_LIMIT)
    show_progress(table, start(table.scene, [declare_search(table.caller.id, seeker, label, family, background)]))
