"""/advance and guided creation, which ask their questions through the same forms."""

from collections import defaultdict

from discord import app_commands

from bot.features.characters.advance_cards import (
    REQUIRED,
    advance_card,
    advanced_card,
    fields_for,
    fingerprint,
    next_form,
    questions_form,
)
from bot.features.characters.guide_cards import guide_card, starting_answers
from bot.features.characters.sheet import show_sheet
from bot.features.shared.options import Text
from bot.features.shared.suggestions import WHO, suggest_own_characters
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Tap
from rules.access.actors import controlled_character, find_controlled_character
from rules.character import creation
from rules.errors import RuleError
from rules.lists import shortened
from rules.model.creatures import Draft


async def _fetch_draft(table: Table, character_id: int, step_id: int | None = None) -> Draft:
    """Return a character's draft, or refuse if it has moved on from the step that a button was made for."""
    draft = await table.fetch(Draft, character_id) or table.scene[Draft].get_or_create(character_id)
    if step_id not in (None, draft.step_id):
        raise RuleError("That step has changed since. Carry on from the newest card, or open it again.", "/advance")
    return draft


async def _interview(table: Table, character_id: int, creating: int) -> creation.Interview:
    """Return the questions for a character: those of their draft while `creating`, or else of advancement."""
    character = controlled_character(table.scene, table.caller, character_id)
    return (
        creation.preview_draft(table.scene, character, await _fetch_draft(table, character_id))
        if creating
        else creation.Interview(table.scene, character)
    )


def _preview(table: Table, draft: Draft) -> creation.Creation:
    return creation.preview_draft(table.scene, controlled_character(table.scene, table.caller, draft.id), draft)


def _show_guide(table: Table, draft: Draft, problems: list[str] | None = None) -> None:
    table.update(guide_card(_preview(table, draft), draft, problems))


@app_commands.command(description="Spend XP, and pick talents and masteries")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggest_own_characters)
@reads
async def advance(table: Table, who: Text | None = None) -> None:
    await open_advance(table, find_controlled_character(table.scene, table.caller, who).id)


@on_tap(Tap.ADVANCE, writes=False)
async def open_advance(table: Table, character_id: int) -> None:
    table.update(advance_card(await _interview(table, character_id, creating=False)))


@on_tap(Tap.GUIDE, writes=False)
async def open_guide(table: Table, character_id: int) -> None:
    _show_guide(table, await _fetch_draft(table, character_id))


@on_tap(Tap.QUESTIONS, writes=False)
async def open_form(table: Table, character_id: int, creating: int, which: str) -> None:
    interview = await _interview(table, character_id, creating)
    character, fields = interview.character, fields_for(interview, which)
    if not fields:
        raise RuleError("There is nothing of that kind to choose now.", "/advance")
    title = character.name if which.startswith((REQUIRED, "merits")) else f"{character.unspent} XP to spend"
    ticked = starting_answers(interview, fields) if isinstance(interview, creation.Creation) else {}
    table.form = questions_form(title, fields, (character_id, creating, which), ticked)


@on_tap(Tap.ANSWERS)
async def submit_form(
    table: Table, character_id: int, creating: int, which: str, shown_fingerprint: int, *chosen: str
) -> None:
    interview = await _interview(table, character_id, creating)
    fields = fields_for(interview, which)
    if fingerprint(fields) != shown_fingerprint:
        raise RuleError("The sheet changed while that form was open, so nothing was chosen. Open it again.", "/advance")
    answers: dict[str, list[str]] = defaultdict(list)
    for field, values in zip(fields, chosen, strict=False):
        answers[field.question.key] += values.splitlines()
    kept, names, problems = interview.submit(pair for pair in answers.items() if pair[1] or which.startswith(REQUIRED))
    if creating:
        draft = await _fetch_draft(table, character_id)
        refused = [answer for answer in answers.items() if answer not in kept]
        creation.turn_page(table.scene, draft, kept, refused)
        _show_guide(table, draft, problems)
        return
    table.update(advance_card(interview, problems))
    if kept:
        table.record(f"{interview.character.mention} advanced: {'; '.join(names)}")
        table.reply(advanced_card(interview.character.name, names))


@on_tap(Tap.GUIDE_BACK)
async def go_back(table: Table, character_id: int, step_id: int) -> None:
    draft = await _fetch_draft(table, character_id, step_id)
    creation.turn_back(table.scene, draft)
    _show_guide(table, draft)


@on_tap(Tap.GUIDE_RANDOM)
async def choose_at_random(table: Table, character_id: int, step_id: int) -> None:
    draft = await _fetch_draft(table, character_id, step_id)
    preview = _preview(table, draft)
    preview.reroll()
    keys = next_form(preview)
    creation.turn_page(table.scene, draft, preview.follow_build(keys) if keys else preview.complete(spend=True))
    _show_guide(table, draft)


@on_tap(Tap.GUIDE_KEEP)
async def keep_suggestions(table: Table, character_id: int, step_id: int) -> None:
    draft = await _fetch_draft(table, character_id, step_id)
    preview = _preview(table, draft)
    creation.turn_page(table.scene, draft, preview.follow_build(next_form(preview)))
    _show_guide(table, draft)


@on_tap(Tap.GUIDE_BUILD)
async def choose_build(table: Table, character_id: int, step_id: int, build: str) -> None:
    draft = await _fetch_draft(table, character_id, step_id)
    kept, _, problems = _preview(table, draft).submit([(creation.BUILD, [build])])
    creation.turn_page(table.scene, draft, kept)
    _show_guide(table, draft, problems)


@on_tap(Tap.GUIDE_FINISH)
async def finish(table: Table, character_id: int, step_id: int) -> None:
    await _finish(table, character_id, step_id, spend=True)


@on_tap(Tap.GUIDE_FINISH_UNSPENT)
async def finish_as_is(table: Table, character_id: int, step_id: int) -> None:
    await _finish(table, character_id, step_id, spend=False)


async def _finish(table: Table, character_id: int, step_id: int, *, spend: bool) -> None:
    character = controlled_character(table.scene, table.caller, character_id)
    draft = await _fetch_draft(table, character_id, step_id)
    if (preview := creation.preview_draft(table.scene, character, draft)).lost:
        creation.drop_lost_answers(table.scene, draft, preview)
        _show_guide(table, draft, shortened(preview.lost, 5))
        return
    creation.finish_creation(table.scene, character, draft, next_form(preview), spend=spend)
    table.record(f"{character.mention} finished creation")
    table.update(notice("Finished. `/undo` reopens the draft, through `/advance`."))
    await show_sheet(table, character)
