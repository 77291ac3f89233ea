"""What follows from how things stand: spells that can no longer last, and those whose Health has run out."""

from collections.abc import Iterator

from rules.character.timed_effects import end_effects
from rules.character.usables import usables
from rules.character.wounds import fall_if_down
from rules.combat.order import is_enemy_elsewhere
from rules.engine.death_steps import death_step_for
from rules.magic.maintaining import all_maintained, castings_on, dismiss, drop_items, end_casting
from rules.model.campaign import Campaign
from rules.model.creatures import Character, Monster
from rules.model.deed_state import DeathSave, News
from rules.model.homebrew import Homebrew
from rules.model.scene import CREATURES, Scene
from rules.model.steps import DeathStep
from rules.model.timed_effects import Casting, TimedEffect
from rules.model.traits import State
from rules.modifiers.applicable import immunity
from rules.modifiers.health import state

EXPIRY_KINDS = {*(model.kind for model in CREATURES), Campaign.kind, Homebrew.kind}
"""The kinds of record whose change calls for it."""


def expire(scene: Scene) -> list[object]:
    """One may bring on the other, so it goes round until nothing more happens."""
    results: list[object] = []
    while found := [*_lapses(scene), *_falls(scene)]:
        results += filter(None, found)
    return results


def _news(scene: Scene, about: int, text: str, save: DeathSave | None = None) -> News | None:
    """Return None for what happens to an enemy in another channel, which this one is not told."""
    return None if is_enemy_elsewhere(scene, about, scene.audience.channel) else News(text=text, save=save)


def _lapses(scene: Scene) -> Iterator[News | None]:
    day, held_up = scene.campaign.day, all_maintained(scene)
    for bond in {key: bond for each in scene.everyone() for key, bond in castings_on(each).items()}.values():
        if reason := _why_over(scene, bond, maintained=bond.id in held_up):
            end_casting(scene, bond)
            yield _news(scene, bond.caster, f"{bond.name} ends: {reason}.")
    for creature in scene.everyone():
        if isinstance(creature, Monster) and creature.bond and creature.felled and scene.read_or_none(creature.id):
            if not immunity(scene, creature, "destruction"):
                yield _news(scene, creature.id, f"{creature.mention} is destroyed.")
                dismiss(scene, creature)
        elif gone := [each for each in creature.effects if _has_run_out(scene, each)]:
            end_effects(scene, creature.id, gone.__contains__)
            names = ", ".join(dict.fromkeys(each.name for each in gone))
            yield _news(scene, creature.id, f"{names} ends on {creature.mention}.")
    spent = drop_items(
        scene, lambda i: (i.bond or 0) not in (0, *held_up) or bool(i.magic and 0 < i.magic.spoils < day)
    )
    yield from (News(text=f"{name}’s {item.label} is gone.") for name, item in spent)


def _has_run_out(scene: Scene, timed: TimedEffect) -> bool:
    needs_them = any(effect.when.versus == "them" or getattr(effect, "compelled", False) for effect in timed.effects)
    return 0 < timed.last_day < scene.campaign.day or (
        needs_them and bool(timed.about) and not scene.read_or_none(timed.about)
    )


def _why_over(scene: Scene, bond: Casting, *, maintained: bool) -> str | None:
    caster = scene.read_or_none(bond.caster)
    if caster is None:
        return "its caster is gone"
    if caster.dead if isinstance(caster, Character) else caster.felled:
        return f"{caster.mention} is {'dead' if isinstance(caster, Character) else 'down'}"
    if not maintained:
        return None
    if bond.aura and bond.id not in castings_on(caster):
        return "it has run its course"
    if not (bond.excused or bond.bound) and all(each.key != bond.key for each in usables(scene, caster)):
        return f"{caster.mention} no longer has it ready"
    return None


def _falls(scene: Scene) -> Iterator[News | DeathStep | None]:
    for seen in scene.everyone():
        if (
            not seen.felled
            and (seen.effects or scene[type(seen)].has_opened(seen.id))
            and state(scene, seen) == State.DOWN
        ):
            creature = scene.creature(seen.id)
            save = fall_if_down(scene, creature)
            yield _news(scene, creature.id, f"{creature.mention} has no Health left, and is down.", save)
            if save and save.deadly:
                yield death_step_for(scene, creature.id)
