"""Fetches archived rolls, attacks and calls for tests, and draws their cards as they stand now."""

from bot.features.challenges.generate_cards import generated_card
from bot.features.fights.attack_cards import attack_card
from bot.features.rolling.ask_cards import ask_card
from bot.features.rolling.roll_cards import roll_card
from bot.gate.table import Table
from bot.ui.parts import Card
from rules.access.audience import sees_roll
from rules.checks.called_tests import conclude_opposed, drop_deleted_characters
from rules.errors import RuleError
from rules.model.attack import Attack
from rules.model.challenge import Generated
from rules.model.checks import Ask
from rules.model.journal import Change
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import Action


async def fetch_records_of(table: Table, action: Action | None) -> list[Attack]:
    """Fetch the rolls and attacks that an action's steps refer to, and return the attacks."""
    if action is None:
        return []
    if action.rolls():
        await table.fetch(Roll, *action.rolls())
    return [
        await fetch_attack(table, attack_id) for attack_id in action.attacks() if await table.fetch(Attack, attack_id)
    ]


async def fetch_attack(table: Table, attack_id: int) -> Attack:
    """Fetch an attack with its rolls, and refuse if it was undone."""
    attack = await table.fetch(Attack, attack_id)
    if attack is None:
        raise RuleError("That attack was undone.")
    if attack.rolls:
        await table.fetch(Roll, *attack.rolls)
    return attack


async def fetch_ask(table: Table, ask_id: int) -> Ask:
    """Fetch a GM's call for a test with its rolls, and refuse if it was undone or nobody is left in it."""
    if ask := await table.fetch(Ask, ask_id):
        drop_deleted_characters(table.scene, ask)
    ask = table.scene[Ask].get(ask_id)
    if ask is None:
        raise RuleError("That test was undone, or its adventurers have been deleted.")
    if ask.rolls:
        await table.fetch(Roll, *ask.rolls.values())
    return ask


async def card_of(table: Table, roll: Roll) -> Card:
    """Return the card that a roll is shown on: its own, an attack's, or that of the GM's call."""
    if roll.attack:
        return attack_card(table.scene, await fetch_attack(table, roll.attack))
    return current_ask_card(table.scene, await fetch_ask(table, roll.ask)) if roll.ask else roll_card(table.scene, roll)


def current_ask_card(scene: Scene, ask: Ask) -> Card:
    """Conclude a called opposed test whose rolls are all in, and return the call's card."""
    conclude_opposed(scene, ask)
    return ask_card(scene, ask)


async def card_for_changes(table: Table, changes: list[Change]) -> Card | None:
    """Return the present card of what an act made or amended, or None if the caller may see none."""
    scene = table.scene
    for kind, record_id, _, _ in changes:
        if kind == Roll.kind and (roll := await table.fetch(Roll, record_id)):
            if roll.attack or roll.ask or sees_roll(scene, table.caller, roll):
                return await card_of(table, roll)
        elif kind == Attack.kind and (attack := await table.fetch(Attack, record_id)) and attack.swung:
            return attack_card(scene, await fetch_attack(table, record_id))
        elif kind == Ask.kind and await table.fetch(Ask, record_id):
            return ask_card(scene, await fetch_ask(table, record_id))
        elif kind == Generated.kind and table.caller.is_gm and (result := await table.fetch(Generated, record_id)):
            return generated_card(scene, result)
    return None
