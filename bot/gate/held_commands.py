"""Holding a command until its user has the GM's seat or has confirmed it, and going on with it then."""

import inspect
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.features.campaign.seat_cards import seat_offer_card
from bot.gate.table import Act, Table
from rules.errors import RuleError
from rules.model.campaign import HeldCommand

_GONE = "That command has been run, or you have given another since. Run it again if you still want it."


async def held_command(table: Table) -> HeldCommand:
    """Return the record of the caller's held command, and make an empty one if they have none."""
    return await table.fetch(HeldCommand, table.caller.id) or table.scene[HeldCommand].get_or_create(table.caller.id)


async def hold(table: Table, command: dict[str, Any] | None = None) -> int:
    """Store a command, by default the one that is being run, and return the ticket for the button that goes on."""
    held = await held_command(table)
    held.command, held.channel, held.ticket = command or table.command, table.channel, table.scene.new_id()
    return held.ticket


async def offer_seat(refusal: RuleError, table: Table) -> None:
    """Answer a command that needs a GM, where there has never been one."""
    table.reply(seat_offer_card(refusal, await hold(table)))


async def is_held(table: Table, ticket: int) -> bool:
    held = await table.fetch(HeldCommand, table.caller.id)
    return held is not None and bool(held.command) and (held.ticket, held.channel) == (ticket, table.channel)


async def go_on(table: Table, ticket: int, meant: str = "") -> None:
    """Arrange for the caller's held command to run once this act is stored. It can read `meant` as `table.meant`."""
    if not await is_held(table, ticket):
        raise RuleError(_GONE)
    command: dict[str, Any] = (await held_command(table)).command
    table.scene[HeldCommand].remove(table.caller.id)
    try:
        found, options = _find(table.interaction, command)
        namespace = app_commands.Namespace(table.interaction, command.get("resolved", {}), options)
        # discord.py has no public way to turn a payload's options into a command's arguments.
        arguments = await found._transform_arguments(table.interaction, namespace)
    except (KeyError, app_commands.AppCommandError):
        raise RuleError("That command has changed since you gave it. Run it again.") from None
    attachments = [value for value in arguments.values() if isinstance(value, discord.Attachment)]
    handler = partial(inspect.unwrap(found.callback), **arguments)
    table.next_act = Act(handler, vars(found.callback)["writes"], command, attachments, meant)


def _find(
    interaction: discord.Interaction[Any], payload: dict[str, Any]
) -> tuple[app_commands.Command[Any, ..., Any], list[Any]]:
    """Return the command or subcommand that a payload names, with its options."""
    found = interaction.client.tree.get_command(payload["name"])
    while isinstance(found, app_commands.Group):
        [payload] = payload["options"]
        found = found.get_command(payload["name"])
    if found is None:
        raise KeyError(payload["name"])
    return found, payload.get("options", [])
