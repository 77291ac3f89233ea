"""Shows rolls, prompts and what steps bring about, for every command that has them."""

from bot.features.campaign.session_cards import time_card
from bot.features.challenges.generate_cards import generated_card
from bot.features.fights.attack_cards import attack_card, attack_summary
from bot.features.fights.tracker_cards import tracker_card
from bot.features.rolling.ask_cards import ask_card
from bot.features.rolling.roll_cards import roll_card, roll_summary, secret_stub_card
from bot.features.shared.event_cards import progress_card
from bot.features.shared.prompt_cards import (
    answered_card,
    award_summary,
    awarded_card,
    judged_card,
    prompt_card,
    recovered_card,
)
from bot.gate.routing import on_tap
from bot.gate.table import Table
from bot.ui.parts import Button, Card, Tap
from rules.access.audience import sees_roll
from rules.checks.called_tests import conclude_opposed, drop_deleted_characters
from rules.combat.view import view
from rules.engine.award_steps import Awarded
from rules.engine.cast_steps import Announced
from rules.engine.death_steps import Judged
from rules.engine.downtime_steps import TimePassed
from rules.engine.healing_steps import Recovered
from rules.engine.runner import Progress, aftermath, respond
from rules.errors import RuleError
from rules.model.attack import Attack
from rules.model.challenge import Generated
from rules.model.checks import Ask
from rules.model.deed_state import News
from rules.model.fight import Fight
from rules.model.journal import Change
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import CANCEL, Action, DeedStep, SpreadStep
from rules.plurals import counted


def show_roll(table: Table, roll: Roll) -> None:
    table.reply(roll_card(table.scene, roll))
    if not roll.secret:
        table.record(roll_summary(roll))
    elif table.caller.is_gm:
        table.record(None, roll_summary(roll))
    else:
        table.record(f"{roll.name} rolled in secret", roll_summary(roll))
        table.post(secret_stub_card(roll))


def show_progress(table: Table, progress: Progress, *, replacing: bool = False) -> None:
    """With `replacing`, news takes the place of the card that was tapped."""
    scene, events = table.scene, progress.events
    for event in events:
        _show_event(table, event)
    announced = next((event for event in events if isinstance(event, Announced)), None)
    news = [event for event in events if isinstance(event, News)]
    attacks = {event.id: event for event in events if isinstance(event, Attack) and event.strikes}
    if announced or news:
        summary = f"{announced.actor.mention} {announced.news}" if announced else news[0].text.removesuffix(".")
        if announced or replacing:
            table.record(summary)
        buttons = [] if progress.waiting or attacks or not (announced or replacing) else _end_turn(table, announced)
        (table.update if replacing and not table.updated else table.reply)(
            progress_card(scene, announced, news, buttons)
        )
    for attack in attacks.values():
        table.record(attack_summary(table.scene, attack))
        (table.reply if table.updated or table.replies else table.update)(attack_card(scene, attack))
    for action, prompt in progress.waiting:
        table.reply(prompt_card(action, prompt, table.caller.id))


def _show_event(table: Table, event: object) -> None:
    scene = table.scene
    match event:
        case Roll():
            show_roll(table, event)
        case Recovered():
            table.record(f"{event.wound.creature.mention} healed {event.wound.applied} from treatment")
            table.reply(recovered_card(scene, event))
        case Judged():
            table.record(f"{event.character.mention} {'died' if event.character.dead else 'was spared'}")
            table.update(judged_card(event.character))
            if event.moved_on and event.moved_on.id == table.channel and scene.combatants(event.moved_on):
                table.reply(tracker_card(view(scene, event.moved_on)))
        case TimePassed():
            table.record(f"{counted(event.days, 'day')} passed" if event.days else "Order and Chaos faded")
            table.reply(time_card(scene.campaign, event))
        case Awarded():
            table.record(award_summary(scene, event))
            table.reply(awarded_card(scene, event))


def _end_turn(table: Table, announced: Announced | None) -> list[Button]:
    """It names whose turn it ends, since a spell can be cast or answered out of turn."""
    fight = table.scene[Fight].get_or_create(table.channel)
    acting = table.scene.read_or_none(fight.acting)
    if acting is None or (announced and announced.actor.id != acting.id):
        return []
    return [Button("End turn" if announced else f"End {acting.name}'s turn", Tap.END_TURN, (fight.turn_id,), "success")]


def show_aftermath(table: Table) -> None:
    """The gate calls this after any act that could have set something off."""
    scene, fight = table.scene, table.scene[Fight].get_or_create(table.channel)
    turn_id = fight.turn_id
    progress = aftermath(scene)
    if not (progress.events or progress.waiting):
        return
    said, tracker = [card for card in table.replies if not card.caption], any(card.caption for card in table.replies)
    # A public follow-up would show the options of a command that was answered in private.
    secret = bool(said) and all(card.private for card in said) and not table.tapped
    table.replies = []
    show_progress(table, progress)
    if (tracker or fight.turn_id != turn_id) and scene.combatants(fight):
        table.reply(tracker_card(view(scene, fight)))
    if secret:
        table.posts += [card for card in table.replies if not card.caption]
        table.replies = []
    table.replies = said + table.replies


def show_in_place(table: Table, progress: Progress, *, cancelled: bool = False) -> None:
    """What follows from a question, in place of its card."""
    show_progress(table, progress, replacing=True)
    if table.updated:
        return
    question = table.replies[0] if progress.waiting and not progress.events else None
    # An edit notifies nobody, so a question for someone else is a new message.
    if question and not question.ping and question.private == table.tapped_in_private:
        table.update(table.replies.pop(0))
    else:
        table.update(answered_card(cancelled=cancelled, private=table.tapped_in_private))


def close_question(table: Table) -> None:
    """Take the buttons off the private card that was tapped."""
    table.update(answered_card(cancelled=False, private=True))


@on_tap(Tap.PROMPT)
async def answer_prompt(table: Table, key: int, step_id: int, *answers: str) -> None:
    action = await table.fetch(Action, key)
    for step in action.steps if action else ():
        if isinstance(step, DeedStep | SpreadStep):
            table.record(f"An answer about {step.work.name}")
    for attack in await fetch_records_of(table, action):
        table.record(f"A reaction as {attack_summary(table.scene, attack)}")
    answer = ",".join(answers)
    show_in_place(table, respond(table.scene, table.caller, action, step_id, answer), cancelled=answer == CANCEL)


async def fetch_records_of(table: Table, action: Action | None) -> list[Attack]:
    """Bring in the rolls and attacks that its steps refer to. Return the attacks."""
    if action is None:
        return []
    if action.rolls():
        await table.fetch(Roll, *action.rolls())
    return [await fetch_attack(table, key) for key in action.attacks() if await table.fetch(Attack, key)]


async def fetch_attack(table: Table, key: int) -> Attack:
    attack = await table.fetch(Attack, key)
    if attack is None:
        raise RuleError("That attack was undone.")
    if attack.rolls:
        await table.fetch(Roll, *attack.rolls)
    return attack


async def fetch_ask(table: Table, key: int) -> Ask:
    if ask := await table.fetch(Ask, key):
        drop_deleted_characters(table.scene, ask)
    ask = table.scene[Ask].get(key)
    if ask is None:
        raise RuleError("That test was undone, or its adventurers have been deleted.")
    if ask.rolls:
        await table.fetch(Roll, *ask.rolls.values())
    return ask


async def card_of(table: Table, roll: Roll) -> Card:
    """The card that a roll stands on: its own, an attack's, or that of the GM's call."""
    if roll.attack:
        return attack_card(table.scene, await fetch_attack(table, roll.attack))
    return current_ask_card(table.scene, await fetch_ask(table, roll.ask)) if roll.ask else roll_card(table.scene, roll)


def current_ask_card(scene: Scene, ask: Ask) -> Card:
    conclude_opposed(scene, ask)
    return ask_card(scene, ask)


async def card_for_changes(table: Table, changes: list[Change]) -> Card | None:
    """The card of what an act made or amended, as it stands now."""
    scene = table.scene
    for kind, key, _, _ in changes:
        if kind == Roll.kind and (roll := await table.fetch(Roll, key)):
            if roll.attack or roll.ask or sees_roll(scene, table.caller, roll):
                return await card_of(table, roll)
        elif kind == Attack.kind and (attack := await table.fetch(Attack, key)) and attack.swung:
            return attack_card(scene, await fetch_attack(table, key))
        elif kind == Ask.kind and await table.fetch(Ask, key):
            return ask_card(scene, await fetch_ask(table, key))
        elif kind == Generated.kind and table.caller.is_gm and (result := await table.fetch(Generated, key)):
            return generated_card(scene, result)
    return None
