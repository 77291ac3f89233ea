"""The cards for enemies, the bestiary, tests made for several at once, and the end of a fight."""

from bot.ui.dice import in_brief
from bot.ui.parts import Card, Colour, Form, Input, Tap, paged
from bot.ui.text import bold, dotted, lines, plain, short_name, small
from rules.combat.enemies import enemy_pool, resistance_tn, will_rise_again
from rules.model.creatures import BestiaryEntry, Enemy, Nature
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import Stance, Stat
from rules.modifiers.health import full_health
from rules.modifiers.stats import stat
from rules.plurals import counted

_DICE_SHOWN_FOR = 10


def battle_results_card(rolls: list[Roll], title: str = "Battle") -> Card:
    """Return the public card of several Battle tests, on which an enemy shows only its total."""
    rows, many = [], len(rolls) > _DICE_SHOWN_FOR
    for roll in rolls:
        [thrown] = roll.repeats
        row = dotted(
            f"`{thrown.total:>2}` {bold(short_name(roll.name) if many else roll.name)}",
            roll.battle and roll.battle.stance.label,
        )
        rows.append(lines(row, small(None if roll.secret or many else in_brief(thrown))))
    hint = None if all(roll.secret for roll in rolls) else "`/battle` again shows your own roll, to Invoke Chaos."
    return Card([lines(f"### {title}", *rows, small(hint))], Colour.FIGHT)


def enemies_added_card(scene: Scene, enemies: list[Enemy], rolls: list[Roll], *, saved: bool) -> Card:
    """Return the private card with the numbers and Battle dice of enemies that have just been added."""
    rows = [f"{plain(roll.name)}: Battle {in_brief(roll.repeats[0])}" for roll in rolls[:_DICE_SHOWN_FOR]]
    more = f"and {len(rolls) - len(rows)} more" if len(rolls) > len(rows) else None
    title = plain(enemies[0].name) if len(enemies) == 1 else counted(len(enemies), "enemy", "enemies")
    notes = small(*rows, more, "Saved in the bestiary." if saved else None)
    return Card([lines(f"### {title} added", _stat_block(scene, enemies[0])), notes], Colour.SECRET, private=True)


def enemies_card(scene: Scene, enemies: list[Enemy], page: int) -> Card:
    """Return a private page of enemies' numbers."""
    rows = [lines(f"### {plain(enemy.name)}", _stat_block(scene, enemy)) for enemy in enemies]
    return Card(paged(rows, page, 8, Tap.ENEMIES), Colour.SECRET, private=True)


def enemy_kind_line(scene: Scene, power: int, nature: Nature) -> str:
    """Return an enemy's Power, origin, role and talents on one line."""
    names = (plain(scene.catalogue.monster_talents[key].name) for key in nature.talents)
    return dotted(f"Power {power}", nature.origin and nature.origin.label, nature.role and nature.role.label, *names)


def _stat_block(scene: Scene, enemy: Enemy) -> str:
    health, reduction = full_health(scene, enemy), stat(scene, enemy, Stat.REDUCTION).value
    attack, tests = enemy_pool(scene, enemy, "attack"), enemy_pool(scene, enemy, "test")
    defense = stat(scene, enemy, Stat.DEFENSE).value
    talents = [scene.catalogue.monster_talents[key] for key in enemy.nature.talents]
    rising = will_rise_again(scene, enemy)
    return lines(
        small(
            dotted(
                enemy_kind_line(scene, enemy.power, enemy.nature),
                f"{enemy.bodies} bodies" if enemy.bodies > 1 else None,
            )
        ),
        None if enemy.hazard else f"Health **{max(0, health - enemy.damage)}**/{health} · Defense **{defense}**",
        f"Damage reduction **{reduction}**" if reduction else None,
        dotted(
            f"Tests `{tests}`",
            f"Attack `{attack}`" if attack != tests else None,
            f"Damage `{enemy_pool(scene, enemy, 'damage')}`",
        ),
        small(
            f"Resistance TN {resistance_tn(enemy.power)}",
            *(plain(f"{each.name}: {each.summary}") for each in talents),
            f"✋ Heals in {enemy.damage} minutes" if rising else None,
        ),
    )


def bestiary_card(scene: Scene, page: int) -> Card:
    rows = []
    for entry in sorted(scene[BestiaryEntry], key=lambda entry: entry.name.casefold()):
        overrides = (
            f"{name} {value}" for name, value in entry.nature if value is not None and not isinstance(value, str | list)
        )
        rows.append(
            lines(bold(entry.name), small(dotted(enemy_kind_line(scene, entry.power, entry.nature), *overrides)))
        )
    about = small("`/fight add` with one of these names brings it in; with `save:True` it keeps one.")
    return Card([lines("### Bestiary", about), *paged(rows, page, 15, Tap.BESTIARY)], Colour.SECRET, private=True)


def morale_card(rolls: list[Roll]) -> Card:
    """Return the private card that says which enemies hold and which break."""
    rows = (
        f"{bold(short_name(roll.name))} {'holds' if roll.succeeded else '**breaks**'} · {roll.throws[0].total}"
        for roll in rolls
    )
    return Card(
        [lines(f"### Morale, TN {rolls[0].tn}", *rows, small("A group's first member tests for it."))],
        Colour.SECRET,
        private=True,
    )


def fight_over_card(rounds: int) -> Card:
    return Card([f"### The fight ends in round {rounds}"], Colour.FIGHT)


def pool_form(round_id: int, stance: Stance, *, order: bool) -> Form:
    """Return the form that asks a player with no sheet for their Battle pool."""
    return Form(
        f"Battle, {stance.label}",
        Tap.POOL,
        (round_id, stance, int(order)),
        [Input("Your Battle pool, kept for this fight", "5k2", 30)],
    )
