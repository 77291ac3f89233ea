"""Shows rolls, prompts and what steps bring about, for every command that has them."""

from typing import assert_never

from bot.features.campaign.session_cards import time_card
from bot.features.fights.attack_cards import attack_card, attack_summary
from bot.features.fights.tracker_cards import tracker_card
from bot.features.rolling.roll_cards import roll_card, roll_summary, secret_stub_card
from bot.features.shared.archived_records import fetch_records_of
from bot.features.shared.event_cards import progress_card
from bot.features.shared.prompt_cards import (
    answered_card,
    awarded_card,
    death_card,
    prompt_card,
    recovered_card,
)
from bot.features.shared.summaries import progress_summary, report_summary
from bot.gate.routing import on_tap
from bot.gate.table import Table
from bot.ui.parts import Button, Tap
from rules.combat.view import view
from rules.engine.results import Announced, Awarded, DeathDecided, Recovered, Report, TimePassed
from rules.engine.runner import Progress, aftermath, declines, question_for, respond
from rules.model.attack import Attack
from rules.model.events import BaseEvent
from rules.model.fight import Fight
from rules.model.personal import NOBODY
from rules.model.roll import Roll
from rules.model.steps import CANCEL, Action, DeedStep, SpreadStep


def show_roll(table: Table, roll: Roll) -> None:
    """Show and record a roll. The table learns only that a player's secret roll was made, and nothing of a GM's."""
    table.reply(roll_card(table.scene, roll))
    if not roll.secret:
        table.record(roll_summary(roll))
    elif table.caller.is_gm:
        table.record(None, roll_summary(roll))
    else:
        table.record(f"{roll.name} rolled in secret", roll_summary(roll))
        table.post(secret_stub_card(roll))


def show_progress(table: Table, progress: Progress, *, replacing: bool = False) -> None:
    """Show and record what some steps brought about, and then put the questions that they wait on.

    With `replacing`, the card of events takes the place of the card that was tapped.
    """
    scene, reports = table.scene, progress.reports
    for report in reports:
        _show_own_card(table, report)
    announced = next((report for report in reports if isinstance(report, Announced)), None)
    events = [report for report in reports if isinstance(report, BaseEvent)]
    attacks = {report.id: report for report in reports if isinstance(report, Attack) and report.strikes}
    if announced or events:
        buttons = []
        if announced or replacing:
            table.record(progress_summary(scene, announced, events))
            if not (progress.waiting or attacks):
                buttons = _end_turn_buttons(table, announced)
        show = table.update if replacing and not table.updated else table.reply
        show(progress_card(scene, announced, events, buttons))
    for attack in attacks.values():
        table.record(report_summary(scene, attack))
        show = table.reply if table.updated or table.replies else table.update
        show(attack_card(scene, attack))
    for action, prompt in progress.waiting:
        table.reply(prompt_card(action, prompt, table.caller.id))


def _show_own_card(table: Table, report: Report) -> None:
    """Show and record a report, unless it shares a card with others."""
    scene = table.scene
    match report:
        case BaseEvent() | Announced() | Attack():
            pass
        case Roll():
            show_roll(table, report)
        case Recovered():
            table.record(report_summary(scene, report))
            table.reply(recovered_card(scene, report))
        case DeathDecided():
            table.record(report_summary(scene, report))
            table.update(death_card(report.character))
            if report.moved_on and report.moved_on.id == table.channel and scene.combatants(report.moved_on):
                table.reply(tracker_card(view(scene, report.moved_on)))
        case TimePassed():
            table.record(report_summary(scene, report))
            table.reply(time_card(scene.campaign, report))
        case Awarded():
            table.record(report_summary(scene, report))
            table.reply(awarded_card(scene, report))
        case _:
            assert_never(report)


def _end_turn_buttons(table: Table, announced: Announced | None) -> list[Button]:
    """Return any button to end the turn. After an answer it says whose turn, since anyone may have been asked."""
    fight = table.scene[Fight].get_or_create(table.channel)
    acting = table.scene.read_or_none(fight.acting)
    if acting is None or (announced and announced.actor.id != acting.id):
        return []
    return [Button("End turn" if announced else f"End {acting.name}'s turn", Tap.END_TURN, (fight.turn_id,), "success")]


def show_aftermath(table: Table) -> None:
    """Finish an act, and show what it set off or made expire. The gate calls this after any act that could have."""
    scene, fight = table.scene, table.scene[Fight].get_or_create(table.channel)
    turn_id = fight.turn_id
    progress = aftermath(scene)
    if not (progress.reports or progress.waiting):
        return
    said = [card for card in table.replies if not card.caption]
    had_tracker = any(card.caption for card in table.replies)
    # A public follow-up would show the options of a command that was answered in private.
    secret = bool(said) and all(card.private for card in said) and not table.tapped
    table.replies = []
    show_progress(table, progress)
    if (had_tracker or fight.turn_id != turn_id) and scene.combatants(fight):
        table.reply(tracker_card(view(scene, fight)))
    if secret:
        table.posts += [card for card in table.replies if not card.caption]
        table.replies = []
    table.replies = said + table.replies


def show_in_place(table: Table, progress: Progress, *, cancelled: bool = False) -> None:
    """Show what follows from the answer to a question, in place of the question's card."""
    show_progress(table, progress, replacing=True)
    if table.updated:
        return
    question = table.replies[0] if progress.waiting and not progress.reports else None
    # An edit notifies nobody, so a question for someone else is a new message.
    if question and not question.ping and question.private == table.tapped_in_private:
        table.update(table.replies.pop(0))
    else:
        table.update(answered_card(cancelled=cancelled, private=table.tapped_in_private))


def close_question(table: Table) -> None:
    """Take the buttons off the private card that was tapped."""
    table.update(answered_card(cancelled=False, private=True))


@on_tap(Tap.PROMPT)
async def answer_prompt(table: Table, action_id: int, step_id: int, *answers: str) -> None:
    """Give a tapped button or a menu's choices to the action that waits for them."""
    action = await table.fetch(Action, action_id)
    for step in action.steps if action else ():
        if isinstance(step, DeedStep | SpreadStep):
            table.record(f"An answer about {step.work.name}")
    for attack in await fetch_records_of(table, action):
        table.record(f"A reaction as {attack_summary(table.scene, attack)}")
    answer = ",".join(answers)
    action, prompt = question_for(table.scene, table.caller, action, step_id)
    # A question that was put in public is put again in public, whoever has answered it.
    asker = table.caller.id if table.tapped_in_private else NOBODY
    if prompt and not declines(answer) and not table.confirms(prompt_card(action, prompt, asker)):
        return
    show_in_place(table, respond(table.scene, table.caller, action, step_id, answer), cancelled=answer == CANCEL)
