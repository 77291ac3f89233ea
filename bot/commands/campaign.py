"""/campaign: its GMs, its party and its house values."""

import discord
from discord import app_commands

from bot.cards.campaign import party_card, rulings_card, value_line
from bot.cards.challenge import inbox_button, no_challenge_card
from bot.cards.notices import seats_card
from bot.cards.parts import Card, Colour, Tap
from bot.commands.options import Text
from bot.gate.entrances import acts, on_tap, reads, suggests
from bot.gate.table import Table
from rules.campaign.house import find_value, house_values, set_value
from rules.errors import RuleError
from rules.play.seats import seat, unseat

campaign = app_commands.Group(name="campaign", description="The campaign that this channel belongs to")


@campaign.command(description="Show or change who the GMs are")
@app_commands.describe(
    user="A member to make a GM", role="A role whose members are GMs", remove="Take them off the list instead"
)
@acts
async def gm(
    table: Table, user: discord.User | None = None, role: discord.Role | None = None, remove: bool = False
) -> None:
    seats, guild = table.scene.seats, table.interaction.guild
    # A deleted role cannot be named, so nobody could take it off.
    if guild and guild.default_role and not guild.unavailable and (user or role):
        seats.roles = [key for key in seats.roles if guild.get_role(key)]
    if not (user or role):
        if remove:
            raise RuleError("Name the member or role to take off the list.", "/campaign gm user:@someone remove:True")
        table.reply(seats_card(seats))
        return
    if seats.ever_filled and not (table.caller.is_gm or table.manages_server):
        raise RuleError("Only a GM, or someone with Manage Server, can change who the GMs are.", "/campaign gm")
    if not (seats.ever_filled or table.manages_server or (user and user.id == table.caller.id and not role)):
        table.require_gm()
    for holder in (user, role):
        if holder:
            (unseat if remove else seat)(seats, holder.id, role=holder is role)
    table.record("The list of GMs changed")
    table.reply(seats_card(seats, "The GMs have changed"))


@on_tap(Tap.TAKE_SEAT)
async def take_seat(table: Table) -> None:
    seats = table.scene.seats
    if seats.ever_filled:
        raise RuleError("The GM's seat has been taken.", "/campaign gm")
    seat(seats, table.caller.id)
    table.record("The GM's seat was taken")
    table.update(
        no_challenge_card(lead="You are the GM, so that command will work now. `/sign` also needs a Challenge.")
    )
    table.reply(seats_card(seats, "The table has a GM"))


def campaign_name(table: Table) -> str:
    directory = table.venue.directory
    return directory.campaigns[table.venue.number].name if directory else "Your own game"


@campaign.command(description="See the whole party at a glance")
@reads
async def party(table: Table) -> None:
    await turn_party(table, 0)


@on_tap(Tap.PARTY, writes=False)
async def turn_party(table: Table, page: int) -> None:
    buttons = inbox_button(table.scene) if table.caller.is_gm else []
    table.update(party_card(table.scene, campaign_name(table), page, buttons))


@campaign.command(description="Show the house values, or change one")
@app_commands.describe(name="Which one", value="Its new value, or default (GM)")
@app_commands.autocomplete(name=suggests(lambda t: (each.name for each in house_values(t.scene))))
@acts
async def rulings(table: Table, name: Text | None = None, value: Text | None = None) -> None:
    if value is None:
        values = house_values(table.scene) if name is None else [find_value(table.scene, name)]
        table.reply(rulings_card(values, 0))
        return
    table.require_gm()
    if name is None:
        raise RuleError("Say which house value to change.", "/campaign rulings name:Battle when Surprised value:-5")
    changed = set_value(table.scene, name, value)
    table.record(f"{changed.name} was set to {changed.value}")
    table.reply(Card([value_line(changed)], Colour.NOTICE))


@on_tap(Tap.RULINGS, writes=False)
async def turn_rulings(table: Table, page: int) -> None:
    table.update(rulings_card(house_values(table.scene), page))
