"""/campaign: making, linking, moving and deleting whole campaigns."""

import asyncio
from collections import defaultdict

import discord
from discord import app_commands

from bot.cards.campaign import campaign_file_card, campaigns_card, delete_form
from bot.cards.notices import notice
from bot.cards.parts import Card, Colour, Tap
from bot.cards.text import bold, lines, small
from bot.commands.campaign import campaign, campaign_name
from bot.commands.options import NewName, Text
from bot.gate.entrances import acts, on_tap, reads, suggests
from bot.gate.table import Table
from bot.gate.uploads import UPLOAD_LIMIT
from bot.store import archive
from bot.store.directory import DEFAULT, Directory
from bot.store.errors import OUTAGES
from rules.errors import RuleError
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.names import fold, tidy
from rules.play.moving import is_unused, settle_in
from rules.play.vetting import vet

_CATEGORY = "This channel's whole category, and not just this channel"


def _require_keeper(table: Table) -> None:
    if not table.manages_server:
        table.require_gm()


def _show(table: Table, directory: Directory, news: str | None = None) -> None:
    names = {number: listing.name for number, listing in directory.campaigns.items()}
    table.reply(campaigns_card(names, directory.links, directory.number_for(table.places(table.channel)), news))


async def _link(table: Table, directory: Directory, number: int, *, category: bool) -> None:
    """Taking a category takes channels that may be another GM's, so that needs Manage Server."""
    channel, parent, group = table.places(table.channel)
    was = directory.model_copy(deep=True)
    if category and not (group and table.manages_server):
        lack = "Linking a category needs Manage Server." if group else "This channel is in no category."
        raise RuleError(lack, "/campaign link")
    for narrower in (channel, parent) if category else ():
        directory.links.pop(narrower or 0, None)
    directory.link((group if category else channel) or 0, number)
    for former in {was.number_for(places) for places in ((channel, parent, group), (parent, group), (group,))}:
        for place in {each.fight for each in await table.look_in(was.key(former), Combatant)}:
            if was.number_for(table.places(place)) == former != directory.number_for(table.places(place)):
                where = "this channel" if place == channel else "a channel that would change hands"
                raise RuleError(f"There is a fight in {where}, which would be left behind.", "/fight end")
    name = directory.campaigns[number].name
    news = f"This {'category' if category else 'channel'} now belongs to {bold(name)}."
    kept = small("Each campaign keeps its own characters. `/campaign link` changes back.")
    table.post(Card([lines(news, kept)], Colour.NOTICE))


@campaign.command(description="Start another campaign in this channel, with you as its GM")
@app_commands.describe(name="What to call it", category=_CATEGORY)
@acts
async def new(table: Table, name: NewName, category: bool = False) -> None:
    _require_keeper(table)
    async with table.changing_directory() as directory:
        await _link(table, directory, directory.found(name, table.caller.id), category=category)
    _show(table, directory, "You are the new campaign's GM")


def _names(table: Table) -> list[str]:
    return [each.name for each in table.venue.directory.campaigns.values()] if table.venue.directory else []


@campaign.command(description="Give this channel to another of the server's campaigns")
@app_commands.describe(name="Which one", category=_CATEGORY)
@app_commands.autocomplete(name=suggests(_names))
@acts
async def link(table: Table, name: Text, category: bool = False) -> None:
    _require_keeper(table)
    async with table.changing_directory() as directory:
        number = directory.named(name)
        if not (table.manages_server or await table.is_gm_of(directory, number)):
            raise RuleError("That needs a GM of both campaigns, or Manage Server.", "/campaign list")
        await _link(table, directory, number, category=category)
    _show(table, directory)


@campaign.command(name="list", description="Show the server's campaigns and their channels")
@reads
async def list_campaigns(table: Table) -> None:
    _show(table, table.venue.directory or Directory(server=0))


@campaign.command(description="Give this campaign another name")
@app_commands.describe(name="The new name")
@acts
async def rename(table: Table, name: NewName) -> None:
    _require_keeper(table)
    async with table.changing_directory() as directory:
        directory.rename(table.venue.number, name)
    _show(table, directory)


@campaign.command(description="Get everything in this campaign as one file")
@acts
async def export(table: Table) -> None:
    table.require_gm()
    content = await table.export()
    if not content or len(content) > UPLOAD_LIMIT:
        raise RuleError("This campaign is too large for one Discord file. Whoever runs the bot can back it up.")
    table.reply(campaign_file_card(campaign_name(table), content))


@campaign.command(name="import", description="Fill this campaign, which must be empty, from an exported file")
@app_commands.describe(file="As /campaign export wrote it")
@acts
async def import_campaign(table: Table, file: discord.Attachment) -> None:
    table.require_gm()
    if not is_unused(table.scene):
        raise RuleError(
            "This campaign is in use, and importing would replace it.", "/campaign new name:The Long Winter"
        )
    contents, origin = await asyncio.to_thread(archive.unpack, table.upload(file))
    stored: dict[str, dict[int, str]] = defaultdict(dict)
    for kind, key, text in contents.live:
        stored[kind][key] = text
    scene = Scene(stored, contents.last_id, table.scene.book, table.scene.dice)
    await asyncio.to_thread(vet, scene)
    directory, same_server = table.venue.directory, origin == str(table.interaction.guild_id)
    places = ((fight.id, table.places(fight.id)) for fight in scene[Fight])
    ours = {key for key, each in places if directory and each[0] and directory.number_for(each) == table.venue.number}
    settle_in(scene, table.scene.seats, table.channel, ours, same_server=same_server)
    records = [(kind, key, text) for kind, each in scene.as_stored().items() for key, text in each.items()]
    table.record("The campaign was imported")
    await table.replace_all(contents._replace(live=records, last_id=scene.last_id))
    table.reply(
        notice("Imported. Old cards' buttons belong to the old campaign, and nothing before now can be undone.")
    )


@campaign.command(description="Delete this campaign and all that it holds, for good")
@acts
async def delete(table: Table) -> None:
    _require_keeper(table)
    table.form = delete_form(campaign_name(table))


@on_tap(Tap.CAMPAIGN_DELETE)
async def confirm_deletion(table: Table, typed: str) -> None:
    _require_keeper(table)
    name = campaign_name(table)
    if fold(tidy(typed)) != fold(name):
        raise RuleError(f"This campaign is called {name}. Nothing was deleted.", "/campaign delete")
    table.record("The campaign was deleted")
    seats = table.scene.seats
    seats.era += 1
    # The default campaign stays, empty, and so do its GMs.
    kept = [(seats.kind, seats.id, seats.model_dump_json())] * (table.venue.number == DEFAULT)
    await table.replace_all(archive.Contents(0, kept))
    try:
        if table.venue.number != DEFAULT:
            async with table.changing_directory() as directory:
                directory.forget(table.venue.number)
    except OUTAGES as error:
        raise RuleError(
            f"All that {name} held is deleted, but I could not take it off the list.", "/campaign list"
        ) from error
    table.reply(Card([f"<@{table.caller.id}> deleted the campaign {bold(name)}."], Colour.BAD))
