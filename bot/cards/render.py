"""Turns cards and forms into discord.py's components."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.cards.parts import (
    Args,
    Block,
    Button,
    Card,
    Chart,
    Choice,
    Divider,
    Download,
    Form,
    Input,
    Menu,
    Pictured,
    Selection,
    Tap,
)
from bot.cards.text import clip, text_length

_ROW = 5
_TEXT_ROOM = 3800


def signature(campaign: str, era: int) -> str:
    """What a button says of the campaign that it belongs to."""
    return f"{campaign}~{era}" if era else campaign


def custom_id(tap: Tap, campaign: str, args: Args) -> str:
    return ":".join(map(str, (tap, campaign, *args)))


def render(card: Card, campaign: str) -> ui.LayoutView:
    items: list[ui.Item[Any]] = []
    for block in filter(None, _fitted([*card.blocks])):
        if isinstance(block, str):
            items.append(ui.TextDisplay(block))
        elif isinstance(block, Divider):
            items.append(ui.Separator())
        elif isinstance(block, Pictured):
            items.append(ui.Section(block.text, accessory=ui.Thumbnail(f"attachment://{block.filename}")))
        elif isinstance(block, Chart):
            items.append(
                ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{block.filename}", description=block.alt))
            )
        elif isinstance(block, Download):
            items.append(ui.File(f"attachment://{block.filename}"))
        elif isinstance(block, Menu):
            items.append(ui.ActionRow(_select(block, campaign)))
        else:
            buttons = [_button(button, campaign) for button in block]
            items.extend(ui.ActionRow(*buttons[start : start + _ROW]) for start in range(0, len(buttons), _ROW))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=int(card.colour)))
    # Taps are routed by their ids. A stopped view is not kept in memory by discord.py.
    view.stop()
    return view


def _fitted(blocks: list[Block]) -> list[Block]:
    """Homebrew can make any card too long for Discord. The longest text then loses its end."""
    texts = {index: block for index, block in enumerate(blocks) if isinstance(block, str)}
    while (over := sum(map(text_length, texts.values())) - _TEXT_ROOM) > 0:
        index = max(texts, key=lambda each: len(texts[each]))
        blocks[index] = texts[index] = clip(texts[index], max(len(texts[index]) // 2, len(texts[index]) - over))
    return blocks


def render_form(form: Form, campaign: str) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=custom_id(form.tap, campaign, form.args))
    for number, field in enumerate(form.inputs):
        modal.add_item(_form_field(field, str(number)))
    modal.stop()
    return modal


def files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(content), name) for name, content in card.files.items()]


def mentions(card: Card) -> discord.AllowedMentions:
    users = [discord.Object(card.ping)] if card.ping else False
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def _button(button: Button, campaign: str) -> ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=clip(button.label, 80), style=style, custom_id=custom_id(button.tap, campaign, button.args))


def _select(menu: Menu, campaign: str) -> ui.Select[Any]:
    key = custom_id(menu.tap, campaign, menu.args) + (f"#{menu.part}" if menu.part else "")
    return ui.Select(
        custom_id=key,
        placeholder=menu.placeholder,
        options=_options(menu.choices),
        min_values=menu.least,
        max_values=menu.most,
    )


def _options(choices: Sequence[Choice]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(label, 100), value=str(value), description=note and clip(note, 100), default=chosen
        )
        for label, value, note, chosen in choices
    ]


def _form_field(field: Input | Selection, key: str) -> ui.Label[Any]:
    if isinstance(field, Selection):
        options = _options(field.choices)
        menu: ui.Select[Any] = ui.Select(
            custom_id=key, options=options, min_values=field.least, max_values=field.most, required=field.least > 0
        )
        return ui.Label(text=field.label, description=field.note, component=menu)
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=key,
        placeholder=field.example,
        max_length=field.limit,
        default=field.default,
        style=style,
        required=not field.long,
    )
    return ui.Label(text=field.label, component=box)
