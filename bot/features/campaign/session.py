"""/session, /downtime and /pause."""

from datetime import UTC, datetime

import discord
from discord import app_commands

from bot.features.campaign.session_cards import (
    attendance_card,
    attendance_page,
    pause_card,
    recap_card,
    session_card,
    under_way_card,
)
from bot.features.challenges.inbox_cards import inbox_card
from bot.features.shared.options import Days, Months, Weeks
from bot.features.shared.prompt_cards import answered_card
from bot.features.shared.replies import show_progress
from bot.gate.routing import acts, on_tap, reads
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Tap
from bot.ui.text import bold, plain
from rules.access.audience import Reader
from rules.campaign import sessions
from rules.campaign.calendar import days_in
from rules.campaign.inbox import notice_consequences, open_offers
from rules.engine import runner
from rules.errors import RuleError
from rules.lists import shortened
from rules.model.creatures import Character
from rules.model.roll import Roll
from rules.model.steps import DowntimeStep
from rules.names import list_checksum

_ACTS_READ = 2000
"""The most acts of a game session that are all read. Of any before them, only the notable ones are."""
session = app_commands.Group(name="session", description="Game sessions")


@session.command(description="Begin a game session, in which each Sign can be fulfilled afresh")
@acts
async def start(table: Table) -> None:
    table.require_gm()
    if table.scene.campaign.started:
        table.reply(under_way_card(table.scene.campaign.session))
    else:
        await begin_session(table, table.scene.campaign.session)


@on_tap(Tap.SESSION_START)
async def begin_session(table: Table, number: int) -> None:
    table.require_gm()
    scene = table.scene
    sessions.check_under_way(scene, number)
    recent = await table.search("", scene.campaign.since, table.seq, _ACTS_READ)
    began = sessions.evening_began(((at.timestamp(), entry) for at, entry in recent), datetime.now(UTC).timestamp())
    cut_short = sessions.start_session(scene, table.seq, began)
    table.record(f"Game session {scene.campaign.session} began")
    table.reply(session_card(scene.campaign, cut_short=cut_short, late=scene.campaign.since < table.seq))
    notice_consequences(scene)
    table.afterwords += [inbox_card(scene)] if open_offers(scene) else []


async def _attendees(table: Table) -> list[Character]:
    return sessions.attendance(
        table.scene, await table.entries(max(table.scene.campaign.since, table.seq - _ACTS_READ), table.seq)
    )


async def _recap(table: Table, reader: Reader, number: int, first: int, last: int) -> sessions.Recap:
    """Return the recap of the journal entries from `first` to `last`, with its best and worst rolls fetched."""
    start = max(first, last - _ACTS_READ)
    earlier = await table.notable(first, start - 1, _ACTS_READ) if first < start else []
    summary = sessions.recap(
        table.scene, reader, number, [*reversed(earlier), *await table.entries(start, last), table.entry([])]
    )
    if summary.rolls:
        await table.fetch(Roll, *summary.extremes)
    return summary


@session.command(description="End the game session: attendance, 10 XP each, and a recap")
@acts
async def end(table: Table) -> None:
    table.require_gm()
    campaign, present = table.scene.campaign, await _attendees(table)
    last_ended = await _last_ended(table)
    seconds_since = (datetime.now(UTC) - last_ended).total_seconds() if last_ended else None
    if not sessions.has_begun(table.scene, present, seconds_since):
        raise RuleError(f"Game session {campaign.session - 1} has ended, and the next has not begun.", "/session start")
    table.reply(attendance_card(table.scene, present, unstarted_since=last_ended))


async def _last_ended(table: Table) -> datetime | None:
    """Return when the last game session ended, or None if there was none, or a GM has started the next."""
    campaign = table.scene.campaign
    if campaign.started or not campaign.recap:
        return None
    *_, last = campaign.recap
    return next((at for at, _ in await table.search("", last, last, 1)), None)


@on_tap(Tap.ATTENDANCE_PAGE, writes=False)
async def show_attendance_page(table: Table, number: int, page: int) -> None:
    table.require_gm()
    sessions.check_under_way(table.scene, number)
    table.update(attendance_card(table.scene, await _attendees(table), page))


@on_tap(Tap.ATTENDANCE)
async def correct_attendance(table: Table, number: int, page: int, listed: int, *character_ids: int) -> None:
    shown = attendance_page(table.scene, page)
    if listed != list_checksum(str(each.id) for each in shown):
        raise RuleError("The party has changed since that list was made.", "/session end")
    sessions.correct_attendance(table.scene, shown, set(character_ids))
    await show_attendance_page(table, number, page)


@on_tap(Tap.SESSION_END)
async def end_and_pay(table: Table, number: int, whom: str, *character_ids: int) -> None:
    """End the game session, and pay those who were "seen", "all" of the party, or the characters chosen."""
    table.require_gm()
    scene = table.scene
    sessions.check_under_way(scene, number)
    seen = await _attendees(table)
    if whom == "these":
        present = [*map(scene.character, character_ids)]
    elif table.confirms(attendance_card(scene, seen)):
        present = scene.party() if whom == "all" else seen
    else:
        return
    since = scene.campaign.since
    risen = sessions.end_session(scene, number, present, table.seq)
    table.record(f"Game session {number} ended")
    notice_consequences(scene)
    recap = await _recap(table, table.everyone_here, number, since, table.seq)
    table.update(answered_card(cancelled=False, private=True))
    names = ", ".join(shortened((each.name for each in present), 50))
    paid = f"{sessions.SESSION_XP} XP each: {plain(names)}" if present else None
    rises = (f"{bold(each.name)} reaches **Power {each.power}**" for each in risen)
    table.reply(recap_card(scene, recap, paid, *shortened(rises, 10)))


@session.command(description="Look back on the last game session, or on this one so far")
@app_commands.describe(so_far="This one, and not the last")
@reads
async def recap(table: Table, so_far: bool = False) -> None:
    campaign = table.scene.campaign
    span = (campaign.session, campaign.since, table.seq) if so_far or not campaign.recap else campaign.recap
    table.reply(recap_card(table.scene, await _recap(table, table.reader, *span), private=True))


@app_commands.command(description="Move the game calendar on; you see what it would do first")
@app_commands.describe(days="Days", weeks="Weeks", months="Months")
@acts
async def downtime(table: Table, days: Days = 0, weeks: Weeks = 0, months: Months = 0) -> None:
    table.require_gm()
    scene = table.scene
    step = DowntimeStep(user=table.caller.id, day=scene.campaign.day, days=days_in(scene, days, weeks, months))
    show_progress(table, runner.start(scene, [step]))


@app_commands.command(description="Ask to pause the scene, without anyone learning who asked")
@reads
async def pause(table: Table) -> None:
    may = table.interaction.app_permissions
    in_thread = isinstance(table.interaction.channel, discord.Thread)
    if not (may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)):
        raise RuleError(
            "Nobody was told, since I cannot post here. Use another channel, or write to your GM.", "/pause"
        )
    table.reply(notice("I am asking the table to pause. Your name is not shown or stored."))
    table.post(pause_card())
