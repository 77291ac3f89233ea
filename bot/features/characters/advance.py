"""/advance and guided creation, which ask their questions through the same forms."""

from collections import defaultdict

from discord import app_commands

from bot.features.characters.advance_cards import (
    REQUIRED,
    advance_card,
    advanced_card,
    fields_for,
    fingerprint,
    guide_card,
    questions_form,
)
from bot.features.characters.sheet import show_sheet
from bot.features.shared.options import Text
from bot.features.shared.suggestions import WHO, suggest_own_characters
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Tap
from rules.access.actors import find_controlled_character
from rules.access.permissions import require_control
from rules.character import creation
from rules.errors import RuleError
from rules.lists import shortened
from rules.model.creatures import Character, Draft


def _own(table: Table, key: int) -> Character:
    character = table.scene.character(key)
    require_control(table.scene, table.caller, character)
    return character


async def _fetch_draft(table: Table, key: int, step_id: int | None = None) -> Draft:
    draft = await table.fetch(Draft, key) or table.scene[Draft].get_or_create(key)
    if step_id not in (None, draft.step_id):
        raise RuleError("That step has changed since. Carry on from the newest card, or open it again.", "/advance")
    return draft


async def _interview(table: Table, key: int, creating: int) -> creation.Interview:
    character = _own(table, key)
    return (
        creation.preview_draft(table.scene, character, await _fetch_draft(table, key))
        if creating
        else creation.Interview(table.scene, character)
    )


def _show_guide(table: Table, draft: Draft, problems: list[str] | None = None) -> None:
    table.update(guide_card(creation.preview_draft(table.scene, _own(table, draft.id), draft), draft, problems))


@app_commands.command(description="Spend XP, and pick talents and masteries")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggest_own_characters)
@reads
async def advance(table: Table, who: Text | None = None) -> None:
    await open_advance(table, find_controlled_character(table.scene, table.caller, who).id)


@on_tap(Tap.ADVANCE, writes=False)
async def open_advance(table: Table, key: int) -> None:
    table.update(advance_card(await _interview(table, key, creating=False)))


@on_tap(Tap.GUIDE, writes=False)
async def open_guide(table: Table, key: int) -> None:
    _show_guide(table, await _fetch_draft(table, key))


@on_tap(Tap.QUESTIONS, writes=False)
async def open_form(table: Table, key: int, creating: int, which: str) -> None:
    interview = await _interview(table, key, creating)
    character, fields = interview.character, fields_for(interview, which)
    if not fields:
        raise RuleError("There is nothing of that kind to choose now.", "/advance")
    title = character.name if which.startswith((REQUIRED, "merits")) else f"{character.unspent} XP to spend"
    table.form = questions_form(title, fields, (key, creating, which))


@on_tap(Tap.ANSWERS)
async def submit_form(table: Table, key: int, creating: int, which: str, expected: int, *chosen: str) -> None:
    interview = await _interview(table, key, creating)
    fields = fields_for(interview, which)
    if fingerprint(fields) != expected:
        raise RuleError("The sheet changed while that form was open, so nothing was chosen. Open it again.", "/advance")
    answers: dict[str, list[str]] = defaultdict(list)
    for field, values in zip(fields, chosen, strict=False):
        answers[field.question.key] += values.splitlines()
    kept, names, problems = interview.submit(pair for pair in answers.items() if pair[1] or which.startswith(REQUIRED))
    if creating:
        draft = await _fetch_draft(table, key)
        if kept:
            creation.turn_page(table.scene, draft, kept)
        _show_guide(table, draft, problems)
        return
    table.update(advance_card(interview, problems))
    if kept:
        table.record(f"{interview.character.mention} advanced: {'; '.join(names)}")
        table.reply(advanced_card(interview.character.name, names))


@on_tap(Tap.GUIDE_BACK)
async def go_back(table: Table, key: int, step_id: int) -> None:
    draft = await _fetch_draft(table, key, step_id)
    creation.turn_page(table.scene, draft, None)
    _show_guide(table, draft)


@on_tap(Tap.GUIDE_RANDOM)
async def choose_at_random(table: Table, key: int, step_id: int) -> None:
    draft = await _fetch_draft(table, key, step_id)
    preview = creation.preview_draft(table.scene, _own(table, key), draft)
    keys = dict.fromkeys(field.question.key for field in fields_for(preview, REQUIRED))
    creation.turn_page(table.scene, draft, preview.at_random(keys) if keys else preview.complete(spend=True))
    _show_guide(table, draft)


@on_tap(Tap.GUIDE_FINISH)
async def finish(table: Table, key: int, step_id: int) -> None:
    character = _own(table, key)
    draft = await _fetch_draft(table, key, step_id)
    if (preview := creation.preview_draft(table.scene, character, draft)).lost:
        draft.pages, draft.step_id = preview.pages, table.scene.new_id()
        _show_guide(table, draft, shortened(preview.lost, 5))
        return
    creation.finish_creation(table.scene, character, draft)
    table.record(f"{character.mention} finished creation")
    table.update(notice("Finished. `/undo` reopens the draft, through `/advance`."))
    await show_sheet(table, character)
