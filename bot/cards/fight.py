"""A fight's other cards: enemies, and Battle tests made for several at once."""

from bot.cards.dice import in_brief
from bot.cards.parts import Card, Colour, Form, Input, Tap, paged
from bot.cards.text import bold, counted, dotted, lines, plain, shorten, small
from rules.combat.enemies import enemy_pool
from rules.model.creatures import Enemy
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import Stance, Stat
from rules.modifiers.stats import full_health, stat

_DICE_SHOWN_FOR = 10


def battle_results_card(rolls: list[Roll], title: str = "Battle") -> Card:
    """Public, so an enemy shows only its total."""
    rows, many = [], len(rolls) > _DICE_SHOWN_FOR
    for roll in rolls:
        [thrown] = roll.throws
        row = dotted(
            f"`{thrown.total:>2}` {bold(shorten(roll.name) if many else roll.name)}",
            roll.battle and roll.battle.stance.label,
        )
        rows.append(lines(row, small(None if roll.secret or many else in_brief(thrown))))
    hint = None if all(roll.secret for roll in rolls) else "`/battle` again shows your own roll, to Invoke Chaos."
    return Card([lines(f"### {title}", *rows, small(hint))], Colour.FIGHT)


def enemies_added_card(scene: Scene, added: list[tuple[Enemy, Roll]]) -> Card:
    first = added[0][0]
    rows = [f"{plain(enemy.name)}: Battle {in_brief(roll.throws[0])}" for enemy, roll in added[:_DICE_SHOWN_FOR]]
    more = f"and {len(added) - len(rows)} more" if len(added) > len(rows) else None
    title = plain(first.name) if len(added) == 1 else counted(len(added), "enemy", "enemies")
    return Card([lines(f"### {title} added", _numbers(scene, first)), small(*rows, more)], Colour.SECRET, private=True)


def enemies_card(scene: Scene, enemies: list[Enemy], page: int) -> Card:
    rows = [lines(f"### {plain(enemy.name)}", _numbers(scene, enemy)) for enemy in enemies]
    return Card(paged(rows, page, 10, Tap.ENEMIES), Colour.SECRET, private=True)


def _numbers(scene: Scene, enemy: Enemy) -> str:
    whole, reduction = full_health(scene, enemy), stat(scene, enemy, Stat.REDUCTION).value
    attack, tests = enemy_pool(scene, enemy, "attack"), enemy_pool(scene, enemy, "test")
    return lines(
        small(
            dotted(
                f"Power {enemy.power}",
                enemy.role and enemy.role.label,
                f"{enemy.bodies} bodies" if enemy.bodies > 1 else None,
            )
        ),
        f"Health **{whole - enemy.damage}**/{whole} · Defense **{stat(scene, enemy, Stat.DEFENSE).value}**",
        f"Damage reduction **{reduction}**" if reduction else None,
        dotted(
            f"Tests `{tests}`",
            f"Attack `{attack}`" if attack != tests else None,
            f"Damage `{enemy_pool(scene, enemy, 'damage')}`",
        ),
    )


def fight_over_card(rounds: int) -> Card:
    return Card([f"### The fight ends in round {rounds}"], Colour.FIGHT)


def pool_form(round_id: int, stance: Stance, *, order: bool) -> Form:
    return Form(
        f"Battle, {stance.label}",
        Tap.POOL,
        (round_id, stance, int(order)),
        [Input("Your Battle pool, kept for this fight", "5k2", 30)],
    )
