"""The cards that say what is stored about someone, and let them export or erase it."""

from bot.ui.parts import Button, Card, Colour, Divider, Download, Form, Input, Tap
from bot.ui.text import lines, small
from rules.plurals import counted

CONFIRMATION = "erase"

_STORED = """### Your data
I store your Discord id, characters, macros and rolls, and the commands that changed a game.
-# Also your last refused form, and your display name if you play without a sheet. I cannot read messages.

Your table, its GMs and whoever runs this bot can see it. It stays until you erase it, its campaign is deleted, or I \
have been out of its server for 30 days."""

_ERASING = """**Erasing** deletes your characters in every server, and takes your names out of the history, for good.
-# To leave one to the table, `/character give` it first. Challenges and homebrew stay."""


def privacy_card() -> Card:
    buttons = [
        Button("Export my data", Tap.OWN_DATA, style="primary"),
        Button("Erase my data", Tap.ERASE_FORM, style="danger"),
    ]
    return Card([_STORED, Divider(), _ERASING, buttons], private=True)


def own_data_card(content: bytes) -> Card:
    name, about = "battleaxe-data.zip", "A folder for each campaign. `/character import` reads the sheets."
    return Card([lines("**Your data**", small(about)), Download(name)], private=True, files={name: content})


def erase_form() -> Form:
    return Form(
        "Erase your data in every server",
        Tap.ERASE,
        (),
        [Input(f"Type {CONFIRMATION}. This cannot be undone", CONFIRMATION, 20)],
    )


def erased_card(campaigns: int) -> Card:
    """Return the card that says from how many campaigns someone's data was erased, or that there was none."""
    if not campaigns:
        return Card(["I hold nothing about you."], Colour.GOOD, private=True)
    backups = small("Automatic backups still hold it until they expire, by default within 30 days.")
    return Card(
        [lines(f"Your data is erased from {counted(campaigns, 'campaign')}.", backups)], Colour.GOOD, private=True
    )
