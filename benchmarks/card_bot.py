"""The yardstick: a stock discord.py bot that sends one fixed card for each command, and does nothing else."""

import asyncio
from random import Random

import discord
from discord import app_commands

from bot.cards.challenge import challenge_card
from bot.cards.render import render
from bot.cards.roll import roll_card
from bot.config import load_settings
from bot.serve import point_at
from rules.campaign.challenges import create_challenge
from rules.checks.rolling import roll_typed
from rules.content import load_catalogue
from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.model.scene import Caller, Scene

scene = Scene({}, 0, load_catalogue(), Dice(Random(1)))
ROLL = roll_card(scene, roll_typed(scene, Caller(11, "User 11", is_gm=False), None, parse("7k3")))
SIGN = challenge_card(scene, create_challenge(scene, "Court", 1), "Sign fulfilled.")

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


@tree.command()
async def roll(interaction: discord.Interaction, what: str):
    await interaction.response.send_message(view=render(ROLL, "s1"))


@tree.command()
async def battle(interaction: discord.Interaction, stance: str, dice: str):
    await interaction.response.send_message(view=render(ROLL, "s1"))


@tree.command()
async def sign(interaction: discord.Interaction):
    await interaction.response.send_message(view=render(SIGN, "s1"), ephemeral=True)


if __name__ == "__main__":
    settings = load_settings(None)
    point_at(settings)
    asyncio.run(client.start(settings.discord_token.get_secret_value()))
