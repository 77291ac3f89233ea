"""The cards and the form for a campaign's own entries."""

from typing import get_args

from bot.features.shared.event_cards import entry_notes
from bot.ui.parts import Card, Choice, Colour, Download, Form, Input, Selection, Tap, paged
from bot.ui.text import bold, dotted, lines, plain, small
from rules.campaign.homebrew import SECTIONS, HomebrewEntry
from rules.model.catalogue import HOMEBREW_PREFIX, Catalogue
from rules.model.timed_effects import SpellType
from rules.names import NAME_LIMIT, TEXT_LIMIT


def _row(homebrew: HomebrewEntry) -> str:
    instead = None if homebrew.key.startswith(HOMEBREW_PREFIX) else "in place of the book's"
    return lines(
        dotted(bold(homebrew.entry.name), SECTIONS[homebrew.section], instead), small(*entry_notes(homebrew.entry))
    )


def homebrew_card(entries: list[HomebrewEntry], page: int) -> Card:
    rows = [*map(_row, entries)] or [small("None yet. A GM adds some with `/homebrew add` or `/homebrew import`.")]
    return Card(["### Homebrew", *paged(rows, page, 10, Tap.HOMEBREW)], Colour.MAGIC, private=True)


def saved_card(entries: list[HomebrewEntry], replaced: list[str]) -> Card:
    """Return the card of entries that were just saved, with the names of those that they replaced."""
    replacement = replaced and f"This replaced your earlier {plain(', '.join(replaced))}. `/undo` takes it back."
    more = f"and {len(entries) - 8} more" if len(entries) > 8 else None
    how = "`/character add` puts one on a sheet, and `/fight add` gives enemies talents."
    return Card(
        [lines("### Homebrew saved", *map(_row, entries[:8]), small(more), replacement or None, small(how))],
        Colour.MAGIC,
        private=True,
    )


def homebrew_file_card(text: str) -> Card:
    filename = "homebrew.toml"
    about_it = lines("**Homebrew** as a file", small("`/homebrew import` reads it, in any server."))
    return Card([about_it, Download(filename)], private=True, files={filename: text.encode()})


def homebrew_form(catalogue: Catalogue, section: str) -> Form:
    inputs: list[Input | Selection] = [
        Input("Name; one from the book replaces that entry", "Silent", NAME_LIMIT),
        Input("Its bonuses, one to a line", "+1k0 on Stealth\n+2 Defense\nAffinity for Lore", 500, long=True),
        Input("Summary, if not just those", "You move like a cat.", TEXT_LIMIT, long=True),
    ]
    if section == "spells":
        types = [Choice(each.capitalize(), each) for each in get_args(SpellType)]
        inputs += [
            Selection(
                "Tradition", "Its Spellcraft emphasis", [Choice(each, each) for each in catalogue.traditions], 1, 1
            ),
            Selection("Type", "Someone benefits from one of each", types, 1, 1),
        ]
    return Form(f"A new {SECTIONS[section]}", Tap.BREW, (section,), inputs)
