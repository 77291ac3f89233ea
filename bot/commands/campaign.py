"""/campaign and /session."""

import discord
from discord import app_commands

from bot.cards.challenge import no_challenge_card
from bot.cards.notices import seats_card, session_card
from bot.cards.parts import Tap
from bot.gate.entrances import acts, on_tap
from bot.gate.table import Table
from rules.campaign.calendar import start_session
from rules.errors import RuleError
from rules.play.seats import seat, unseat

campaign = app_commands.Group(name="campaign", description="This server's campaign")
session = app_commands.Group(name="session", description="Game sessions")


@campaign.command(description="Show or change who the GMs are")
@app_commands.describe(
    user="A member to make a GM", role="A role whose members are GMs", remove="Take them off the list instead"
)
@acts
async def gm(
    table: Table, user: discord.User | None = None, role: discord.Role | None = None, remove: bool = False
) -> None:
    seats = table.scene.seats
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
    table.record(f"{table.caller.name} took the GM's seat")
    table.update(
        no_challenge_card(lead="You are the GM, so that command will work now. `/sign` also needs a Challenge.")
    )
    table.reply(seats_card(seats, "The table has a GM"))


@session.command(description="Begin the next game session, in which each Sign can be fulfilled afresh")
@app_commands.describe(days="Game days that have passed since the last one")
@acts
async def start(table: Table, days: int = 0) -> None:
    table.require_gm()
    start_session(table.scene.campaign, days)
    table.record(f"Game session {table.scene.campaign.session} began")
    table.reply(session_card(table.scene.campaign))
