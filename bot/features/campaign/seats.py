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
from rules.access import seats as seating
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.campaign import HeldCommand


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
    elif seating.may_change_seats(table.scene.seats, table.caller, manages_server=table.manages_server):
        _change_seats(table, user, role, remove=remove)
        table.record("The list of GMs changed")
        await _announce(table, "The GMs have changed")
    elif user and not (role or remove) and user.id == table.caller.id:
        await take_seat(table, 0)
    elif user and not (role or remove) and (request := await _request_of(table, user.id)):
        await answer_request(table, user.id, request.asked_at, cards.AGREE)
    else:
        table.require_gm()


def _change_seats(table: Table, user: discord.User | None, role: discord.Role | None, *, remove: bool) -> None:
    seats, guild = table.scene.seats, table.interaction.guild
    if user and user.bot and not remove:
        raise RuleError("A bot cannot be a GM.", Hint.NAME_GM)
    # While Discord has not sent the server's roles, all of them would look deleted.
    if guild and guild.default_role and not guild.unavailable:
        seating.drop_deleted_roles(seats, guild.get_role)
    change = seating.unseat if remove else seating.seat
    if user:
        change(seats, user.id)
    if role:
        change(seats, role.id, role=True)
    seating.require_a_gm_remains(seats, caller_can_name_one=table.manages_server or table.holds_a_seat())


async def _announce(table: Table, news: str) -> None:
    table.announce(cards.seats_card(table.scene.seats, news), [table.channel, *await table.where_others_play()])


@on_tap(Tap.TAKE_SEAT)
async def take_seat(table: Table, ticket: int) -> None:
    """Take the free seat or, where others have played, ask them for it. `ticket` is that of a held command, or 0."""
    seats, is_held = table.scene.seats, await held_commands.is_held(table, ticket)
    seating.require_seat_free_or_own(seats, table.caller)
    must_ask = seating.needs_agreement(seats, manages_server=table.manages_server)
    if must_ask and (channels := await table.where_others_play()):
        await _ask_for_seat(table, channels, keep_command=is_held)
        return
    if table.tapped:
        table.update(
            notice("You are the GM." if is_held else "You are the GM, so a GM's commands and buttons work now.")
        )
    if not seats.ever_filled:
        seating.seat(seats, table.caller.id)
        table.record("The GM's seat was taken")
        await _announce(table, "The table has a GM")
    if is_held:
        await held_commands.go_on(table, ticket)


async def _ask_for_seat(table: Table, channels: list[int], *, keep_command: bool) -> None:
    request = await held_commands.held_command(table)
    is_new = seating.request_seat(request, int(utcnow().timestamp()), table.seq, keep_command=keep_command)
    table.update(cards.seat_awaited_card(channels))
    if is_new:
        table.announce(cards.seat_request_card(request), channels)


async def _request_of(table: Table, user: int) -> HeldCommand | None:
    """Return a user's request for the seat, unless they have made none or it has been answered."""
    request = await table.fetch(HeldCommand, user)
    return request if request and seating.is_unanswered(request) else None


@on_tap(Tap.SEAT_ANSWER)
async def answer_request(
    table: Table, asker: int, asked_at: int, answer: Annotated[str, (cards.AGREE, cards.REFUSE)]
) -> None:
    seats, agrees = table.scene.seats, answer == cards.AGREE
    request = seating.open_request(seats, await table.fetch(HeldCommand, asker), asked_at)
    had_played = await table.has_played(request.asked_after)
    seating.answer_seat_request(
        seats, request, table.caller, agrees=agrees, manages_server=table.manages_server, had_played=had_played
    )
    if not agrees:
        table.update(cards.seat_refused_card(asker, table.caller.id))
        return
    table.record("The GM's seat was taken")
    card = cards.seats_card(seats, "The table has a GM", agreed_by=table.caller.id)
    table.update(card)
    table.announce(card, [each for each in await table.where_others_play(besides=asker) if each != table.channel])
    if request.command:
        table.announce(cards.go_on_card(request), [request.channel])


@on_tap(Tap.GO_ON)
async def go_on(table: Table, user: int, ticket: int) -> None:
    if user != table.caller.id:
        raise RuleError("That button is for whoever gave the command.")
    await held_commands.go_on(table, ticket)
    table.update(answered_card(cancelled=False, private=table.tapped_in_private))
