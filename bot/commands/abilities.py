"""/cast and /use: they spend the action and show the entry, which the table then applies."""

from discord import app_commands

from bot.cards.parts import Choice, Tap, menus
from bot.cards.steps import answered_card
from bot.cards.turn import action_card, choice_card
from bot.commands.attack import actions_used, whoever_is_up
from bot.commands.suggestions import WHO, fighters, own_characters, subject
from bot.gate.entrances import acts, on_tap, suggests
from bot.gate.table import Table
from rules.combat.actions import spend_action
from rules.errors import RuleError
from rules.model.catalogue import Entry
from rules.model.creatures import Character
from rules.names import pick
from rules.play.who import nearby, own_character

_VERBS = {"spells": "casts", "talents": "uses"}


def _known(table: Table, character: Character, kind: str) -> list[Entry]:
    return [getattr(table.scene.catalogue, kind)[key] for key in getattr(character, kind)]


def _announce(table: Table, character: Character, kind: str, name: str, target: str | None = None) -> None:
    scene = table.scene
    entry = pick(name, _known(table, character, kind), f"such thing among {character.name}'s {kind}", "/sheet")
    if kind == "talents" and not entry.by_hand:
        raise RuleError(f"{entry.name} needs no action: it applies by itself.", "/sheet")
    aimed = "" if target is None else f" on {pick(target, nearby(scene, table.channel), 'target', '/fight show').name}"
    spend_action(scene, character.id)
    news = f"{_VERBS[kind]} {entry.name}{aimed}"
    table.record(f"{character.name} {news}")
    table.reply(
        action_card(scene, [character], news, entry, ["✋ Apply it by hand, with /roll, /damage, /heal and /effect."])
    )


@app_commands.command(description="Cast a spell: spends the action and shows what it does")
@app_commands.describe(name="A spell that you know", target="On whom", who=WHO)
@app_commands.autocomplete(
    name=suggests(lambda t: (each.name for each in _known(t, subject(t), "spells"))),
    target=fighters,
    who=own_characters,
)
@acts
async def cast(table: Table, name: str, target: str | None = None, who: str | None = None) -> None:
    _announce(table, own_character(table.scene, table.caller, who), "spells", name, target)


@app_commands.command(description="Use a talent: spends the action and shows what it does")
@app_commands.describe(name="A talent that you have", target="On whom", who=WHO)
@app_commands.autocomplete(
    name=suggests(lambda t: (each.name for each in _known(t, subject(t), "talents"))),
    target=fighters,
    who=own_characters,
)
@acts
async def use(table: Table, name: str, target: str | None = None, who: str | None = None) -> None:
    _announce(table, own_character(table.scene, table.caller, who), "talents", name, target)


@on_tap(Tap.ABILITIES, writes=False)
async def offer(table: Table, turn_id: int, kind: str) -> None:
    up = whoever_is_up(table, turn_id)
    entries = [
        each for each in _known(table, table.scene.character(up[0].id), kind) if kind == "spells" or each.by_hand
    ]
    choices = [Choice(entry.name, entry.name, entry.summary) for entry in entries]
    blocks = menus("Choose one", Tap.ABILITY, (turn_id, actions_used(table, up), kind), choices)
    table.update(choice_card(f"{up[0].name}: {kind}", blocks, "✋ The table applies these by hand."))


@on_tap(Tap.ABILITY)
async def choose(table: Table, turn_id: int, used: int, kind: str, name: str) -> None:
    _announce(table, table.scene.character(whoever_is_up(table, turn_id, used)[0].id), kind, name)
    table.update(answered_card(cancelled=False, private=True))
