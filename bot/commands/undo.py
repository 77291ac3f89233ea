"""/undo."""

from discord import app_commands

from bot.cards.parts import MENU_LIMIT, Tap
from bot.cards.undo import rewind_card, undo_picker_card, undone_card
from bot.commands.showing import card_again, fetch_all_of, show_progress
from bot.gate.entrances import acts, on_tap
from bot.gate.table import Table
from rules.campaign.inbox import withdraw
from rules.errors import RuleError
from rules.model.journal import Entry
from rules.model.scene import KINDS
from rules.model.steps import Action
from rules.play.steps import reopened
from rules.play.undo import UNDO_DEPTH, may_undo, plan, reverse, standing


@app_commands.command(description="Take back your last act")
@app_commands.describe(pick="Choose from a list of recent acts")
@acts
async def undo(table: Table, pick: bool = False) -> None:
    caller = table.caller
    # What is wanted is nearly always among the last few acts.
    for depth in (2 * MENU_LIMIT, UNDO_DEPTH):
        entries = standing(await table.recent_entries(table.seq - depth))
        allowed = [entry for entry in entries if may_undo(caller, entry)]
        latest = next((entry for entry in reversed(entries) if caller.is_gm or entry.user == caller.id), None)
        at_once = allowed and latest is allowed[-1] and latest.user == caller.id and not pick
        if at_once or len(allowed) >= MENU_LIMIT or table.seq <= depth:
            break
    if latest is None:
        raise RuleError("You have nothing to undo here.")
    if allowed and (pick or latest.user != caller.id):
        table.reply(undo_picker_card("What should be undone?", allowed))
    elif allowed and latest is not allowed[-1]:
        table.reply(
            undo_picker_card("Only a GM can undo your last act, as with all dice. You can undo one of these.", allowed)
        )
    else:
        await _undo(table, plan(caller, entries, latest.seq))


@on_tap(Tap.UNDO)
async def undo_chosen(table: Table, seq: int) -> None:
    await _undo(table, plan(table.caller, standing(await table.recent_entries(seq)), seq))


@on_tap(Tap.REWIND)
async def rewind(table: Table, seq: int, last: int, length: int) -> None:
    chain = plan(table.caller, standing(await table.recent_entries(seq)), seq)
    await _undo(table, chain, confirmed=(chain[-1].seq, len(chain)) == (last, length))


async def _undo(table: Table, chain: list[Entry], *, confirmed: bool = False) -> None:
    if len(chain) > 1 and not confirmed:
        table.update(rewind_card(chain))
        return
    for kind, model in KINDS.items():
        if model.archived and (
            ids := {change.id for entry in chain for change in entry.changes if change.kind == kind}
        ):
            await table.fetch(model, *ids)
    reverse(table.scene, chain)
    withdraw(table.scene, {entry.seq for entry in chain})
    public = [entry.summary for entry in chain if entry.summary]
    whole = [entry.secret or entry.summary or "" for entry in chain]
    secret = public != whole
    table.record(
        f"Undid: {'; '.join(public)}" if public else None,
        f"Undid: {'; '.join(whole)}" if secret else None,
        [entry.seq for entry in chain],
    )
    if secret or table.interaction.message:
        table.update(undone_card(table.caller.id, whole, private=True))
    if public:
        table.reply(undone_card(table.caller.id, public, private=False))
    changes = [change for entry in chain for change in entry.changes]
    # A roll's old card shows what was undone, and has lost the buttons to do it again.
    if card := await card_again(table, changes):
        table.reply(card)
    for key in {change.id for change in changes if change.kind == Action.kind}:
        if action := table.scene[Action].get(key):
            await fetch_all_of(table, action)
            if progress := reopened(table.scene, action):
                show_progress(table, progress)
