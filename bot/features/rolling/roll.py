"""/roll, and the buttons on a roll's card."""

from discord import app_commands

from bot.features.rolling.roll_cards import roll_card, roll_summary, totals_card
from bot.features.shared.archived_records import card_of, fetch_ask
from bot.features.shared.options import Rank, TargetNumber, Text
from bot.features.shared.replies import show_progress, show_roll
from bot.features.shared.suggestions import WHO, suggest_own_creatures, suggest_own_rolls
from bot.gate.routing import acts, on_tap
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.access.actors import find_controlled_creature
from rules.access.audience import sees_roll
from rules.access.permissions import knows_numbers, require_may_amend
from rules.campaign.macros import read_roll
from rules.checks import amending
from rules.checks.rolling import declare_test, roll_typed
from rules.combat.creature_checks import roll_for_monster, roll_for_summon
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
    request = read_roll(scene, caller.id, what, tn)
    request.order |= order
    request.secret |= secret
    if request.order and request.chaos:
        raise RuleError("A test takes Order or Chaos, and never both.", "/roll 7k3 order")
    creature = scene.active(caller.id) if who is None else find_controlled_creature(scene, caller, table.channel, who)
    if spend and not (request.names and isinstance(creature, Character)):
        raise RuleError("Reputation is spent on a test from a sheet.", "/roll resources spend:1")
    if isinstance(creature, Enemy):
        rolled = roll_for_monster(scene, creature, request)
        table.record(
            None if request.secret else f"{rolled.name} made a test", roll_summary(rolled) if caller.is_gm else None
        )
        table.reply(roll_card(scene, rolled) if knows_numbers(scene, caller, creature) else totals_card(rolled))
        if rolled.secret and not request.secret and knows_numbers(scene, caller, creature):
            table.post(totals_card(rolled))
    elif isinstance(creature, Summon):
        show_roll(table, roll_for_summon(scene, creature, request))
    elif request.names:
        declaration = declare_test(scene, caller, creature if isinstance(creature, Character) else None, request)
        declaration.reputation = spend
        show_progress(table, start(scene, [declaration]))
    else:
        show_roll(table, roll_typed(scene, caller, creature, request))


async def _visible_roll(table: Table, roll_id: int) -> Roll:
    """Fetch a roll, or refuse if it was undone or the caller may not see it."""
    rolled = await table.fetch(Roll, roll_id)
    if rolled is None:
        raise RuleError("That roll was undone.")
    if not sees_roll(table.scene, table.caller, rolled):
        raise RuleError("That roll is secret: only its roller and a GM can look.")
    return rolled


async def _amendable_roll(table: Table, roll_id: int) -> Roll:
    """Fetch a roll and any called test that it is part of, or refuse if the caller may not change it."""
    rolled = await _visible_roll(table, roll_id)
    require_may_amend(table.caller, rolled)
    if rolled.ask:
        await fetch_ask(table, rolled.ask)
    return rolled


async def _show_amended(table: Table, changed: Roll, how: str) -> None:
    summary = f"{how}: {roll_summary(changed)}"
    table.record(*((None, summary) if changed.secret else (summary, None)))
    table.update(await card_of(table, changed))


@on_tap(Tap.CHAOS)
async def chaos(table: Table, roll_id: int, repeat: int) -> None:
    rolled = await _amendable_roll(table, roll_id)
    amending.invoke_chaos(table.scene, rolled, repeat)
    await _show_amended(table, rolled, "Chaos")


@on_tap(Tap.CHAOS_PICK, writes=False)
async def offer_dice(table: Table, roll_id: int) -> None:
    rolled = await _amendable_roll(table, roll_id)
    amending.throw_open_to_chaos(table.scene, rolled, 0)
    table.update(roll_card(table.scene, rolled, picking=True))


@on_tap(Tap.CHAOS_DIE)
async def chaos_on_die(table: Table, roll_id: int, rerolls_left: int, die: int) -> None:
    rolled = await _amendable_roll(table, roll_id)
    if offered_choice(rolled.throws, 0).rerolls_left != rerolls_left:
        raise RuleError("The dice have changed since that list was made. Pick again.")
    amending.invoke_chaos(table.scene, rolled, 0, die)
    await _show_amended(table, rolled, "Chaos")


@on_tap(Tap.EMPHASIS)
async def emphasis(table: Table, roll_id: int, repeat: int, rerolls_left: int) -> None:
    rolled = await _amendable_roll(table, roll_id)
    amending.use_emphasis(table.scene, rolled, repeat, rerolls_left)
    await _show_amended(table, rolled, "Emphasis")


@on_tap(Tap.FAVOR)
async def spend_reputation(table: Table, roll_id: int, favors: int) -> None:
    rolled = await _amendable_roll(table, roll_id)
    amending.call_in_favor(table.scene, rolled, favors)
    await _show_amended(table, rolled, "Reputation spent")


@on_tap(Tap.RETRY)
async def retry(table: Table, roll_id: int) -> None:
    rolled = await _amendable_roll(table, roll_id)
    again = amending.retry(table.scene, rolled)
    await _show_amended(table, rolled, "Second try")
    if rolled.ask:
        table.record(roll_summary(again))
    else:
        show_roll(table, again)


@on_tap(Tap.CLAIM)
async def take_consequence(table: Table, roll_id: int) -> None:
    rolled = await _amendable_roll(table, roll_id)
    steps = claim(table.scene, rolled)
    table.record(f"{rolled.name}: {rolled.outcome}")
    table.update(roll_card(table.scene, rolled))
    show_progress(table, start(table.scene, steps))


@on_tap(Tap.LOOK, writes=False)
async def look(table: Table, roll_id: int) -> None:
    table.reply(roll_card(table.scene, await _visible_roll(table, roll_id)))
