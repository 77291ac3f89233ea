"""/fight: bringing enemies in, changing them, keeping them, and their Morale."""

from typing import Literal

from discord import app_commands

from bot.features.fights.fight import fight
from bot.features.fights.fight_cards import (
    battle_results_card,
    bestiary_card,
    enemies_added_card,
    enemies_card,
    morale_card,
)
from bot.features.shared.options import (
    BattleResult,
    EnemyCount,
    EnemyHealth,
    EnemyNumber,
    EnemyPower,
    HitDice,
    NameList,
    NewName,
    Text,
)
from bot.features.shared.suggestions import choices_of
from bot.gate.routing import acts, on_tap, suggests, suggests_several
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.access.actors import known_enemies
from rules.access.permissions import runs_fights
from rules.combat import enemies
from rules.combat.order import running_fight
from rules.errors import RuleError
from rules.model.creatures import BestiaryEntry, Enemy, Nature
from rules.model.fight import Fight
from rules.model.traits import Origin, Role, Stance
from rules.names import pick

_NUMBERS = {
    "power": "From 0 to 6",
    "defense": "In place of the book's",
    "health": "In place of the book's",
    "reduction": "Damage reduction, in place of the book's",
    "tests": "A pool, in place of the book's",
    "damage": "A pool, in place of the book's",
}


def _known_enemies(table: Table) -> list[Enemy]:
    return known_enemies(table.scene, table.caller, table.channel)


_suggest_enemies = suggests(lambda table: (enemy.name for enemy in _known_enemies(table)))


def _talent_names(table: Table) -> list[str]:
    """Return the monster talents that the caller may know of, with those that the bot applies first."""
    catalogue = table.scene.catalogue if runs_fights(table.scene, table.caller) else table.scene.book
    return [entry.name for entry in sorted(catalogue.monster_talents.values(), key=lambda entry: not entry.effects)]


def _bestiary_names(table: Table) -> list[str]:
    return [entry.name for entry in table.scene[BestiaryEntry]] if runs_fights(table.scene, table.caller) else []


@fight.command(description="Bring in enemies, allies or a hazard; the table does not see their numbers")
@app_commands.describe(
    name="What the table calls them, or a name in the bestiary",
    role="How they fight",
    count="How many; minions come in fours",
    stance="Their stance until you change it; focused if left out",
    surprised="They are caught unaware, which slows this Battle test",
    battle="One test for the group (usual), one each, or the fixed 10 + 5 × Power",
    origin="What they are",
    talents="Monster talents, with commas between",
    hit_dice="Sets Power from another game's Hit Dice",
    ally="They fight on the party's side",
    place="Makes it a hazard that always acts at this Battle result",
    save="Keep it in the bestiary",
    **_NUMBERS,
)
@app_commands.choices(role=choices_of(Role), stance=choices_of(Stance), origin=choices_of(Origin))
@app_commands.autocomplete(talents=suggests_several(_talent_names), name=suggests(_bestiary_names, free_text=True))
@acts
async def add(
    table: Table,
    name: NewName,
    power: EnemyPower | None = None,
    role: Role | None = None,
    count: EnemyCount | None = None,
    stance: Stance = Stance.FOCUSED,
    surprised: bool = False,
    battle: Literal["group", "each", "fixed"] = "group",
    origin: Origin | None = None,
    talents: NameList | None = None,
    hit_dice: HitDice | None = None,
    ally: bool = False,
    place: BattleResult | None = None,
    defense: EnemyNumber | None = None,
    health: EnemyHealth | None = None,
    reduction: EnemyNumber | None = None,
    tests: Text | None = None,
    damage: Text | None = None,
    save: bool = False,
) -> None:
    table.require_fight_runner()
    scene = table.scene
    if hit_dice is not None:
        if power is not None:
            raise RuleError("Give Power or Hit Dice, not both.", "/fight add name:Troll hit_dice:6")
        power = enemies.power_of_hit_dice(hit_dice)
    entry = enemies.bestiary_entry_named(scene, name) or BestiaryEntry(id=0, name=name, power=1, nature=Nature())
    nature = enemies.with_overrides(
        entry.nature,
        role=role,
        origin=origin,
        talents=None if talents is None else enemies.read_talents(scene, talents),
        defense=defense,
        health=health,
        reduction=reduction,
        tests=tests,
        damage=damage,
    )
    group = enemies.EnemyGroup(
        entry.name, entry.power if power is None else power, nature, count, stance, surprised, battle, ally, place
    )
    bring_into_fight(table, [group], saved=save)
    if save:
        enemies.save_to_bestiary(scene, group)


def bring_into_fight(table: Table, groups: list[enemies.EnemyGroup], *, saved: bool = False) -> None:
    """Add enemies to this channel's fight. The caller sees their numbers, and the table their Battle totals."""
    scene, all_rolls = table.scene, []
    for group in groups:
        added, rolls = enemies.add_enemies(scene, scene[Fight].get_or_create(table.channel), table.caller.id, group)
        table.reply(enemies_added_card(scene, added, rolls, saved=saved))
        all_rolls += rolls
    table.record(f"{', '.join(roll.name for roll in all_rolls)} joined the fight")
    table.post(battle_results_card(all_rolls, "Joining the fight"))


@fight.command(description="Change an enemy's numbers")
@app_commands.describe(who="Which enemy", **_NUMBERS)
@app_commands.autocomplete(who=_suggest_enemies)
@acts
async def edit(
    table: Table,
    who: Text,
    power: EnemyPower | None = None,
    defense: EnemyNumber | None = None,
    health: EnemyHealth | None = None,
    reduction: EnemyNumber | None = None,
    tests: Text | None = None,
    damage: Text | None = None,
) -> None:
    table.require_fight_runner()
    enemy = pick(who, _known_enemies(table), "enemy here", "/fight show")
    enemies.edit_enemy(
        table.scene, enemy, power, defense=defense, health=health, reduction=reduction, tests=tests, damage=damage
    )
    table.record(None, f"The numbers of {enemy.name} changed")
    table.reply(enemies_card(table.scene, [enemy], 0))


@on_tap(Tap.ENEMIES, writes=False)
async def show_enemies(table: Table, page: int) -> None:
    known = _known_enemies(table)
    if not known:
        raise RuleError("There are no enemies here." if table.caller.is_gm else "Enemies' numbers are for the GM.")
    table.update(enemies_card(table.scene, known, page))


@fight.command(description="List the enemies that you have saved")
@app_commands.describe(remove="One to delete")
@app_commands.autocomplete(remove=suggests(_bestiary_names))
@acts
async def bestiary(table: Table, remove: Text | None = None) -> None:
    table.require_fight_runner()
    if remove is not None:
        entry = enemies.remove_from_bestiary(table.scene, remove)
        table.record(None, f"{entry.name} was taken out of the bestiary")
    await show_bestiary_page(table, 0)


@on_tap(Tap.BESTIARY, writes=False)
async def show_bestiary_page(table: Table, page: int) -> None:
    table.require_fight_runner()
    table.update(bestiary_card(table.scene, page))


@fight.command(description="Test the enemies' Morale, in private")
@app_commands.describe(who="One enemy; each enemy or group if left out")
@app_commands.autocomplete(who=_suggest_enemies)
@acts
async def morale(table: Table, who: Text | None = None) -> None:
    table.require_fight_runner()
    only = None if who is None else pick(who, _known_enemies(table), "enemy here", "/fight show")
    table.record(None, "Morale was tested")
    table.reply(morale_card(enemies.check_morale(table.scene, running_fight(table.scene, table.channel), only)))
