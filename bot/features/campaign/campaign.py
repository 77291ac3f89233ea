"""/campaign: its party and its house values."""

from discord import app_commands

from bot.features.campaign.campaign_cards import party_card, rulings_card, value_line
from bot.features.challenges.challenge_cards import inbox_button
from bot.features.shared.options import Text
from bot.gate.routing import acts, on_tap, reads, suggests
from bot.gate.table import Table
from bot.ui.parts import Card, Colour, Tap
from rules.campaign.house_values import find_house_value, house_values, set_house_value
from rules.errors import RuleError

campaign = app_commands.Group(name="campaign", description="The campaign that this channel belongs to")


def campaign_name(table: Table) -> str:
    directory = table.campaign_ref.directory
    return directory.campaigns[table.campaign_ref.number].name if directory else "Your own game"


@campaign.command(description="See the whole party at a glance")
@reads
async def party(table: Table) -> None:
    await show_party_page(table, 0)


@on_tap(Tap.PARTY, writes=False)
async def show_party_page(table: Table, page: int) -> None:
    buttons = inbox_button(table.scene) if table.caller.is_gm else []
    table.update(party_card(table.scene, campaign_name(table), page, buttons))


@campaign.command(description="Show the house values, or change one")
@app_commands.describe(name="Which one", value="Its new value, or default (GM)")
@app_commands.autocomplete(name=suggests(lambda table: (each.name for each in house_values(table.scene))))
@acts
async def rulings(table: Table, name: Text | None = None, value: Text | None = None) -> None:
    if value is None:
        values = house_values(table.scene) if name is None else [find_house_value(table.scene, name)]
        table.reply(rulings_card(values, 0))
        return
    table.require_gm()
    if name is None:
        raise RuleError("Say which house value to change.", "/campaign rulings name:Battle when Surprised value:-5")
    changed = set_house_value(table.scene, name, value)
    table.record(f"{changed.name} was set to {changed.value}")
    table.reply(Card([value_line(changed)], Colour.NOTICE))


@on_tap(Tap.RULINGS, writes=False)
async def show_rulings_page(table: Table, page: int) -> None:
    table.update(rulings_card(house_values(table.scene), page))
