"""Damage and healing."""

from bot.cards.dice import conversion, in_brief
from bot.cards.parts import Card, Colour
from bot.cards.text import bar, bold, code, dotted, lines, plain, small
from rules.character.wounds import Wound, death_save_bonus
from rules.combat.view import see
from rules.model.scene import Scene
from rules.model.traits import State
from rules.modifiers.stats import full_health


def wound_card(scene: Scene, wound: Wound, *, healing: bool) -> Card:
    """Of an enemy this shows the amount as given, since what it really took would give its numbers away."""
    seen = see(scene, wound.creature)
    title = f"heals {wound.applied if seen.health else wound.amount}" if healing else f"takes {wound.amount} damage"
    save = None
    if seen.health and seen.state == State.DOWN:
        bonus = death_save_bonus(scene, wound.creature)
        command = code(f"/roll d10{f'+{bonus}' if bonus else ''}")
        save = f"Roll a death save: {command}. {scene.rulings.death_save} or more is death (house)."
    status = dotted(
        seen.health and bar(*seen.health),
        f"**{seen.state.label}**",
        f"{seen.bodies} standing" if seen.bodies else None,
    )
    dice = small(in_brief(wound.dice), conversion(wound.pool) if wound.pool else None) if wound.dice else None
    reduced = f"Less damage reduction {wound.reduction}" if wound.reduction and seen.health else None
    text = lines(f"### {plain(seen.name)} {title}", status, save, dice, small(reduced))
    return Card([text], Colour.GOOD if healing else Colour.BAD)


def enemy_wound_card(scene: Scene, wound: Wound) -> Card:
    enemy = wound.creature
    whole = full_health(scene, enemy)
    reduced = f"{wound.amount} less reduction {wound.reduction}" if wound.reduction else None
    text = lines(f"{bold(enemy.name)} {bar(whole - enemy.damage, whole)}", small(reduced))
    return Card([text], Colour.SECRET, private=True)
