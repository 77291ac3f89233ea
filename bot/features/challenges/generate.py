"""/generate."""

from typing import Literal

from discord import app_commands

from bot.features.challenges.generate_cards import generated_card
from bot.features.characters.character_cards import reaction_card
from bot.features.fights.enemies import bring_into_fight
from bot.features.gear.gear_cards import gear_card
from bot.features.shared.options import AspectPower, EnemyPower, ItemPower, Text
from bot.features.shared.suggestions import BACKGROUNDS, choices_of, suggest_characters
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import plain
from rules.access.actors import find_character
from rules.campaign import generators
from rules.campaign.assets import keep_in_challenge
from rules.campaign.challenges import TOP_POWER, active_challenge, party_power
from rules.campaign.generators import TableRoller
from rules.character.magic_items import (
    NO_MAGIC_IN_TREASURE,
    random_item,
    receive_under_free_name,
    roll_for_magic_in_treasure,
)
from rules.checks.people import roll_npc_reaction
from rules.combat import enemies
from rules.combat.enemies import EnemyGroup
from rules.errors import RuleError, within
from rules.model.challenge import Agent, Generated
from rules.model.creatures import BestiaryEntry
from rules.model.traits import Origin, Stat
from rules.names import Keyed, pick, unused_names

generate = app_commands.Group(name="generate", description="Roll on the book's tables")

_SWAYS = {
    f"{each} {way}": (each, sign)
    for each in (Stat.GLORY, Stat.STATUS, Stat.WEALTH)
    for way, sign in (("helps", 1), ("harms", -1))
}


@generate.command(description="Roll a stranger's or an animal's Reaction, in private")
@app_commands.describe(
    who="The adventurer whom they meet",
    animal="It is an animal",
    sway="Which Threshold counts, and which way",
    background="Theirs, which decides an Asset's Reach",
)
@app_commands.choices(sway=choices_of(_SWAYS), background=BACKGROUNDS)
@app_commands.autocomplete(who=suggest_characters)
@acts
async def reaction(
    table: Table, who: Text | None = None, animal: bool = False, sway: str | None = None, background: str | None = None
) -> None:
    table.require_gm()
    if sway and who is None:
        raise RuleError("Say whose Threshold counts.", f"/generate reaction who:Mara sway:{sway}")
    met = None if who is None else find_character(table.scene, table.caller, who)
    result = roll_npc_reaction(table.scene, met, animal=animal, sway=_SWAYS.get(sway or ""), background=background)
    table.record(None, f"A Reaction was {result.attitude}")
    table.reply(reaction_card(result, met.name if met else None))


_POWER = "The Power to roll around; the party's highest if left out"
_ENTRY_TABLES: dict[str, Literal["merits", "flaws", "talents"]] = {
    "Merit": "merits",
    "Flaw": "flaws",
    "Talent": "talents",
}


def _gms_roller(table: Table) -> TableRoller:
    table.require_gm()
    return TableRoller(table.scene)


def _show(table: Table, result: Generated) -> None:
    table.record(None, f"{result.title} was rolled")
    table.reply(generated_card(table.scene, result))


def _power_or_partys(table: Table, power: int | None) -> int:
    return (
        party_power(table.scene) if power is None else within(power, 0, TOP_POWER, "Power", "/generate monster power:2")
    )


def _show_fighter(table: Table, roller: TableRoller, fighter: Agent) -> None:
    _show(table, roller.result(fighter.name, agent=fighter))


@generate.command(description="Roll a passer-by")
@acts
async def person(table: Table) -> None:
    _show(table, generators.roll_person(_gms_roller(table)))


@generate.command(description="Roll an Agent for a Challenge")
@app_commands.describe(power=_POWER)
@acts
async def agent(table: Table, power: EnemyPower | None = None) -> None:
    roller = _gms_roller(table)
    _show_fighter(table, roller, generators.roll_agent(roller, _power_or_partys(table, power)))


@generate.command(description="Roll a monster")
@app_commands.describe(power=_POWER, origin="What it is; by chance if left out")
@app_commands.choices(origin=choices_of(Origin))
@acts
async def monster(table: Table, power: EnemyPower | None = None, origin: Origin | None = None) -> None:
    roller = _gms_roller(table)
    _show_fighter(table, roller, generators.roll_monster(roller, _power_or_partys(table, power), origin))


@generate.command(description="Roll an Aberrant")
@app_commands.describe(power=_POWER)
@acts
async def aberrant(table: Table, power: EnemyPower | None = None) -> None:
    roller = _gms_roller(table)
    _show_fighter(table, roller, generators.roll_monster(roller, _power_or_partys(table, power), Origin.ABERRANT))


@generate.command(description="Roll an Aspect of Divinity")
@app_commands.describe(power="From 1 to 5")
@acts
async def aspect(table: Table, power: AspectPower = 1) -> None:
    _show(table, generators.roll_aspect(_gms_roller(table), power))


@generate.command(description="Roll a Goal for a Challenge")
@acts
async def goal(table: Table) -> None:
    roller = _gms_roller(table)
    text = generators.roll_goal(roller)
    _show(table, roller.result(text, goal=text))


@generate.command(description="Roll an Asset")
@acts
async def asset(table: Table) -> None:
    roller = _gms_roller(table)
    key = generators.roll_asset(roller)
    _show(table, roller.result(table.scene.catalogue.assets[key].name, asset=key))


@generate.command(description="Roll an emotion")
@acts
async def emotion(table: Table) -> None:
    _show_row(table, "Emotion")


@generate.command(description="Roll a profession")
@acts
async def profession(table: Table) -> None:
    _show_row(table, "Profession")


def _tables(table: Table) -> list[Keyed]:
    rolled_tables = (Keyed(each.name, key) for key, each in table.scene.catalogue.tables.items())
    return [*(Keyed(name, name) for name in _ENTRY_TABLES), *rolled_tables]


def _show_row(table: Table, name: str) -> None:
    """Roll once on the table of that name, and show the result."""
    roller = _gms_roller(table)
    name, key = pick(name, _tables(table), "table", "/generate table name:Flaw")
    entry = generators.roll_entry(roller, _ENTRY_TABLES[key]) if key in _ENTRY_TABLES else None
    _show(table, roller.result(entry.name, name, entry.summary) if entry else roller.result(roller.on(key), name))


@generate.command(name="table", description="Roll on any one table, such as Merit, Flaw, Talent or Obstacle")
@app_commands.describe(name="Which one")
@app_commands.autocomplete(name=suggests(lambda table: (each.name for each in _tables(table))))
@acts
async def any_table(table: Table, name: Text) -> None:
    _show_row(table, name)


@generate.command(description="Roll a magic item")
@app_commands.describe(
    power="Its Power, from 1 to 5; higher ones are rarer",
    to="Who gets it at once",
    treasure="First roll whether treasure of that Power holds one at all",
)
@app_commands.autocomplete(to=suggest_characters)
@acts
async def item(table: Table, power: ItemPower = 1, to: Text | None = None, treasure: bool = False) -> None:
    roller = _gms_roller(table)
    bearer = None if to is None else find_character(table.scene, table.caller, to)
    found = None
    if treasure:
        total = roll_for_magic_in_treasure(table.scene, power)
        found = f"The treasure roll is {total}, and it takes more than {NO_MAGIC_IN_TREASURE}."
        if total <= NO_MAGIC_IN_TREASURE:
            _show(table, roller.result("No magic item", found))
            return
        roller.house.append("Number of items")
    rolled = random_item(table.scene, power)
    roller.house.append("Kind of item")
    if rolled.rarity != "Common":
        roller.house.append("Rarity")
    result = roller.result(rolled.item.label, rolled.rarity, found or "", item=rolled.item)
    if bearer:
        await keep(table, result.id, "pack", bearer.id)
    else:
        _show(table, result)


@on_tap(Tap.KEEP)
async def keep(table: Table, result_id: int, place: str, holder_id: int) -> None:
    """Put a generated result into a "pack", a "challenge", the "fight" or the "bestiary".

    `holder_id` is the character or the Challenge that gets it.
    """
    table.require_gm()
    scene, result = table.scene, await table.fetch(Generated, result_id)
    if result is None:
        raise RuleError("That has been kept already, or was undone.")
    scene[Generated].remove(result_id)
    where = f"the {place}"
    table.record(None, f"{result.title} was kept")
    if result.item:
        bearer = scene.character(holder_id)
        where, given = f"the pack of {bearer.name}", receive_under_free_name(bearer, result.item)
        table.record(f"{bearer.mention} gained {given.label}")
        table.post(gear_card(scene, bearer, f"gains {given.label}", given))
    elif place == "challenge":
        challenge = active_challenge(scene, holder_id)
        replaced = f", in place of “{challenge.goal}”. /undo brings that back" if result.goal and challenge.goal else ""
        where = keep_in_challenge(scene, challenge, result).name + replaced
    elif result.agent:
        [name] = unused_names(result.agent.name, (each.name for each in scene[BestiaryEntry].read_all()))
        group = EnemyGroup(name, result.agent.power, result.agent.nature, stance=result.agent.stance)
        if place == "fight":
            bring_into_fight(table, [group])
        else:
            enemies.save_to_bestiary(scene, group)
    table.update(generated_card(scene, result, f"Now in {plain(where)}."))
