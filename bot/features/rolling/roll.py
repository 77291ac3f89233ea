"""/roll, and the buttons on a roll's card."""

from discord import app_commands

from bot.features.rolling.roll_cards import roll_card, roll_summary, totals_card
from bot.features.shared.options import Rank, TargetNumber, Text
from bot.features.shared.replies import card_of, fetch_ask, show_progress, show_roll
from bot.features.shared.suggestions import WHO, suggest_own_creatures, suggest_own_rolls
from bot.gate.routing import acts, on_tap
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.access.actors import find_controlled_creature
from rules.access.audience import sees_roll
from rules.access.permissions import knows_numbers
from rules.campaign.macros import read_roll
from rules.checks import amending
from rules.checks.rolling import declare_test, roll_typed
from rules.combat.creature_checks import roll_for_monster
from rules.engine.check_steps import claim
from rules.engine.runner import start
from rules.errors import RuleError, offered_choice
from rules.model.creatures import Character, Enemy, Summon
from rules.model.roll import Roll


@app_commands.command(description="Roll a pool, a skill or plain dice")
@app_commands.describe(
    what="7k3, 7k3+5 tn20, stealth, 2d6+1",
    tn="The Target Number to meet",
    order="Invoke Order: one kept die is a 5",
    secret="Only you and the GM see it",
    who=WHO,
    spend="Reputation ranks to spend on a Resources or Reputation test, for +2k2 each",
)
@app_commands.autocomplete(what=suggest_own_rolls, who=suggest_own_creatures)
@acts
async def roll(
    table: Table,
    what: Text,
    tn: TargetNumber | None = None,
    order: bool = False,
    secret: bool = False,
    who: Text | None = None,
    spend: Rank = 0,
) -> None:
    scene, caller = table.scene, table.caller
    request = read_roll(scene, caller.id, what)
    request.order |= order
    request.secret |= secret
    if tn is not None:
        request.set_tn(tn)
    creature = scene.active(caller.id) if who is None else find_controlled_creature(scene, caller, table.channel, who)
    if spend and not (request.names and isinstance(creature, Character)):
        raise RuleError("Reputation is spent on a test from a sheet.", "/roll resources spend:1")
    if isinstance(creature, Enemy):
        made = roll_for_monster(scene, creature, request)
        table.record(
            None if request.secret else f"{made.name} made a test", roll_summary(made) if caller.is_gm else None
        )
        table.reply(roll_card(scene, made) if knows_numbers(scene, caller, creature) else totals_card(made))
        if made.secret and not request.secret and knows_numbers(scene, caller, creature):
            table.post(totals_card(made))
    elif isinstance(creature, Summon):
        made = roll_for_monster(scene, creature, request)
        made.secret = request.secret
        show_roll(table, made)
    elif request.names:
        declaration = declare_test(scene, caller, creature if isinstance(creature, Character) else None, request)
        declaration.reputation = spend
        show_progress(table, start(scene, [declaration]))
    else:
        show_roll(table, roll_typed(scene, caller, creature, request))


async def _visible_roll(table: Table, key: int) -> Roll:
    found = await table.fetch(Roll, key)
    if found is None:
        raise RuleError("That roll was undone.")
    if not sees_roll(table.scene, table.caller, found):
        raise RuleError("That roll is secret: only its roller and a GM can look.")
    return found


async def _amendable_roll(table: Table, key: int) -> Roll:
    found = await _visible_roll(table, key)
    if not (table.caller.is_gm or found.user == table.caller.id):
        raise RuleError(f"That roll is {found.name}'s. Only its player or a GM can change it.")
    if found.ask:
        await fetch_ask(table, found.ask)
    return found


async def _show_amended(table: Table, changed: Roll, how: str) -> None:
    summary = f"{how}: {roll_summary(changed)}"
    table.record(*((None, summary) if changed.secret else (summary, None)))
    table.update(await card_of(table, changed))


@on_tap(Tap.CHAOS)
async def chaos(table: Table, key: int, repeat: int) -> None:
    found = await _amendable_roll(table, key)
    amending.invoke_chaos(table.scene, found, repeat)
    await _show_amended(table, found, "Chaos")


@on_tap(Tap.CHAOS_PICK, writes=False)
async def offer_dice(table: Table, key: int) -> None:
    found = await _amendable_roll(table, key)
    amending.throw_open_to_chaos(table.scene, found, 0)
    table.update(roll_card(table.scene, found, picking=True))


@on_tap(Tap.CHAOS_DIE)
async def chaos_on_die(table: Table, key: int, rerolls_left: int, die: int) -> None:
    found = await _amendable_roll(table, key)
    if offered_choice(found.throws, 0).rerolls_left != rerolls_left:
        raise RuleError("The dice have changed since that list was made. Pick again.")
    amending.invoke_chaos(table.scene, found, 0, die)
    await _show_amended(table, found, "Chaos")


@on_tap(Tap.EMPHASIS)
async def emphasis(table: Table, key: int, repeat: int, rerolls_left: int) -> None:
    found = await _amendable_roll(table, key)
    amending.use_emphasis(table.scene, found, repeat, rerolls_left)
    await _show_amended(table, found, "Emphasis")


@on_tap(Tap.FAVOR)
async def spend_reputation(table: Table, key: int, favors: int) -> None:
    found = await _amendable_roll(table, key)
    amending.call_in_favor(table.scene, found, favors)
    await _show_amended(table, found, "Reputation spent")


@on_tap(Tap.RETRY)
async def retry(table: Table, key: int) -> None:
    found = await _amendable_roll(table, key)
    again = amending.retry(table.scene, found)
    await _show_amended(table, found, "Second try")
    if found.ask:
        table.record(roll_summary(again))
    else:
        show_roll(table, again)


@on_tap(Tap.CLAIM)
async def take_consequence(table: Table, key: int) -> None:
    found = await _amendable_roll(table, key)
    steps = claim(table.scene, found)
    table.record(f"{found.name}: {found.outcome}")
    table.update(roll_card(table.scene, found))
    show_progress(table, start(table.scene, steps))


@on_tap(Tap.LOOK, writes=False)
async def look(table: Table, key: int) -> None:
    table.reply(roll_card(table.scene, await _visible_roll(table, key)))
