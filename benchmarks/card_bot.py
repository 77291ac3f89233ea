"""The yardstick: a stock discord.py bot that sends one fixed card for each command, and does nothing else."""

import asyncio
from random import Random

import discord
from discord import app_commands

from bot.config import load_settings
from bot.features.challenges.challenge_cards import challenge_card
from bot.features.rolling.roll_cards import roll_card
from bot.hosting.connection import point_at
from bot.ui.message_components import CardView
from rules.campaign.challenges import create_challenge
from rules.checks.rolling import roll_typed
from rules.content import load_catalogue
from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.model.scene import Caller, Scene

scene = Scene({}, 0, load_catalogue(), Dice(Random(1)), has_archive=True)
ROLL = roll_card(scene, roll_typed(scene, Caller(11, "User 11", is_gm=False), None, parse("7k3")))
SIGN = challenge_card(scene, create_challenge(scene, "Court", 1), "Sign fulfilled.")


async def serve(store=None):  # noqa: C901 - one function for each command
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = app_commands.CommandTree(client)

    async def answer(interaction, card=ROLL):
        if store:
            await store(interaction)
        await interaction.response.send_message(view=CardView(card, "s1"), ephemeral=card.private)

    @tree.command()
    async def roll(interaction: discord.Interaction, what: str):
        await answer(interaction)

    @tree.command()
    async def battle(interaction: discord.Interaction, stance: str, dice: str | None):
        await answer(interaction)

    @tree.command()
    async def attack(interaction: discord.Interaction, target: str):
        await answer(interaction)

    @tree.command()
    async def cast(interaction: discord.Interaction, name: str, target: str):
        await answer(interaction)

    @tree.command()
    async def sign(interaction: discord.Interaction):
        await answer(interaction, SIGN)

    @tree.command()
    async def sheet(interaction: discord.Interaction):
        await answer(interaction, SIGN)

    fight = app_commands.Group(name="fight", description="Rounds")
    for name in ("begin", "next"):

        @fight.command(name=name)
        async def turn(interaction: discord.Interaction):
            await answer(interaction)

    tree.add_command(fight)
    settings = load_settings(None)
    point_at(settings)
    await client.start(settings.discord_token.get_secret_value())


if __name__ == "__main__":
    asyncio.run(serve())
