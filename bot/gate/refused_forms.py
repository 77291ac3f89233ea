"""Keeping a refused form for its author. Discord cannot answer a form with a form, so a button opens it again."""

import json
from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from bot.gate.table import Table
from bot.ui.filled_forms import Submission
from bot.ui.parts import Button, Card, Form, Tap
from rules.errors import RuleError
from rules.model.campaign import RefusedForm

_FORM = TypeAdapter(Form)


async def keep_form(form: Form, refusal: Card, table: Table) -> None:
    """Store a filled form in place of the caller's last, and show its refusal with the button that opens it."""
    await table.fetch(RefusedForm, table.caller.id)
    kept = table.scene[RefusedForm].get_or_create(table.caller.id)
    kept.form, kept.ticket = json.loads(json.dumps(form)), table.scene.new_id()
    button = Button("Edit what I wrote", Tap.REOPEN_FORM, (kept.ticket,), "primary")
    table.reply(replace(refusal, blocks=[*refusal.blocks, [button]]))


async def reopen_form(table: Table, ticket: int) -> None:
    """Open the caller's refused form, as they filled it in."""
    kept = await table.fetch(RefusedForm, table.caller.id)
    table.form = _form_of(kept) if kept and kept.ticket == ticket else None
    if table.form is None:
        raise RuleError("That form has been sent again since, or is no longer kept. I keep only your latest.")


async def forget_form(table: Table, accepted: Submission) -> None:
    """Remove the caller's refused form, if it is the one that has now been accepted."""
    kept = await table.fetch(RefusedForm, table.caller.id)
    if kept and (form := _form_of(kept)) and accepted.is_from(form):
        table.scene[RefusedForm].remove(kept.id)


def _form_of(kept: RefusedForm) -> Form | None:
    """Return None for a form that another version of the bot kept, and that this one cannot draw."""
    with suppress(ValidationError):
        return _FORM.validate_python(kept.form)
    return None
