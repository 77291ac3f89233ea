"""Putting timed effects on creatures, and taking them off."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.errors import RuleError
from rules.hints import Hint
from rules.model.amounts import Scaled
from rules.model.creatures import Creature
from rules.model.deed_state import DeedState
from rules.model.deeds import Break, Deed, Effect, LastingEffect, Trigger
from rules.model.events import EffectsEnded
from rules.model.fight import Combatant, Fight
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.modifiers.amounts import Values, evaluate
from rules.names import fold

TIMED_EFFECT_LIMIT = 60
"""The most timed effects that one creature can have."""
COPY_LIMIT = 20
"""The most effects that pile up in one timed effect that stacks."""


def can_last(scene: Scene, holder: Creature, lasting: LastingEffect) -> bool:
    """Return whether the effect's duration can be tracked on this holder. Turns and rounds exist only in a fight."""
    timeless = lasting.until in ("maintained", "next-battle", "used", "removed") and not lasting.rounds
    return timeless or bool(lasting.days) or scene[Combatant].read_or_none(holder.id) is not None


def next_turn_deeds(lasting: LastingEffect) -> list[Deed]:
    """Return the deeds that an effect would trigger at the next turn, to be done at once outside a fight."""
    triggers = (each for each in lasting.effects if isinstance(each, Trigger) and not lasting.rounds)
    return [deed for each in triggers if each.on in ("turn", "source-turn") for deed in each.do]


def apply_effect(
    scene: Scene,
    holder: Creature,
    lasting: LastingEffect,
    deed_state: DeedState,
    about: int | None = None,
    *,
    by_gm: bool = False,
) -> None:
    """Put a lasting effect on a creature, as a timed effect.

    It replaces an effect of the same name from the same source, unless it stacks. `deed_state` is that of the deed that
    applies it, whose actor is the "my" of `my-next-turn`. `about` is the id of another creature that the effect
    concerns.
    """
    if not can_last(scene, holder, lasting):
        raise RuleError(
            f"{holder.name} is not in a fight, so it cannot end with a turn, a round or a fight.",
            Hint.ADD_LASTING_EFFECT,
        )
    source = scene.read_or_none(deed_state.source) or holder
    timed = TimedEffect(**{name: getattr(lasting, name) for name in LastingEffect.model_fields})
    timed.name, timed.chosen = lasting.name or deed_state.name, lasting.chosen or deed_state.chosen
    timed.source, timed.about, timed.values, timed.by_gm = deed_state.source, about, deed_state.values, by_gm
    timed.bond = None if _outlasts_its_casting(lasting) else deed_state.bond
    timed.last_day = scene.campaign.day + lasting.days - 1 if lasting.days else 0
    if lasting.until != "maintained":
        timed.effects = [_with_amounts_fixed(scene, source, effect, deed_state.values) for effect in lasting.effects]
    combatant = scene[Combatant].read_or_none(holder.id)
    if combatant and (lasting.rounds or lasting.until not in ("maintained", "removed")):
        fight = scene[Fight].get_or_create(combatant.fight)
        timed.during, timed.last_round = fight.turn_id, fight.round + (lasting.rounds - 1 if lasting.rounds else 1)
        timed.whose = deed_state.actor if lasting.until == "my-next-turn" else holder.id
        timed.until = "next-turn" if lasting.until == "my-next-turn" else lasting.until
    alike = [each for each in holder.effects if _identity(each) == _identity(timed)]
    if lasting.stacks:
        timed.effects = [*(effect for each in alike for effect in each.effects), *timed.effects][-COPY_LIMIT:]
    others = [each for each in holder.effects if _identity(each) != _identity(timed)]
    if len(others) >= TIMED_EFFECT_LIMIT:
        raise RuleError(f"{holder.name} has {TIMED_EFFECT_LIMIT} effects, which is the most.", Hint.REMOVE_EFFECT)
    holder.effects = [*others, timed]


def _outlasts_its_casting(lasting: LastingEffect) -> bool:
    """Return whether an effect stays after its casting ends, as a poison or being knocked down does."""
    bare = not (lasting.effects or lasting.affliction or lasting.helpless or lasting.offer)
    return lasting.until == "removed" or (bare and lasting.until != "maintained")


def _identity(timed: TimedEffect) -> tuple[object, ...]:
    """Return a value that is equal for timed effects that replace, or stack onto, each other."""
    if timed.stacks:
        return fold(timed.name), timed.by_gm
    casting = timed.bond.id if timed.bond and timed.until == "maintained" else None
    return fold(timed.name), timed.by_gm, timed.source, timed.about, casting, *timed.chosen


def _with_amounts_fixed(scene: Scene, source: Creature, effect: Effect, values: Values) -> Effect:
    """Return a copy of an effect with its amounts worked out now, so that later changes to the source leave it be."""
    amounts: Iterable[tuple[str, Any]] = (
        (name, value)
        for name, value in effect
        if isinstance(value, Scaled) or (name in ("add", "per", "flat") and isinstance(value, list))
    )
    return effect.model_copy(update={name: evaluate(scene, source, amount, values) for name, amount in amounts})


def break_effects(scene: Scene, creature: Creature, event: Break, by: int | None = None) -> None:
    """End the creature's timed effects that this event breaks, and tell the table. `by` is who caused the event."""
    for timed in creature.effects:
        if event in timed.breaks or (event == "hurt" and "hurt-by-others" in timed.breaks and by != timed.about):
            creature.effects = [each for each in creature.effects if each is not timed]
            scene.cues.append(EffectsEnded(who=creature.mention, effects=[timed.name]))


def end_effects(scene: Scene, creature_id: int, is_over: Callable[[TimedEffect], bool]) -> None:
    """End each of a creature's timed effects for which `is_over` returns True."""
    if any(map(is_over, scene.read(creature_id).effects)):
        creature = scene.creature(creature_id)
        creature.effects = [effect for effect in creature.effects if not is_over(effect)]


def use_up_effects(creature: Creature, modifiers: list[Modifier]) -> None:
    """End the creature's single-use effects that gave one of these modifiers to a roll."""
    labels = {modifier.label for modifier in modifiers}
    creature.effects = [each for each in creature.effects if not (each.until == "used" and each.name in labels)]
