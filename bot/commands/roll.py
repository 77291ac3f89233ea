"""/roll, and the buttons on a roll's card."""

from discord import app_commands

from bot.cards.parts import Tap
from bot.cards.roll import roll_card, roll_summary, secret_stub_card
from bot.commands.suggestions import WHO, own_characters
from bot.gate.entrances import acts, on_tap, suggests
from bot.gate.table import Table
from rules.checks.amending import chaos_throw, invoke_chaos, use_emphasis
from rules.checks.rolling import make_roll
from rules.dice.notation import parse
from rules.errors import RuleError
from rules.model.roll import Roll
from rules.play.who import own_character, sees_roll


def _rollable(table: Table) -> list[str]:
    character, catalogue = table.scene.active(table.caller.id), table.scene.catalogue
    if character is None:
        return []
    return [
        *character.emphases,
        *(catalogue.skills[key].name for key in character.skills),
        *catalogue.vocabulary.values(),
    ]


@app_commands.command(description="Roll a pool, a skill or plain dice")
@app_commands.describe(
    what="7k3, 7k3+5 tn20, stealth, 2d6+1",
    tn="The Target Number to meet",
    order="Invoke Order: one kept die is a 5",
    secret="Only you and the GM see it",
    who=WHO,
)
@app_commands.autocomplete(what=suggests(_rollable, free_text=True), who=own_characters)
@acts
async def roll(
    table: Table, what: str, tn: int | None = None, order: bool = False, secret: bool = False, who: str | None = None
) -> None:
    scene, caller = table.scene, table.caller
    request = parse(what, scene.catalogue.vocabulary)
    request.order |= order
    request.secret |= secret
    if tn is not None:
        request.set_tn(tn)
    character = scene.active(caller.id) if who is None else own_character(scene, caller, who)
    made = make_roll(scene, caller, character, request)
    table.reply(roll_card(scene, made))
    if not made.secret:
        table.record(roll_summary(made))
    elif caller.is_gm:
        table.record(None, roll_summary(made))
    else:
        table.record(f"{made.name} rolled in secret", roll_summary(made))
        table.post(secret_stub_card(made))


async def _visible_roll(table: Table, key: int) -> Roll:
    found = await table.fetch(Roll, key)
    if found is None:
        raise RuleError("That roll was undone.")
    if not sees_roll(table.scene, table.caller, found):
        raise RuleError("That roll is secret: only its roller and a GM can look.")
    return found


async def _own_roll(table: Table, key: int) -> Roll:
    found = await _visible_roll(table, key)
    if not (table.caller.is_gm or found.user == table.caller.id):
        raise RuleError(f"That roll is {found.name}'s. Only its player or a GM can change it.")
    return found


def _amended(table: Table, changed: Roll, how: str) -> None:
    summary = f"{how}: {roll_summary(changed)}"
    table.record(*((None, summary) if changed.secret else (summary, None)))
    table.update(roll_card(table.scene, changed))


@on_tap(Tap.CHAOS)
async def chaos(table: Table, key: int, repeat: int) -> None:
    found = await _own_roll(table, key)
    invoke_chaos(table.scene, found, repeat)
    _amended(table, found, "Chaos")


@on_tap(Tap.CHAOS_PICK, writes=False)
async def offer_dice(table: Table, key: int) -> None:
    found = await _own_roll(table, key)
    chaos_throw(table.scene, found, 0)
    table.update(roll_card(table.scene, found, picking=True))


@on_tap(Tap.CHAOS_DIE)
async def chaos_on_die(table: Table, key: int, rerolls_left: int, die: int) -> None:
    found = await _own_roll(table, key)
    if found.throws[0].rerolls_left != rerolls_left:
        raise RuleError("The dice have changed since that list was made. Pick again.")
    invoke_chaos(table.scene, found, 0, die)
    _amended(table, found, "Chaos")


@on_tap(Tap.EMPHASIS)
async def emphasis(table: Table, key: int, repeat: int, rerolls_left: int) -> None:
    found = await _own_roll(table, key)
    use_emphasis(table.scene, found, repeat, rerolls_left)
    _amended(table, found, "Emphasis")


@on_tap(Tap.LOOK, writes=False)
async def look(table: Table, key: int) -> None:
    table.reply(roll_card(table.scene, await _visible_roll(table, key)))
