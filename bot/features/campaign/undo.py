"""/undo."""

from collections import defaultdict

from discord import app_commands

from bot.features.campaign.undo_cards import rewind_card, summary_or_placeholder, undo_picker_card, undone_card
from bot.features.shared.archived_records import card_for_changes, fetch_records_of
from bot.features.shared.replies import show_progress
from bot.gate.routing import acts, on_tap
from bot.gate.table import Table
from bot.ui.parts import MENU_LIMIT, Tap
from rules.access.audience import keep_as_secret_as, reads_secret
from rules.campaign.inbox import withdraw_offers
from rules.engine.runner import reopen_question
from rules.errors import RuleError
from rules.journal.undo import UNDO_DEPTH, Rewind, may_undo, undoable_acts
from rules.model.journal import Change, JournalEntry
from rules.model.scene import KINDS
from rules.model.steps import Action


@app_commands.command(description="Take back your last act")
@app_commands.describe(pick="Choose from a list of recent acts")
@acts
async def undo(table: Table, pick: bool = False) -> None:
    caller = table.caller
    # What is wanted is nearly always among the last few acts.
    for depth in (2 * MENU_LIMIT, UNDO_DEPTH):
        recent, with_data = await table.within_reach(table.seq - depth)
        entries = undoable_acts(recent, with_data)
        allowed = [entry for entry in entries if may_undo(caller, entry)]
        latest = next((entry for entry in reversed(entries) if caller.is_gm or entry.user == caller.id), None)
        at_once = allowed and latest is allowed[-1] and latest.user == caller.id and not pick
        if at_once or len(allowed) >= MENU_LIMIT or table.seq <= depth:
            break
    if latest is None:
        raise RuleError("You have nothing to undo here.")
    if allowed and (pick or latest.user != caller.id):
        table.reply(undo_picker_card("What should be undone?", table.reader, allowed))
    elif allowed and latest is not allowed[-1]:
        table.reply(
            undo_picker_card(
                "Only a GM can undo your last act, as with all dice. You can undo one of these.", table.reader, allowed
            )
        )
    else:
        await _undo(table, await _plan_rewind(table, latest.seq))


@on_tap(Tap.UNDO)
@on_tap(Tap.REWIND)
async def undo_chosen(table: Table, seq: int) -> None:
    await _undo(table, await _plan_rewind(table, seq))


async def _plan_rewind(table: Table, seq: int) -> Rewind:
    """Work out which later acts must be undone along with that one."""
    plan = Rewind(table.caller, *await table.within_reach(seq), seq)
    for entry in plan.to_consider:
        await table.compute(plan.consider, entry, await table.changes_of(entry.seq))
    return plan


async def _reverse(table: Table, plan: Rewind) -> dict[int, list[Change]]:
    """Reverse the plan's acts. Return which records they had changed, without their texts, by the acts' channels."""
    touched: dict[int, list[Change]] = defaultdict(list)
    for entry in reversed(plan.chain):
        changes = await table.changes_of(entry.seq)
        for kind, model in KINDS.items():
            if model.archived and (ids := {change.id for change in changes if change.kind == kind}):
                await table.fetch(model, *ids)
        await table.compute(plan.reverse, table.scene, changes)
        touched[entry.channel][:0] = [Change(change.kind, change.id, None, None) for change in changes]
    return touched


async def _undo(table: Table, plan: Rewind) -> None:
    """Undo the planned acts, asking first if there are several.

    Each channel is told of its own acts, and the caller alone of the rest.
    """
    chain, reader = plan.chain, table.reader
    if len(chain) > 1 and not table.confirms(rewind_card(reader, chain)):
        return
    touched = await _reverse(table, plan)
    withdraw_offers(table.scene, {entry.seq for entry in chain})
    public, whole = _public_summaries(table.channel, chain), [summary_or_placeholder(reader, entry) for entry in chain]
    for entry in chain:
        if reads_secret(reader, entry):
            keep_as_secret_as(table.scene, entry.audience)
    table.record(
        f"Undid: {'; '.join(public)}" if public else None,
        f"Undid: {'; '.join(whole)}" if public != whole else None,
        [entry.seq for entry in chain],
    )
    if public != whole or table.tapped:
        table.update(undone_card(table.caller.id, whole, private=True))
    for channel, changes in touched.items():
        with table.speaking_in(channel):
            if said := _public_summaries(channel, chain):
                table.reply(undone_card(table.caller.id, said, private=False))
            await _show_reopened(table, changes)


def _public_summaries(channel: int, entries: list[JournalEntry]) -> list[str]:
    return [entry.summary for entry in entries if entry.summary and entry.channel == channel]


async def _show_reopened(table: Table, changes: list[Change]) -> None:
    """Show again the rolls and questions that the undone changes had settled."""
    # A roll's old card shows what was undone, and has lost the buttons to do it again.
    if card := await card_for_changes(table, changes):
        table.reply(card)
    for action_id in {change.id for change in changes if change.kind == Action.kind}:
        if action := table.scene[Action].get(action_id):
            await fetch_records_of(table, action)
            if progress := reopen_question(table.scene, action):
                show_progress(table, progress)
