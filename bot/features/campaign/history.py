"""/history."""

from discord import app_commands

from bot.features.campaign.history_cards import HistoryRow, history_card
from bot.features.shared.archived_records import card_for_changes, fetch_records_of
from bot.features.shared.options import Text
from bot.features.shared.prompt_cards import prompt_card
from bot.features.shared.suggestions import suggest_characters
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Button, Choice, Tap
from bot.ui.text import plain
from rules.access.actors import find_character
from rules.access.audience import summary_for
from rules.engine.step_dispatch import question_of
from rules.errors import RuleError
from rules.journal.history import FIGHT_END, FIGHT_TAG, character_tag, fight_tag
from rules.journal.undo import UNDO_DEPTH
from rules.model.creatures import Character
from rules.model.journal import JournalEntry
from rules.model.steps import Action
from rules.plurals import counted

_ROWS_ON_A_PAGE = 15
_ENTRIES_READ = 200
_SEARCHED = 10_000
"""The most acts that one page looks through."""


@app_commands.command(description="Look back on what has happened")
@app_commands.describe(
    who="Only this character",
    fight="Only this channel's latest fight",
    again="Show the card of your last act here again, if it got lost",
)
@app_commands.autocomplete(who=suggest_characters)
@reads
async def history(table: Table, who: Text | None = None, fight: bool = False, again: bool = False) -> None:
    if again:
        await _show_last_act_again(table)
        return
    if who and fight:
        raise RuleError("Choose a character, or the fight.", "/history fight:True")
    tag = character_tag(find_character(table.scene, table.caller, who).id) if who else ""
    newest = await table.search(fight_tag(table.channel), table.seq - _SEARCHED, table.seq, 1) if fight else []
    top = newest[0][1].seq if newest else table.seq
    await show_history_page(table, fight_tag(table.channel) if fight else tag, top, top)


async def _show_last_act_again(table: Table) -> None:
    """Show the card of the caller's last act here again, with its buttons and any question that it left open."""
    caller = table.caller
    entries, with_data = await table.within_reach(0)
    entries = [each for each in entries if each.summary or each.secret or each.seq in with_data]
    undone = {seq for entry in entries for seq in entry.reverses}
    callers = (each for each in reversed(entries) if (each.user, each.channel) == (caller.id, table.channel))
    entry = next((each for each in callers if each.seq not in undone and (caller.is_gm or not each.by_gm)), None)
    if entry is None:
        raise RuleError("You have done nothing here of late.", "/history")
    changes = await table.changes_of(entry.seq)
    if card := await card_for_changes(table, changes):
        table.reply(card)
    for action_id in (change.id for change in changes if change.kind == Action.kind):
        if action := await table.fetch(Action, action_id):
            await fetch_records_of(table, action)
            if prompt := question_of(table.scene, action.steps[-1]):
                table.reply(prompt_card(action, prompt, caller.id))
    if not table.replies:
        told = entry.secret or entry.summary
        table.reply(notice(f"Your last act here was saved: {plain(told)}" if told else "Your last act here was saved."))


@on_tap(Tap.HISTORY_FIGHT, writes=False)
async def show_fight(table: Table, seq: int) -> None:
    matches = await table.entries(seq, seq)
    await show_history_page(table, fight_tag(matches[0].channel if matches else table.channel), seq, seq)


async def _undone_among(table: Table, entries: list[JournalEntry]) -> set[int]:
    """Return the numbers of undone acts, looking as far as could affect these entries, which are newest first."""
    if not entries:
        return set()
    later = await table.notable(entries[-1].seq, entries[0].seq + UNDO_DEPTH, 2 * UNDO_DEPTH)
    return {seq for entry in later for seq in entry.reverses}


@on_tap(Tap.HISTORY, writes=False)
async def show_history_page(table: Table, tag: str, top: int, last: int) -> None:
    """Show the acts with that tag, going back from entry `last`. `top` is where the first page began.

    A fight runs back from `top` to the end of the fight before it.
    """
    matches, reader = await table.search(tag, last - _SEARCHED + 1, last, _ENTRIES_READ), table.reader
    undone, of_a_fight = await _undone_among(table, [entry for _, entry in matches]), tag.startswith(FIGHT_TAG)
    rows: list[HistoryRow] = []
    older: int | None = matches[-1][1].seq - 1 if len(matches) == _ENTRIES_READ else max(0, last - _SEARCHED)
    for at, entry in matches:
        if of_a_fight and FIGHT_END in entry.tags and entry.seq != top and entry.seq not in undone:
            older = None
            break
        if text := summary_for(reader, entry):
            if len(rows) == _ROWS_ON_A_PAGE:
                older = entry.seq
                break
            rows.append(HistoryRow(at, text, text != entry.summary, entry.seq in undone))
    steps = (("Newest", top if last < top else None), ("Older ▶", older))
    buttons = [Button(label, Tap.HISTORY, (tag, top, to)) for label, to in steps if to]
    names = {character_tag(each.id): each.name for each in table.scene[Character].read_all()}
    title = "A fight" if of_a_fight else names.get(tag, "History")
    table.update(history_card(title, rows, buttons, await _fight_choices(table) if last == top else []))


async def _fight_choices(table: Table) -> list[Choice]:
    """Return the latest finished fights that the caller may know of."""
    ends = await table.notable(0, table.seq, 25, FIGHT_END)
    undone, reader = await _undone_among(table, ends), table.reader
    return [
        Choice(f"Against {moment.text}", entry.seq, f"Game session {entry.session} · {counted(moment.after, 'round')}")
        for entry in ends
        for moment in [each for each in entry.moments if each.kind == "fight"][:1]
        if entry.seq not in undone and summary_for(reader, entry)
    ]
