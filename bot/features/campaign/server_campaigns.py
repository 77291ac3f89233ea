"""/campaign: making, linking, listing and renaming a server's campaigns."""

from discord import app_commands
from discord.utils import utcnow

from bot.features.campaign.campaign import campaign
from bot.features.campaign.server_campaign_cards import KeptCopy, campaigns_card
from bot.features.shared.options import NewName, Text
from bot.gate.routing import acts, reads, suggests
from bot.gate.table import Table
from bot.store.directory import Directory, SetAside
from bot.ui.parts import Card, Colour
from bot.ui.text import bold, lines, small
from rules.access.seats import require_gm_of_each
from rules.errors import RuleError
from rules.model.fight import Combatant

_CATEGORY = "This channel's whole category, and not just this channel"


def require_gm_or_manager(table: Table) -> None:
    """Refuse anyone who is neither a GM nor a manager of the server."""
    if not table.manages_server:
        table.require_gm()


def kept_copy(directory: Directory, number: int, kept: SetAside) -> KeptCopy:
    """Return what a card needs to know of a campaign that was set aside."""
    return KeptCopy(directory.campaigns[number].name, number, kept.era, kept.why, kept.at, kept.kept_until)


def _show_campaigns(table: Table, directory: Directory, news: str | None = None) -> None:
    names = {number: listing.name for number, listing in directory.in_play.items()}
    copies = [kept_copy(directory, *each) for each in directory.restorable(utcnow())]
    table.reply(campaigns_card(names, directory.links, directory.number_for(table.places(table.channel)), copies, news))


async def _link(table: Table, directory: Directory, number: int, *, category: bool) -> None:
    """Give this channel or its category to a campaign, unless that would leave a fight behind.

    Taking a category takes channels that may be another GM's, so that needs Manage Server.
    """
    channel, parent, category_id = table.places(table.channel)
    before = directory.model_copy(deep=True)
    if category and not (category_id and table.manages_server):
        refusal = "Linking a category needs Manage Server." if category_id else "This channel is in no category."
        raise RuleError(refusal, "/campaign link")
    for narrower in (channel, parent) if category else ():
        directory.links.pop(narrower or 0, None)
    directory.link((category_id if category else channel) or 0, number)
    for former in {
        before.number_for(places) for places in ((channel, parent, category_id), (parent, category_id), (category_id,))
    }:
        for place in {each.fight for each in await table.look_in(before.key(former), Combatant)}:
            if before.number_for(table.places(place)) == former != directory.number_for(table.places(place)):
                where = "this channel" if place == channel else "a channel that would change hands"
                raise RuleError(f"There is a fight in {where}, which would be left behind.", "/fight end")
    name = directory.campaigns[number].name
    news = f"This {'category' if category else 'channel'} now belongs to {bold(name)}."
    note = small("Each campaign keeps its own characters. `/campaign link` changes back.")
    table.post(Card([lines(news, note)], Colour.NOTICE))


@campaign.command(description="Start another campaign in this channel, with you as its GM")
@app_commands.describe(name="What to call it", category=_CATEGORY)
@acts
async def new(table: Table, name: NewName, category: bool = False) -> None:
    require_gm_or_manager(table)
    async with table.changing_directory() as directory:
        await _link(table, directory, directory.found(name, table.caller.id), category=category)
    _show_campaigns(table, directory, "You are the new campaign's GM")


def _campaign_names(table: Table) -> list[str]:
    return [each.name for each in table.campaign_ref.directory.in_play.values()] if table.campaign_ref.directory else []


@campaign.command(description="Give this channel to another of the server's campaigns")
@app_commands.describe(name="Which one", category=_CATEGORY)
@app_commands.autocomplete(name=suggests(_campaign_names))
@acts
async def link(table: Table, name: Text, category: bool = False) -> None:
    require_gm_or_manager(table)
    async with table.changing_directory() as directory:
        number = directory.named(name)
        refusal = "That needs a GM of both campaigns, or Manage Server."
        require_gm_of_each([await table.is_gm_of(directory, number)], refusal, manages_server=table.manages_server)
        await _link(table, directory, number, category=category)
    _show_campaigns(table, directory)


@campaign.command(name="list", description="Show the server's campaigns and their channels")
@reads
async def list_campaigns(table: Table) -> None:
    _show_campaigns(table, table.campaign_ref.directory or Directory(server=0))


@campaign.command(description="Give this campaign another name")
@app_commands.describe(name="The new name")
@acts
async def rename(table: Table, name: NewName) -> None:
    require_gm_or_manager(table)
    async with table.changing_directory() as directory:
        directory.rename(table.campaign_ref.number, name)
    _show_campaigns(table, directory)
