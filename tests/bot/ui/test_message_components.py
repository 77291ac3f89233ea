import discord
from discord import ui

from bot.ui.message_components import CardView
from bot.ui.parts import Button, Card, Chart, Choice, Colour, Divider, Download, Menu, Pictured, Tap


def without_defaults(part):
    if isinstance(part, list):
        return [*map(without_defaults, part)]
    if isinstance(part, dict):
        given = {key: value for key, value in part.items() if key not in ("spoiler", "disabled") and value is not None}
        return {key: without_defaults(value) for key, value in given.items()}
    return part


def test_every_kind_of_block_is_written_as_discord_py_writes_it():
    menu = Menu("Choose", Tap.KEEP, (1,), [Choice("A", 1, "A note", chosen=True), Choice("B", 2)], 0, 2)
    buttons = [Button("Go", Tap.UNDO, (number,), "danger") for number in range(6)]
    blocks = ["Text", None, Divider(), Pictured("Beside", "a.png"), Chart("c.png", "Bars"), Download("f.txt")]
    options = [
        discord.SelectOption(label="A", value="1", description="A note", default=True),
        discord.SelectOption(label="B", value="2"),
    ]
    theirs = [ui.Button(label="Go", style=discord.ButtonStyle.danger, custom_id=f"undo:s1:{n}") for n in range(6)]
    select = ui.Select(
        custom_id="keep:s1:1", placeholder="Choose", options=options, min_values=0, max_values=2, required=False
    )
    container = ui.Container(
        ui.TextDisplay("Text"),
        ui.Separator(),
        ui.Section("Beside", accessory=ui.Thumbnail("attachment://a.png")),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://c.png", description="Bars")),
        ui.File("attachment://f.txt"),
        ui.ActionRow(select),
        ui.ActionRow(*theirs[:5]),
        ui.ActionRow(theirs[5]),
        accent_colour=int(Colour.GOOD),
    )
    ours = CardView(Card([*blocks, menu, buttons], Colour.GOOD), "s1").to_components()
    assert ours == without_defaults(ui.LayoutView().add_item(container).to_components())
