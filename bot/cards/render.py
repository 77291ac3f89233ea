"""Turns cards and forms into discord.py's components."""

from typing import Any

import discord
from discord import ui

from bot.cards.parts import Args, Button, Card, Divider, Form, Menu, Tap
from bot.cards.text import clip

_ROW = 5


def custom_id(tap: Tap, campaign: str, args: Args) -> str:
    return ":".join(map(str, (tap, campaign, *args)))


def render(card: Card, campaign: str) -> ui.LayoutView:
    items: list[ui.Item[Any]] = []
    for block in filter(None, card.blocks):
        if isinstance(block, str):
            items.append(ui.TextDisplay(block))
        elif isinstance(block, Divider):
            items.append(ui.Separator())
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


def render_form(form: Form, campaign: str) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=custom_id(form.tap, campaign, form.args))
    for number, (label, example, limit, default) in enumerate(form.inputs):
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=str(number), placeholder=example, max_length=limit, default=default
        )
        modal.add_item(ui.Label(text=label, component=box))
    modal.stop()
    return modal


def mentions(card: Card) -> discord.AllowedMentions:
    users = [discord.Object(card.ping)] if card.ping else False
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def _button(button: Button, campaign: str) -> ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=button.label, style=style, custom_id=custom_id(button.tap, campaign, button.args))


def _select(menu: Menu, campaign: str) -> ui.Select[Any]:
    options = [
        discord.SelectOption(label=clip(label, 100), value=str(value), description=note and clip(note, 100))
        for label, value, note in menu.choices
    ]
    return ui.Select(custom_id=custom_id(menu.tap, campaign, menu.args), placeholder=menu.placeholder, options=options)
