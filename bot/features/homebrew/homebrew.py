"""/homebrew."""

from typing import Annotated

import discord
from discord import app_commands

from bot.features.homebrew.homebrew_cards import homebrew_card, homebrew_file_card, homebrew_form, saved_card
from bot.features.shared.options import Text
from bot.features.shared.suggestions import choices_of
from bot.gate.routing import acts, on_tap, reads, suggests
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Tap
from bot.ui.text import bold, clip
from rules.campaign.homebrew import (
    SECTIONS,
    HomebrewEntry,
    add_homebrew,
    entries_replaced_by,
    remove_homebrew,
    visible_homebrew,
)
from rules.formats.homebrew_file import read_homebrew, write_homebrew
from rules.formats.homebrew_lines import entry_from_lines
from rules.formats.toml_files import FILE_LIMIT
from rules.model.catalogue import HOMEBREW_PREFIX

homebrew = app_commands.Group(
    name="homebrew", description="This campaign's own talents, spells, Merits, Flaws and items"
)
_KINDS = {kind.lower(): section for section, kind in SECTIONS.items()}


def _visible_entries(table: Table) -> list[HomebrewEntry]:
    return visible_homebrew(table.scene, for_gm=table.caller.is_gm)


def _save(table: Table, entries: list[HomebrewEntry]) -> None:
    replaced = entries_replaced_by(table.scene, entries)
    add_homebrew(table.scene, entries)
    table.record(None, f"Homebrew was saved: {clip(', '.join(each.entry.name for each in entries), 200)}")
    table.reply(saved_card(table.scene.catalogue, entries, replaced, table.seq))


@homebrew.command(description="Add a simple entry, such as +1k0 on Stealth")
@app_commands.describe(kind="What it is")
@app_commands.choices(kind=choices_of(_KINDS))
@acts
async def add(table: Table, kind: str) -> None:
    table.require_gm()
    table.form = homebrew_form(table.scene.book, _KINDS[kind])


@on_tap(Tap.BREW)
async def submit_form(
    table: Table, section: Annotated[str, SECTIONS], name: str, bonuses: str, summary: str, *spell: str
) -> None:
    table.require_gm()
    spell_fields = dict(zip(("tradition", "type"), spell, strict=False))
    _save(table, [entry_from_lines(table.scene.book, section, name, bonuses, summary, **spell_fields)])


@homebrew.command(name="import", description="Add or replace entries from a TOML file")
@app_commands.describe(file="As /homebrew export writes it")
@acts
async def import_file(table: Table, file: discord.Attachment) -> None:
    table.require_gm()
    _save(table, read_homebrew(table.scene.book, table.upload(file, FILE_LIMIT)))


@homebrew.command(description="Get all the entries as a file")
@acts
async def export(table: Table) -> None:
    table.require_gm()
    table.reply(homebrew_file_card(write_homebrew(table.scene)))


@homebrew.command(name="list", description="Show the entries")
@reads
async def list_entries(table: Table) -> None:
    await show_page(table, 0)


@on_tap(Tap.HOMEBREW, writes=False)
async def show_page(table: Table, page: int) -> None:
    table.update(homebrew_card(table.scene.catalogue, _visible_entries(table), page))


@homebrew.command(description="Take an entry away; sheets keep its name")
@app_commands.describe(name="Which one")
@app_commands.autocomplete(name=suggests(lambda table: (each.name for each in _visible_entries(table))))
@acts
async def remove(table: Table, name: Text) -> None:
    table.require_gm()
    gone = remove_homebrew(table.scene, name)
    table.record(None, f"Homebrew was removed: {gone.name}")
    consequence = (
        "Sheets that have it keep its name, and it does nothing."
        if gone.key.startswith(HOMEBREW_PREFIX)
        else "The book's is back."
    )
    table.reply(notice(f"{bold(gone.name)} is removed. {consequence}"))
