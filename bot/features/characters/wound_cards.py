"""The cards for damage and healing."""

from collections.abc import Sequence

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


def amount_healed(scene: Scene, wound: Wound) -> str:
    """Return how much was healed, or "up to 35" where that would give away an enemy's wounds."""
    return str(wound.applied) if visible_state(scene, wound.creature).health else f"up to {wound.amount}"


def wound_card(scene: Scene, wound: Wound, *, healing: bool) -> Card:
    """Return the public card of damage or healing.

    For an enemy it shows the amount as given, since what it really took would give its numbers away.
    """
    seen = visible_state(scene, wound.creature)
    title = f"heals {amount_healed(scene, wound)}" if healing else f"takes {wound.amount} damage"
    text = lines(
        f"### {plain(seen.name)} {title}",
        _status(scene, wound),
        save_line(scene, wound.save),
        _dice(wound),
        _lessened(scene, wound),
    )
    return Card([text], Colour.GOOD if healing else Colour.BAD)


def wounds_card(scene: Scene, wounds: Sequence[Wound], passed_over: Sequence[str], *, healing: bool) -> Card:
    """Return the public card of one amount of damage or healing for each creature, and of who was passed over."""
    if len(wounds) == 1 and not passed_over:
        return wound_card(scene, wounds[0], healing=healing)
    rows = [
        lines(bold(wound.creature.name), _status(scene, wound), save_line(scene, wound.save), _lessened(scene, wound))
        for wound in wounds
    ]
    title = f"### Healing of up to {wounds[0].amount} each" if healing else f"### {wounds[0].amount} damage each"
    text = lines(title, _dice(wounds[0]), *rows, small(*map(plain, passed_over)))
    return Card([text], Colour.GOOD if healing else Colour.BAD)


def _status(scene: Scene, wound: Wound) -> str:
    seen = visible_state(scene, wound.creature)
    return dotted(
        seen.health and progress_bar(*seen.health),
        f"**{seen.state.label}**",
        minions_fallen(wound.fell) if wound.fell else None,
        f"{seen.bodies} standing" if seen.bodies else None,
    )


def _dice(wound: Wound) -> str | None:
    if wound.dice is None:
        return None
    return small(in_brief(wound.dice), conversion_note(wound.pool) if wound.pool else None)


def _lessened(scene: Scene, wound: Wound) -> str | None:
    """Return what lessened the damage, if the table may know the creature's numbers."""
    if not visible_state(scene, wound.creature).health:
        return None
    reduced = f"Less damage reduction {wound.reduction}" if wound.reduction else None
    return small(wound.halved_by and f"Halved by {plain(wound.halved_by)}", reduced)


def enemy_wounds_card(scene: Scene, wounds: Sequence[Wound]) -> Card:
    """Return the private card of the Health that enemies have left."""
    rows = []
    for wound in wounds:
        enemy, whole = wound.creature, full_health(scene, wound.creature)
        reduced = f"{wound.amount} less reduction {wound.reduction}" if wound.reduction else None
        rows += [f"{bold(enemy.name)} {progress_bar(whole - enemy.damage, whole)}", small(reduced)]
    return Card([lines(*rows)], Colour.SECRET, private=True)


def wounds_summary(scene: Scene, wounds: Sequence[Wound], *, healing: bool) -> str:
    """Return damage or healing as plain sentences, for the journal."""
    sentences = []
    for wound in wounds:
        amount = amount_healed(scene, wound) if healing else wound.amount
        sentences.append(f"{wound.creature.mention} {'healed' if healing else 'took'} {amount} damage")
    return "; ".join(sentences)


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
