"""What is stored about someone, and their ways to get it or be rid of it."""

from bot.cards.parts import Button, Card, Colour, Download, Form, Input, Tap
from bot.cards.text import counted, lines, small

CONFIRMATION = "erase"

_STORED = """### Your data
**Stored:** your Discord id, your characters with their notes and portraits, your macros and rolls, and what you did \
with my commands, where and when. Your display name is stored if you play without a sheet.
**Not stored:** messages, which I cannot read, or anything else of your profile.
**Seen by:** your table, its GMs, and whoever runs this bot.
**Kept until** you erase it, its campaign is deleted, or 30 days after I am removed from its server."""

_ERASING = """**Erasing** deletes your characters and macros in every server, and takes your id and names out of the \
history. It cannot be undone, and nor then can those campaigns' earlier acts.
-# To leave a character to the table, use `/character give` first. Challenges and homebrew stay with their campaign."""


def privacy_card() -> Card:
    buttons = [
        Button("Export my data", Tap.OWN_DATA, style="primary"),
        Button("Erase my data", Tap.ERASE_FORM, style="danger"),
    ]
    return Card([_STORED, _ERASING, buttons], private=True)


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
    if not campaigns:
        return Card(["I hold nothing about you."], Colour.GOOD, private=True)
    backups = small("Automatic backups still hold it until they expire, by default within 30 days.")
    return Card(
        [lines(f"Your data is erased from {counted(campaigns, 'campaign')}.", backups)], Colour.GOOD, private=True
    )
