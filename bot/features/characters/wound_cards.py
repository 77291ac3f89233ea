"""The cards for damage and healing."""

from bot.features.shared.event_wording import minions_fallen
from bot.ui.dice import conversion_note, in_brief
from bot.ui.parts import Card, Colour
from bot.ui.text import bold, dotted, lines, plain, progress_bar, small, working
from rules.character.wounds import Wound
from rules.combat.view import visible_state
from rules.dice.distribution import percent
from rules.model.deed_state import DeathSave
from rules.model.scene import Scene
from rules.modifiers.health import full_health
from rules.odds.check_odds import chance_of_surviving


def wound_card(scene: Scene, wound: Wound, *, healing: bool) -> Card:
    """Return the public card of damage or healing.

    For an enemy it shows the amount as given, since what it really took would give its numbers away.
    """
    seen = visible_state(scene, wound.creature)
    healed = wound.applied if seen.health else wound.amount
    title = f"heals {healed}" if healing else f"takes {wound.amount} damage"
    save = save_line(scene, wound.save)
    status = dotted(
        seen.health and progress_bar(*seen.health),
        f"**{seen.state.label}**",
        minions_fallen(wound.fell) if wound.fell else None,
        f"{seen.bodies} standing" if seen.bodies else None,
    )
    dice = small(in_brief(wound.dice), conversion_note(wound.pool) if wound.pool else None) if wound.dice else None
    reduced = f"Less damage reduction {wound.reduction}" if wound.reduction and seen.health else None
    halved = f"Halved by {plain(wound.halved_by)}" if wound.halved_by and seen.health else None
    text = lines(f"### {plain(seen.name)} {title}", status, save, dice, small(halved, reduced))
    return Card([text], Colour.GOOD if healing else Colour.BAD)


def enemy_wound_card(scene: Scene, wound: Wound) -> Card:
    """Return the private card of the Health that an enemy has left."""
    enemy = wound.creature
    whole = full_health(scene, enemy)
    reduced = f"{wound.amount} less reduction {wound.reduction}" if wound.reduction else None
    text = lines(f"{bold(enemy.name)} {progress_bar(whole - enemy.damage, whole)}", small(reduced))
    return Card([text], Colour.SECRET, private=True)


def save_line(scene: Scene, save: DeathSave | None) -> str | None:
    """Return the outcome and working of a death save, or None if there was none."""
    if save is None:
        return None
    outcome = "**failed**" if save.deadly else "survives, but is down"
    chance = percent(chance_of_surviving(scene, save.bonus))
    bonus = f"{save.bonus:+}" if save.bonus else " on a d10"
    return lines(
        f"💀 Death save {save.face}{bonus}: {outcome}",
        small(
            working("d10", save.modifiers) if save.bonus else None,
            f"{scene.rulings.death_save} or more fails (house) · {chance} to survive",
        ),
    )
