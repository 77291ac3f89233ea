"""/ask, and the buttons on its card."""

import re

from discord import app_commands

from bot.features.characters.character_cards import condition_card, news_summary
from bot.features.characters.damage_and_heal import face_death
from bot.features.characters.wound_cards import wounds_card, wounds_summary
from bot.features.rolling.ask_cards import ask_card, failures_checksum
from bot.features.rolling.odds_cards import call_odds_card
from bot.features.rolling.roll_cards import roll_summary
from bot.features.shared.archived_records import current_ask_card, fetch_ask
from bot.features.shared.options import NameList, TargetNumber, Text
from bot.features.shared.suggestions import (
    BACKGROUNDS,
    suggest_own_creatures,
    suggest_several_characters,
    suggest_tests,
)
from bot.gate.routing import acts, on_tap, suggests_several
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Card, Colour, Tap
from rules.access.actors import character_to_roll, creatures_here, find_characters, rolls_to_keep
from rules.access.permissions import require_control
from rules.character.conditions import standard_condition_names
from rules.checks import called_tests, failure_costs
from rules.checks.declaring import declaration_options, with_option
from rules.checks.pools import check_title, read_check
from rules.checks.rolling import settle_open_roll
from rules.combat.opposing import oppose_with_creature, oppose_with_pool
from rules.dice.notation import RollRequest, parse_pool
from rules.errors import RuleError
from rules.model.checks import Ask, Declaration
from rules.names import pick
from rules.odds.odds_questions import odds_of_called_test

_EXAMPLE = "/ask test:stealth tn:20"


def _read_test(table: Table, text: str) -> RollRequest:
    request = table.scene.catalogue.parse_roll(text)
    if not request.names:
        raise RuleError("Name a skill, emphasis or attribute, so that each adventurer uses their own pool.", _EXAMPLE)
    if request.order or request.chaos or request.secret or request.times > 1 or request.explode < 10:
        raise RuleError(
            "A called test takes bonuses, a TN, “resist”, “emphasis” and a label. The rest is each player's.", _EXAMPLE
        )
    return request


@app_commands.command(description="Call for a test, which each player rolls with a tap")
@app_commands.describe(
    test="stealth, willpower resist, climb walls-1k0 # the icy wall",
    tn="The Target Number, or for an extended test the total to reach",
    who="Names, with commas between; the whole party if left out",
    against="For an opposed test: a character, an enemy, or a pool such as 6k3",
    extended="Add results up over intervals",
    resist="It is a resistance test",
    against_with="What an opposing character or enemy tests, if not the usual",
    background="That of the people they deal with, which decides an Asset's Reach",
    damage="What a failure costs: 12, 3k2, 2d6",
    condition="What a failure brings on, such as Tired; several with commas between",
    direct="That damage ignores damage reduction",
)
@app_commands.choices(background=BACKGROUNDS)
@app_commands.autocomplete(
    test=suggest_tests,
    who=suggest_several_characters,
    against=suggest_own_creatures,
    against_with=suggest_tests,
    condition=suggests_several(lambda table: standard_condition_names(table.scene)),
)
@acts
async def ask(
    table: Table,
    test: Text,
    tn: TargetNumber | None = None,
    who: NameList | None = None,
    against: Text | None = None,
    extended: bool = False,
    resist: bool = False,
    against_with: Text | None = None,
    background: str | None = None,
    damage: Text | None = None,
    condition: Text | None = None,
    direct: bool = False,
) -> None:
    table.require_gm()
    scene, request = table.scene, _read_test(table, test)
    request.resist |= resist
    if tn is not None:
        request.set_tn(tn)
    if against is None and against_with is not None:
        raise RuleError("Say who opposes them.", "/ask test:stealth against:Bram against_with:observation")
    if against is not None and (extended or request.resist):
        raise RuleError(
            "An opposed test cannot also be extended or a resistance test.", "/ask test:stealth against:6k3"
        )
    check = read_check(scene.catalogue, request)
    check.background = background
    called = called_tests.open_ask(
        scene, find_characters(scene, who), check, label=request.label, tn=request.tn, extended=extended
    )
    called.cost = failure_costs.read_cost(scene, damage, condition, direct=direct)
    failure_costs.require_can_fail(called, opposed=against is not None)
    table.record(f"A test of {check_title(scene.catalogue, check)} was called for")
    if against is not None and re.match(r"\s*\d+\s*k", against, re.IGNORECASE):
        oppose_with_pool(scene, called, parse_pool(against, "/ask test:stealth against:6k3"))
        _refuse_a_named_defense(against_with)
        # A public reply would show the pool that was typed.
        table.reply(notice("The test is posted. The table sees your total, and not your pool."))
        table.post(ask_card(scene, called))
        await _tell_odds(table, called)
        return
    if against is not None:
        opponent = pick(
            against, creatures_here(scene, table.channel), "character or enemy", "/ask test:stealth against:6k3"
        )
        defense = (
            read_check(scene.catalogue, _read_test(table, against_with))
            if against_with
            else called_tests.usual_defense(scene, check, opponent)
        )
        oppose_with_creature(scene, called, opponent, defense)
    table.reply(ask_card(scene, called))
    await _tell_odds(table, called)


async def _tell_odds(table: Table, called: Ask) -> None:
    table.afterwords.append(await table.compute(lambda: call_odds_card(odds_of_called_test(table.scene, called))))


def _refuse_a_named_defense(against_with: str | None) -> None:
    if against_with is not None:
        raise RuleError(
            "A pool rolls the same for every test, so leave out against_with.",
            "/ask test:stealth against:6k3",
        )


async def _fetch_in_interval(table: Table, ask_id: int, interval: int) -> Ask:
    """Return a called test, or refuse if it is past the interval that a button was made for."""
    called = await fetch_ask(table, ask_id)
    if called.interval != interval:
        raise RuleError("That interval is over.")
    return called


def _roll(table: Table, called: Ask, declarations: list[Declaration]) -> None:
    table.record("; ".join(roll_summary(called_tests.roll_for_ask(table.scene, called, each)) for each in declarations))
    table.update(current_ask_card(table.scene, called))


@on_tap(Tap.ASK_ROLL)
async def roll_own(table: Table, ask_id: int, interval: int, order: int) -> None:
    scene, called = table.scene, await _fetch_in_interval(table, ask_id, interval)
    declaration = called_tests.declaration_for(scene, called, character_to_roll(scene, table.caller, called))
    declaration.order = bool(order)
    _roll(table, called, [declaration])


@on_tap(Tap.ASK_OPTION)
async def roll_with_option(table: Table, ask_id: int, interval: int, character: int, *chosen: str) -> None:
    scene, called = table.scene, await _fetch_in_interval(table, ask_id, interval)
    require_control(scene, table.caller, scene.character(character))
    declaration = called_tests.declaration_for(scene, called, character)
    offered = declaration_options(scene, declaration, spending=True)
    declaration.order = "order" in chosen
    declaration.reputation = max((int(each) for each in chosen if each.isdecimal()), default=0)
    options = {each for each in chosen if each != "order" and not each.isdecimal()}
    if not options <= offered.keys():
        raise RuleError("That choice is no longer open. Tap Roll.")
    for option in reversed(offered):
        if option in options:
            declaration = with_option(scene, declaration, option)
    _roll(table, called, [declaration])


@on_tap(Tap.ASK_REST)
async def roll_for_the_rest(table: Table, ask_id: int, interval: int) -> None:
    table.require_gm()
    called = await _fetch_in_interval(table, ask_id, interval)
    if not called_tests.yet_to_roll(called):
        raise RuleError("Everyone has rolled.")
    _roll(
        table,
        called,
        [called_tests.declaration_for(table.scene, called, each) for each in called_tests.yet_to_roll(called)],
    )


@on_tap(Tap.ASK_NEXT)
async def next_interval(table: Table, ask_id: int, interval: int) -> None:
    table.require_gm()
    called = await _fetch_in_interval(table, ask_id, interval)
    called_tests.next_interval(table.scene, called)
    table.record(f"An extended test went on to interval {called.interval}")
    table.update(current_ask_card(table.scene, called))


@on_tap(Tap.ASK_STAND)
async def keep_roll(table: Table, ask_id: int, interval: int) -> None:
    scene, called = table.scene, await _fetch_in_interval(table, ask_id, interval)
    for roll in rolls_to_keep(scene, table.caller, called):
        settle_open_roll(scene, roll.roller, roll.id)
    table.update(current_ask_card(scene, called))


@on_tap(Tap.ASK_COST)
async def apply_cost(table: Table, ask_id: int, shown_failures: int) -> None:
    table.require_gm()
    scene, called = table.scene, await fetch_ask(table, ask_id)
    if failure_costs.yet_to_pay(scene, called) and failures_checksum(scene, called) != shown_failures:
        table.update(ask_card(scene, called))
        table.reply(notice("Who has failed has changed, so nothing was applied. The button now names them."))
        return
    wounds, conditions = failure_costs.pay_cost(scene, called)
    summaries = (wounds_summary(table.scene, wounds, healing=False), news_summary(conditions))
    table.record("; ".join(filter(None, summaries)) or "A failed test changed nothing")
    table.update(current_ask_card(scene, called))
    damage_blocks = wounds_card(scene, wounds, [], healing=False).blocks if wounds else []
    table.reply(Card([*damage_blocks, *condition_card(scene, conditions).blocks], Colour.BAD))
    for wound in wounds:
        face_death(table, wound.creature, wound.save)
