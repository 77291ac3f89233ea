"""Shows rolls, prompts and what steps bring about, for every command that has them."""

from bot.cards.ask import ask_card
from bot.cards.attack import attack_card, attack_summary
from bot.cards.parts import Card, Tap
from bot.cards.roll import roll_card, roll_summary, secret_stub_card
from bot.cards.steps import answered_card, award_summary, awarded_card, judged_card, prompt_card, recovered_card
from bot.cards.tracker import tracker_card
from bot.gate.entrances import on_tap
from bot.gate.table import Table
from rules.combat.view import view
from rules.errors import RuleError
from rules.model.attack import Attack
from rules.model.checks import Ask
from rules.model.roll import Roll
from rules.model.steps import CANCEL, Action, OfAnAttack
from rules.play.awards import Awarded
from rules.play.dying import Judged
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
    scene, attack = table.scene, None
    for event in progress.events:
        match event:
            case Roll():
                show_roll(table, event)
            case Recovered():
                table.record(f"{event.wound.creature.name} healed {event.wound.applied} from treatment")
                table.reply(recovered_card(scene, event))
            case Attack():
                attack = event
            case Judged():
                table.record(f"{event.character.name} {'died' if event.character.dead else 'was spared'}")
                table.update(judged_card(event.character))
                if event.moved_on and event.moved_on.id == table.channel and scene.combatants(event.moved_on):
                    table.reply(tracker_card(view(scene, event.moved_on)))
            case Awarded():
                table.record(award_summary(scene, event))
                table.reply(awarded_card(scene, event))
    if attack:
        table.record(attack_summary(attack))
        table.update(attack_card(scene, attack))
    if progress.prompt:
        table.reply(prompt_card(progress.action, progress.prompt, table.caller.id))


@on_tap(Tap.PROMPT)
async def answer_prompt(table: Table, key: int, step_id: int, answer: str) -> None:
    action = await table.fetch(Action, key)
    for attack in await fetch_attacks_of(table, action):
        table.record(f"A reaction as {attack_summary(attack)}")
    progress = respond(table.scene, table.caller, action, step_id, answer)
    show_progress(table, progress)
    if table.updated:
        return
    question = table.replies[0] if progress.prompt and not progress.events else None
    # An edit notifies nobody, so a question for someone else is a new message.
    if question and not question.ping and question.private == table.tapped_in_private:
        table.update(table.replies.pop())
    else:
        table.update(answered_card(cancelled=answer == CANCEL, private=table.tapped_in_private))


async def fetch_attacks_of(table: Table, action: Action | None) -> list[Attack]:
    keys = {step.attack for step in (action.steps if action else ()) if isinstance(step, OfAnAttack) and step.attack}
    return [await fetch_attack(table, key) for key in keys]


async def fetch_attack(table: Table, key: int) -> Attack:
    attack = await table.fetch(Attack, key)
    if attack is None:
        raise RuleError("That attack was undone.")
    if attack.rolls:
        await table.fetch(Roll, *attack.rolls)
    return attack


async def fetch_ask(table: Table, key: int) -> Ask:
    ask = await table.fetch(Ask, key)
    if ask is None:
        raise RuleError("That test was undone.")
    if ask.rolls:
        await table.fetch(Roll, *ask.rolls.values())
    return ask


async def card_of(table: Table, roll: Roll) -> Card:
    """The card that a roll stands on: its own, an attack's, or that of the GM's call."""
    if roll.attack:
        return attack_card(table.scene, await fetch_attack(table, roll.attack))
    return ask_card(table.scene, await fetch_ask(table, roll.ask)) if roll.ask else roll_card(table.scene, roll)
