"""The cards and the form for a campaign's own entries."""

from typing import get_args

from bot.features.shared.event_cards import entry_notes
from bot.ui.parts import Button, Card, Choice, Colour, Download, Form, Input, Selection, Tap, paged
from bot.ui.text import bold, dotted, lines, plain, small
from rules.campaign.bonus_wording import bonuses_in_words
from rules.campaign.homebrew import SECTIONS, HomebrewEntry
from rules.lists import joined
from rules.model.catalogue import HOMEBREW_PREFIX, Catalogue
from rules.model.timed_effects import SpellType
from rules.names import NAME_LIMIT, TEXT_LIMIT

_SHOWN = 8


def _notes(catalogue: Catalogue, homebrew: HomebrewEntry) -> str | None:
    bonuses = bonuses_in_words(catalogue, homebrew.entry)
    return small(*entry_notes(homebrew.entry), bonuses and plain(bonuses))


def _row(catalogue: Catalogue, homebrew: HomebrewEntry) -> str:
    instead = None if homebrew.key.startswith(HOMEBREW_PREFIX) else "in place of the book's"
    return lines(dotted(bold(homebrew.entry.name), SECTIONS[homebrew.section], instead), _notes(catalogue, homebrew))


def homebrew_card(catalogue: Catalogue, entries: list[HomebrewEntry], page: int) -> Card:
    none_yet = small("None yet. A GM adds some with `/homebrew add` or `/homebrew import`.")
    rows = [_row(catalogue, each) for each in entries] or [none_yet]
    return Card(["### Homebrew", *paged(rows, page, 10, Tap.HOMEBREW)], Colour.MAGIC, private=True)


def saved_card(catalogue: Catalogue, entries: list[HomebrewEntry], replaced: list[HomebrewEntry], seq: int) -> Card:
    """Return the card of entries that were just saved in the act numbered `seq`, and of those that they replaced."""
    rows = [_row(catalogue, each) for each in entries[:_SHOWN]]
    more = f"and {len(entries) - _SHOWN} more" if len(entries) > _SHOWN else None
    how = "`/character add` puts one on a sheet. In a fight, enemies can have talents too."
    card = Card([lines("### Homebrew saved", *rows, small(more), small(how))], Colour.MAGIC, private=True)
    if replaced:
        names = plain(joined((each.entry.name for each in replaced), _SHOWN))
        was = _notes(catalogue, replaced[0]) if len(replaced) == 1 else None
        card.blocks.append(
            lines(f"⚠️ This replaced the earlier {names}, on every sheet too.", was and f"It was:\n{was}")
        )
        card.blocks.append([Button("Undo", Tap.UNDO, (seq,))])
    return card


def homebrew_file_card(text: str) -> Card:
    filename = "homebrew.toml"
    about_it = lines("**Homebrew** as a file", small("`/homebrew import` reads it, in any server."))
    return Card([about_it, Download(filename)], private=True, files={filename: text.encode()})


def homebrew_form(catalogue: Catalogue, section: str) -> Form:
    name_label = (
        "Name, other than a book item's" if section == "items" else "Name; one from the book replaces that entry"
    )
    inputs: list[Input | Selection] = [
        Input(name_label, "Silent", NAME_LIMIT),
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
