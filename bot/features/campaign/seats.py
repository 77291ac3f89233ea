"""/campaign gm, and taking the first GM's seat."""

from typing import Annotated

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.features.campaign import seat_cards as cards
from bot.features.campaign.campaign import campaign
from bot.features.shared.prompt_cards import answered_card
from bot.gate import held_commands
from bot.gate.routing import acts, on_tap
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Tap
from rules.access.seats import seat, unseat
from rules.errors import RuleError
from rules.model.campaign import HeldCommand

ASK_AGAIN_AFTER = 600
"""Seconds. Asking for the seat posts in the table's channel, so nobody can do it more often."""


@campaign.command(description="Show or change who the GMs are")
@app_commands.describe(
    user="A member to make a GM", role="A role whose members are GMs", remove="Take them off the list instead"
)
@acts
async def gm(
    table: Table, user: discord.User | None = None, role: discord.Role | None = None, remove: bool = False
) -> None:
    if not (user or role):
        if remove:
            raise RuleError("Name the member or role to take off the list.", "/campaign gm user:@someone remove:True")
        table.reply(cards.seats_card(table.scene.seats))
    elif table.caller.is_gm or table.manages_server:
        _change_seats(table, user, role, remove=remove)
        table.record("The list of GMs changed")
        await _announce(table, "The GMs have changed")
    elif table.scene.seats.ever_filled:
        raise RuleError("Only a GM, or someone with Manage Server, can change who the GMs are.", "/campaign gm")
    elif user and not (role or remove) and user.id == table.caller.id:
        await take_seat(table, 0)
    elif user and not (role or remove) and (request := await _request_of(table, user.id)):
        await answer_request(table, user.id, request.asked_at, cards.AGREE)
    else:
        table.require_gm()


def _change_seats(table: Table, user: discord.User | None, role: discord.Role | None, *, remove: bool) -> None:
    seats, guild = table.scene.seats, table.interaction.guild
    if user and user.bot and not remove:
        raise RuleError("A bot cannot be a GM.", "/campaign gm user:@someone")
    # A deleted role cannot be named, so nobody could take it off.
    if guild and guild.default_role and not guild.unavailable:
        seats.roles = [key for key in seats.roles if guild.get_role(key)]
    for holder in (user, role):
        if holder:
            (unseat if remove else seat)(seats, holder.id, role=holder is role)
    if not (seats.users or table.manages_server or table.holds_a_seat()):
        raise RuleError(
            "That could leave the campaign with no GM, and only Manage Server could then name one. "
            "Name the next GM first.",
            "/campaign gm user:@someone",
        )


async def _announce(table: Table, news: str) -> None:
    table.announce(cards.seats_card(table.scene.seats, news), [table.channel, *await table.where_others_play()])


@on_tap(Tap.TAKE_SEAT)
async def take_seat(table: Table, ticket: int) -> None:
    """Take the free seat or, where others have played, ask them for it. `ticket` is that of a held command, or 0."""
    seats, is_held = table.scene.seats, await held_commands.is_held(table, ticket)
    if seats.ever_filled and not table.caller.is_gm:
        raise RuleError("The GM's seat has been taken.", "/campaign gm")
    if not seats.ever_filled and not table.manages_server and (channels := await table.where_others_play()):
        await _ask_for_seat(table, channels, keep_command=is_held)
        return
    if table.tapped:
        table.update(
            notice("You are the GM." if is_held else "You are the GM, so a GM's commands and buttons work now.")
        )
    if not seats.ever_filled:
        seat(seats, table.caller.id)
        table.record("The GM's seat was taken")
        await _announce(table, "The table has a GM")
    if is_held:
        await held_commands.go_on(table, ticket)


async def _ask_for_seat(table: Table, channels: list[int], *, keep_command: bool) -> None:
    request, now = await held_commands.held_command(table), int(utcnow().timestamp())
    if not keep_command:
        request.command = {}
    if now >= request.asked_at + ASK_AGAIN_AFTER:
        request.asked_at, request.asked_after = now, table.seq
        table.update(cards.seat_awaited_card(channels))
        table.announce(cards.seat_request_card(request), channels)
    elif request.asked_after:
        table.update(cards.seat_awaited_card(channels))
    else:
        raise RuleError("The table has just said no. Talk to them, and ask again in ten minutes.", "/campaign gm")


async def _request_of(table: Table, user: int) -> HeldCommand | None:
    """Return a user's request for the seat, unless they have made none or it has been answered."""
    request = await table.fetch(HeldCommand, user)
    return request if request and request.asked_after else None


@on_tap(Tap.SEAT_ANSWER)
async def answer_request(
    table: Table, asker: int, asked_at: int, answer: Annotated[str, (cards.AGREE, cards.REFUSE)]
) -> None:
    seats, request = table.scene.seats, await _request_of(table, asker)
    if seats.ever_filled or request is None or request.asked_at != asked_at:
        raise RuleError("That request has been settled, or replaced by a newer one.", "/campaign gm")
    is_own = asker == table.caller.id
    may_decide = table.manages_server or (not is_own and await table.has_played(request.asked_after))
    if not (may_decide or (is_own and answer == cards.REFUSE)):
        raise RuleError("That is for another player, who had played here before it was asked, or for Manage Server.")
    request.asked_after = 0
    if answer == cards.REFUSE:
        table.update(cards.seat_refused_card(asker, table.caller.id))
        return
    seat(seats, asker)
    table.record("The GM's seat was taken")
    card = cards.seats_card(seats, "The table has a GM", agreed_by=table.caller.id)
    table.update(card)
    table.announce(card, [each for each in await table.where_others_play(besides=asker) if each != table.channel])
    if request.command:
        table.announce(cards.go_on_card(request), [request.channel])


@on_tap(Tap.GO_ON)
async def go_on(table: Table, user: int, ticket: int, confirmed: str) -> None:
    if user != table.caller.id:
        raise RuleError("That button is for whoever gave the command.")
    await held_commands.go_on(table, ticket, confirmed)
    table.update(answered_card(cancelled=False, private=table.tapped_in_private))
