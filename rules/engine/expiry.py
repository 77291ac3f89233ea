"""What ends by itself after an act: spells and items that can no longer last, and creatures with no Health left."""

from collections.abc import Iterator

from rules.character.minions import recount_bodies
from rules.character.timed_effects import end_effects
from rules.character.usables import usables
from rules.character.wounds import fall_if_down
from rules.combat.order import enemy_channel
from rules.engine.death_steps import death_step_for
from rules.engine.results import Results
from rules.magic.maintaining import all_maintained, castings_on, dismiss, drop_items, end_casting
from rules.model.campaign import Campaign
from rules.model.creatures import Character, Creature, Monster, is_group
from rules.model.events import (
    CastingLapsed,
    EffectsEnded,
    Event,
    Fell,
    ItemExpired,
    LapseReason,
    MinionsFell,
    SummonDestroyed,
)
from rules.model.gear import Item
from rules.model.homebrew import Homebrew
from rules.model.scene import CREATURES, Scene
from rules.model.steps import DeathStep
from rules.model.timed_effects import Casting, TimedEffect
from rules.model.traits import State
from rules.modifiers.applicable import immunity
from rules.modifiers.health import bodies_standing, state

EXPIRY_KINDS = {*(model.kind for model in CREATURES), Campaign.kind, Homebrew.kind}
"""The kinds of record whose change can make something expire."""


def expire(scene: Scene) -> Results:
    """End what can no longer last, and fell whoever has no Health left.

    Either may bring on the other, so this repeats until nothing more happens.
    """
    results: Results = []
    while latest := [*_lapses(scene), *_fallen_minions(scene), *_falls(scene)]:
        results += latest
    return results


def _lapses(scene: Scene) -> Iterator[Event]:
    maintained = all_maintained(scene)
    yield from _lapsed_castings(scene, maintained)
    yield from _lapses_on_creatures(scene)
    yield from _expired_items(scene, maintained)


def _lapses_on_creatures(scene: Scene) -> Iterator[Event]:
    """Dismiss each felled summons, and end each timed effect that has run out."""
    for creature in scene.everyone():
        if isinstance(creature, Monster) and creature.bond and creature.felled and scene.read_or_none(creature.id):
            if not immunity(scene, creature, "destruction"):
                yield SummonDestroyed(who=creature.mention, channel=enemy_channel(scene, creature.id))
                dismiss(scene, creature)
        elif over := [
            timed for timed in creature.effects if _has_run_out(scene, timed) or _is_broken(scene, creature, timed)
        ]:
            end_effects(scene, creature.id, over.__contains__)
            names = [*dict.fromkeys(timed.name for timed in over)]
            yield EffectsEnded(who=creature.mention, effects=names, channel=enemy_channel(scene, creature.id))


def _lapsed_castings(scene: Scene, maintained: dict[int, Casting]) -> Iterator[Event]:
    castings = {key: casting for creature in scene.everyone() for key, casting in castings_on(creature).items()}
    for casting in castings.values():
        caster = scene.read_or_none(casting.caster)
        if reason := _why_over(scene, casting, caster, maintained=casting.id in maintained):
            end_casting(scene, casting)
            yield CastingLapsed(
                casting=casting.name,
                caster=caster.mention if caster else None,
                reason=reason,
                channel=enemy_channel(scene, casting.caster),
            )


def _expired_items(scene: Scene, maintained: dict[int, Casting]) -> list[Event]:
    day = scene.campaign.day

    def is_over(item: Item) -> bool:
        unmade = bool(item.bond) and item.bond not in maintained
        return unmade or bool(item.magic and 0 < item.magic.spoils < day)

    return [ItemExpired(who=bearer, item=item.label) for bearer, item in drop_items(scene, is_over)]


def _has_run_out(scene: Scene, timed: TimedEffect) -> bool:
    """Return whether an effect's last day has passed, or the creature that it is about has left the game."""
    needs_them = any(effect.when.versus == "them" or getattr(effect, "compelled", False) for effect in timed.effects)
    return 0 < timed.last_day < scene.campaign.day or (
        needs_them and bool(timed.about) and not scene.read_or_none(timed.about)
    )


def _is_broken(scene: Scene, holder: Creature, timed: TimedEffect) -> bool:
    """Return whether the holder has become immune to a hold, or whoever keeps an effect up is down or gone."""
    if timed.hindrance == "restraint" and immunity(scene, holder, timed.hindrance):
        return True
    if "source-down" not in timed.breaks:
        return False
    source = scene.read_or_none(timed.source)
    return source is None or source.felled


def _why_over(scene: Scene, casting: Casting, caster: Creature | None, *, maintained: bool) -> LapseReason | None:
    if caster is None:
        return "caster-gone"
    if isinstance(caster, Character) and caster.dead:
        return "caster-dead"
    if not isinstance(caster, Character) and caster.felled:
        return "caster-down"
    if not maintained:
        return None
    if casting.aura and casting.id not in castings_on(caster):
        return "ran-out"
    if not (casting.excused or casting.bound) and all(usable.key != casting.key for usable in usables(scene, caster)):
        return "not-ready"
    return None


def _fallen_minions(scene: Scene) -> Iterator[Event]:
    """Fell the wounded minions whose Health has shrunk to their wounds."""
    for group in filter(is_group, scene.everyone()):
        if (group.effects or scene[type(group)].has_opened(group.id)) and (fell := recount_bodies(scene, group)):
            standing = bodies_standing(scene, group)
            yield MinionsFell(who=group.mention, fell=fell, standing=standing, channel=enemy_channel(scene, group.id))


def _falls(scene: Scene) -> Iterator[Fell | DeathStep]:
    for seen in scene.everyone():
        if (
            not seen.felled
            and (seen.effects or scene[type(seen)].has_opened(seen.id))
            and state(scene, seen) == State.DOWN
        ):
            creature = scene.creature(seen.id)
            save = fall_if_down(scene, creature)
            yield Fell(who=creature.mention, save=save, channel=enemy_channel(scene, creature.id))
            if save and save.deadly:
                yield death_step_for(scene, creature.id)
