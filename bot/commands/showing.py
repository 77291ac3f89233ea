"""Shows rolls, prompts and what steps bring about, for every command that has them."""

from bot.cards.ask import ask_card
from bot.cards.parts import Card, Tap
from bot.cards.roll import roll_card, roll_summary, secret_stub_card
from bot.cards.steps import answered_card, award_summary, awarded_card, prompt_card, recovered_card
from bot.gate.entrances import on_tap
from bot.gate.table import Table
from rules.errors import RuleError
from rules.model.checks import Ask
from rules.model.roll import Roll
from rules.model.steps import Action
from rules.play.awards import Awarded
from rules.play.recovery import Recovered
from rules.play.steps import Progress, respond


def show_roll(table: Table, roll: Roll) -> None:
    table.reply(roll_card(table.scene, roll))
    if not roll.secret:
        table.record(roll_summary(roll))
    elif table.caller.is_gm:
        table.record(None, roll_summary(roll))
    else:
        table.record(f"{roll.name} rolled in secret", roll_summary(roll))
        table.post(secret_stub_card(roll))


def show_progress(table: Table, progress: Progress) -> None:
    scene = table.scene
    for event in progress.events:
        match event:
            case Roll():
                show_roll(table, event)
            case Recovered():
                table.record(f"{event.wound.creature.name} healed {event.wound.applied} from treatment")
                table.reply(recovered_card(scene, event))
            case Awarded():
                table.record(award_summary(scene, event))
                table.reply(awarded_card(scene, event))
    if progress.prompt:
        table.reply(prompt_card(progress.action, progress.prompt, table.caller.id))


@on_tap(Tap.PROMPT)
async def answer_prompt(table: Table, key: int, step_id: int, answer: str) -> None:
    progress = respond(table.scene, table.caller, await table.fetch(Action, key), step_id, answer)
    show_progress(table, progress)
    if progress.prompt and not progress.events and table.replies[0].private == table.tapped_in_private:
        table.update(table.replies.pop())
    else:
        table.update(answered_card(cancelled=not table.replies, private=table.tapped_in_private))


async def fetch_ask(table: Table, key: int) -> Ask:
    ask = await table.fetch(Ask, key)
    if ask is None:
        raise RuleError("That test was undone.")
    if ask.rolls:
        await table.fetch(Roll, *ask.rolls.values())
    return ask


async def card_of(table: Table, roll: Roll) -> Card:
    """The card that a roll stands on: its own, or that of the GM's call."""
    return ask_card(table.scene, await fetch_ask(table, roll.ask)) if roll.ask else roll_card(table.scene, roll)
