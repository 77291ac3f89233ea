"""One file for each family of commands: read the options, call the rules, hand over a card."""

from typing import Any

from discord import app_commands

from bot.commands import battle, campaign, challenge, character, condition, fight, manual, roll, sign, undo, wounds

Command = app_commands.Command[Any, ..., Any] | app_commands.Group

ANYWHERE: list[Command] = [
    roll.roll,
    character.character,
    character.sheet,
    condition.condition,
    wounds.damage,
    wounds.heal,
    undo.undo,
    manual.manual,
]
"""These also work in DMs and as a user app, on a campaign of that user's own."""

IN_SERVERS: list[Command] = [
    battle.battle,
    fight.fight,
    sign.sign,
    challenge.challenge,
    campaign.campaign,
    campaign.session,
]
