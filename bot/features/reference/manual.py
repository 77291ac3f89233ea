"""/help."""

from typing import Annotated

from discord import app_commands

from bot.features.reference.manual_cards import TOPICS, help_card
from bot.features.shared.suggestions import choices_of
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.parts import Tap


@app_commands.command(name="help", description="How to play with this bot")
@app_commands.describe(topic="What you want help with")
@app_commands.choices(topic=choices_of(TOPICS))
@reads
async def manual(table: Table, topic: str = "start") -> None:
    await show_topic(table, topic)


@on_tap(Tap.HELP, writes=False)
async def show_topic(table: Table, topic: Annotated[str, TOPICS]) -> None:
    table.update(help_card(table.scene.catalogue, topic))
