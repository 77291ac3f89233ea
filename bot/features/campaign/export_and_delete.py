"""/campaign: exporting, importing and deleting a whole campaign, and bringing one back."""

from collections import defaultdict

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.features.campaign.campaign import campaign, campaign_name
from bot.features.campaign.server_campaign_cards import (
    campaign_file_card,
    delete_card,
    delete_form,
    replace_card,
    set_aside_card,
)
from bot.features.campaign.server_campaigns import kept_copy, require_gm_or_manager
from bot.features.shared.prompt_cards import answered_card
from bot.gate import held_commands
from bot.gate.routing import acts, on_tap
from bot.gate.table import Table
from bot.store import archive
from bot.store.directory import DEFAULT, Directory, SetAside
from bot.ui.confirmation import confirmation, stamp_of
from bot.ui.parts import Button, Tap
from bot.ui.text import bold
from rules.access.seats import require_gm_of_each
from rules.combat.order import all_fights
from rules.errors import RuleError, offered_choice
from rules.formats.campaign_import import adopt_imported_campaign
from rules.formats.campaign_import_checks import check_imported_campaign
from rules.model.scene import Scene
from rules.names import fold, tidy

_NOT_KEPT = "That campaign is back in play already, or its seven days are over."


def _directory(table: Table) -> Directory:
    if table.campaign_ref.directory is None:
        raise RuleError("That works only in a server that has this bot.")
    return table.campaign_ref.directory


async def _tell_the_table(table: Table, what_happened: str, former: SetAside) -> None:
    """Announce what the caller did to the campaign, with a button to bring back what it held."""
    directory, number = _directory(table), table.campaign_ref.number
    copy = None if former.why == "discarded" else kept_copy(directory, number, former)
    card = set_aside_card(f"<@{table.caller.id}> {what_happened} {bold(campaign_name(table))}.", copy)
    table.announce(card, [table.channel, *await table.where_others_play()])


@campaign.command(description="Get everything in this campaign as one file")
@acts
async def export(table: Table) -> None:
    table.require_gm()
    content = await table.export()
    if content is None:
        raise RuleError("This campaign is too large for one Discord file. Whoever runs the bot can back it up.")
    table.reply(campaign_file_card(campaign_name(table), content))


@campaign.command(name="import", description="Fill this campaign from an exported file; you see what would go first")
@app_commands.describe(file="As /campaign export wrote it")
@acts
async def import_campaign(table: Table, file: discord.Attachment) -> None:
    table.require_gm()
    content = table.upload(file)
    await table.compute(archive.check, content)
    holdings = await table.holdings(table.campaign_ref.key)
    if holdings and table.stamp != stamp_of(holdings):
        # The command is held only when it must ask, since holding it is a change.
        held = (table.caller.id, await held_commands.hold(table))
        button = Button("Replace it with the file", Tap.GO_ON, held, "danger")
        table.ask(confirmation(replace_card(campaign_name(table), holdings, button), holdings))
        return
    contents = await table.compute(_read_file, table, content)
    table.record("The campaign was imported")
    former = await table.replace_campaign(contents, "replaced" if holdings else "discarded")
    await _tell_the_table(table, "imported a file into the campaign", former)


def _read_file(table: Table, content: bytes) -> archive.Contents:
    """Return a file's contents, checked and made to fit this campaign's GMs and channels."""
    contents, origin = archive.unpack(content)
    stored: dict[str, dict[int, str]] = defaultdict(dict)
    for kind, key, text in contents.live:
        stored[kind][key] = text
    scene = Scene(stored, contents.last_id, table.scene.book, table.scene.dice)
    check_imported_campaign(scene)
    places = ((fight.id, table.places(fight.id)) for fight in all_fights(scene))
    ours = {key for key, each in places if each[0] and _directory(table).number_for(each) == table.campaign_ref.number}
    adopt_imported_campaign(
        scene, table.scene.seats, table.channel, ours, same_server=origin == str(table.interaction.guild_id)
    )
    records = [(kind, key, text) for kind, each in scene.as_stored().items() for key, text in each.items()]
    return contents._replace(live=records, last_id=scene.last_id)


@campaign.command(description="Delete this campaign; it can be brought back for seven days")
@acts
async def delete(table: Table) -> None:
    require_gm_or_manager(table)
    holdings = await table.holdings(table.campaign_ref.key)
    table.form = delete_form(campaign_name(table), holdings)._replace(stamp=stamp_of(holdings))


@on_tap(Tap.CAMPAIGN_DELETE)
async def confirm_deletion(table: Table, typed: str) -> None:
    require_gm_or_manager(table)
    name = campaign_name(table)
    if fold(tidy(typed)) != fold(name):
        raise RuleError(f"This campaign is called {name}. Nothing was deleted.", "/campaign delete")
    await delete_as_shown(table)


@on_tap(Tap.CAMPAIGN_DELETE_NOW)
async def delete_as_shown(table: Table) -> None:
    """Delete the campaign, unless it holds something else than its user was shown."""
    require_gm_or_manager(table)
    number, holdings = table.campaign_ref.number, await table.holdings(table.campaign_ref.key)
    if not table.confirms(confirmation(delete_card(campaign_name(table), holdings), holdings)):
        return
    if table.tapped:
        table.update(answered_card(cancelled=False, private=True))
    if number == DEFAULT:
        # The default campaign stays, empty, and so do its GMs.
        seats = table.scene.seats
        table.record("The campaign was deleted")
        only_seats = archive.Contents(0, [(seats.kind, seats.id, seats.model_dump_json())])
        former = await table.replace_campaign(only_seats, "deleted")
    else:
        async with table.changing_directory() as directory:
            directory.check_room_to_set_aside(utcnow())
            former = directory.delete(number, utcnow())
        table.replaced = True
    await _tell_the_table(table, "deleted the campaign", former)


@on_tap(Tap.BRING_BACK_PICK, writes=False, server_wide=True)
async def bring_back_chosen(table: Table, choice: str) -> None:
    restorable = _directory(table).restorable(utcnow())
    number, kept = offered_choice({f"{number}-{kept.era}": (number, kept) for number, kept in restorable}, choice)
    await bring_back(table, number, kept.era)


@on_tap(Tap.BRING_BACK, writes=False, server_wide=True)
async def bring_back(table: Table, number: int, era: int) -> None:
    """Put a deleted or replaced campaign back in play, asking first if that replaces anything.

    This takes no campaign's lock, since it may look into several. It changes only the server's directory.
    """
    directory = _directory(table)
    _find_kept(directory, number, era)
    listing = directory.campaigns[number]
    eras = [era] if listing.deleted else [era, listing.era]
    require_gm_of_each(
        [await table.is_gm_of(directory, number, each) for each in eras],
        "Only that campaign's GM, or someone with Manage Server, can bring it back.",
        manages_server=table.manages_server,
    )
    holdings = [] if listing.deleted else await table.holdings(directory.key(number))
    button = Button("Replace it with the old one", Tap.BRING_BACK, (number, era), "danger")
    if holdings and not table.confirms(confirmation(replace_card(listing.name, holdings, button), holdings)):
        return
    channels = await table.where_others_play(campaign=directory.key(number)) if holdings else []
    channels += await table.where_others_play(campaign=directory.key(number, era))
    async with table.changing_directory() as directory:
        kept, former = _find_kept(directory, number, era), None
        if directory.campaigns[number].deleted:
            directory.undelete(number, kept)
        else:
            former = SetAside(
                era=directory.campaigns[number].era, why="replaced" if holdings else "discarded", at=utcnow()
            )
            directory.switch_era(number, era, former)
    table.replaced = True
    if table.stamp:
        table.update(answered_card(cancelled=False, private=True))
    news = f"<@{table.caller.id}> brought back the campaign {bold(directory.campaigns[number].name)}."
    copy = kept_copy(directory, number, former) if former and holdings else None
    table.announce(set_aside_card(news, copy), [table.channel, *channels])


def _find_kept(directory: Directory, number: int, era: int) -> SetAside:
    """Return the copy of a campaign that was set aside in that era, or refuse if it is no longer kept."""
    for each, kept in directory.restorable(utcnow()):
        if (each, kept.era) == (number, era):
            return kept
    raise RuleError(_NOT_KEPT, "/campaign list")
