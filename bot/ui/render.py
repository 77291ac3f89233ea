"""Turns cards and forms into discord.py's components."""

import re
import secrets
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui.command_links import link_commands
from bot.ui.message_components import CardView, custom_id, menu_option
from bot.ui.overflow import split_card
from bot.ui.parts import (
    Block,
    Card,
    Form,
    Input,
    Pictured,
    Selection,
)
from bot.ui.text import clip

_HEADLINE_MARKUP = re.compile(r"^#+ |(?<!\\)\*\*")


def pages_of(card: Card) -> list[Card]:
    """Prepare a card for Discord: make its commands clickable, and split it into pages that each fit one message."""
    blocks = [_with_links(block) for block in card.blocks]
    return split_card(card if blocks == card.blocks else replace(card, blocks=blocks))


def _with_links(block: Block) -> Block:
    if isinstance(block, Pictured):
        return block._replace(text=link_commands(block.text))
    return link_commands(block) if isinstance(block, str) else block


def new_message(page: Card, campaign: str) -> dict[str, Any]:
    """Return the arguments with which to send a page.

    A ping inside a card would reach a phone with no text. So a page that pings is sent as a plain line, and the
    sender must then edit that message into the card.
    """
    if page.ping:
        return {"content": f"<@{page.ping}> {_headline(page)}", "allowed_mentions": _mentions(page)}
    return {"view": CardView(page, campaign), "files": _files(page)}


def edited_message(page: Card, campaign: str) -> dict[str, Any]:
    """Return the arguments with which to edit a message into a page. An edit notifies nobody."""
    view = CardView(page, campaign)
    return {"content": None, "view": view, "attachments": _files(page), "allowed_mentions": _mentions(page)}


def _headline(card: Card) -> str:
    """Return a card's first line without its markup."""
    text = next(block for block in card.blocks if block and isinstance(block, str))
    return clip(_HEADLINE_MARKUP.sub("", text.partition("\n")[0]), 200)


def render_form(form: Form, campaign: str) -> ui.Modal:
    # A phone shows the text that it first saw under a form's id, so no id is used twice.
    component_id = custom_id(form.tap, campaign, form.args, secrets.token_urlsafe(6), form.stamp)
    modal = ui.Modal(title=form.title, custom_id=component_id)
    for number, field in enumerate(form.inputs):
        modal.add_item(_form_field(field, str(number)))
    modal.stop()
    return modal


def _files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(content), name) for name, content in card.files.items()]


def _mentions(card: Card) -> discord.AllowedMentions:
    users = [discord.Object(card.ping)] if card.ping else False
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def _form_field(field: Input | Selection, component_id: str) -> ui.Label[Any]:
    if isinstance(field, Selection):
        options = [discord.SelectOption(**menu_option(choice)) for choice in field.choices]
        menu: ui.Select[Any] = ui.Select(
            custom_id=component_id,
            options=options,
            min_values=field.least,
            max_values=field.most,
            required=field.least > 0,
        )
        return ui.Label(text=field.label, description=field.note, component=menu)
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=component_id,
        placeholder=field.example,
        max_length=field.limit,
        default=field.default,
        style=style,
        required=not field.long,
    )
    return ui.Label(text=field.label, description=field.note and clip(field.note, 100), component=box)
