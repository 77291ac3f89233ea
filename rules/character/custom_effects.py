"""Timed effects that a GM or player describes, adds or ends by hand."""

from rules.character.timed_effects import (
    apply_effect,
)
from rules.dice.notation import parse_sum
from rules.dice.pool import Pool
from rules.errors import NeedsGmError, RuleError
from rules.hints import Example, Hint
from rules.model.amounts import fits_one_term
from rules.model.creatures import Character, Creature
from rules.model.deed_state import DeedState
from rules.model.deeds import Effect, LastingEffect, Until
from rules.model.effects import RollEffect, StatEffect
from rules.model.scene import Caller, Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import BATTLE, Stat
from rules.model.when import ALWAYS, When
from rules.names import clean, pick

EFFECT_LIMIT = 10
"""The most effects that the GMs can add to one creature by hand. Its player can add as many again."""
EFFECT_NAME_LIMIT = 24
BONUS_SUBJECTS = ("tests", "attacks", "damage", "battle", "defense", "reduction")
_EXAMPLE = Hint.ADD_EFFECT


def custom_effect(name: str, bonus: str | None, to: str, until: Until) -> LastingEffect:
    """Return the effect that a GM or player has described. With no bonus it is only a marker."""
    name = clean(name, "An effect's name", _EXAMPLE, EFFECT_NAME_LIMIT)
    if until == "used" and (bonus is None or to in ("defense", "reduction")):
        raise RuleError("Only a bonus to a roll can be used up.", _EXAMPLE)
    if bonus is None:
        return LastingEffect(name=name, until=until)
    return LastingEffect(name=name, until=until, effects=[bonus_effect(bonus, to, _EXAMPLE)])


def bonus_effect(bonus: str, to: str, example: Example, when: When = ALWAYS) -> Effect:
    """Return the effect of a typed bonus, such as "+1k0". `to` is one of `BONUS_SUBJECTS`, or "health"."""
    request = parse_sum(bonus, example, signed=True)
    pool, is_stat = request.pool, to in tuple(Stat)
    if request.handfuls or (is_stat and pool != Pool(flat=pool.flat)):
        raise RuleError("A bonus is a number or, for a roll, dice such as -1k1.", example)
    if not fits_one_term(pool):
        raise RuleError("That bonus is too large.", example)
    if is_stat:
        return StatEffect(kind="stat", stat=Stat(to), add=pool.flat)
    kind = {"attacks": "attack", "damage": "damage"}.get(to, "test")
    return RollEffect(kind="roll", to=kind, add=pool, when=When(test=[BATTLE]) if to == BATTLE else when)


def apply_effect_by_hand(
    scene: Scene, holder: Creature, lasting: LastingEffect, turn_of: Creature, *, by_gm: bool
) -> None:
    """Put a custom effect on a creature. One that lasts until `next-turn` ends with the next turn of `turn_of`."""
    added = [each for each in holder.effects if each.source == holder.id and not each.bond and each.by_gm == by_gm]
    if len(added) >= EFFECT_LIMIT:
        raise RuleError(
            f"{holder.name} has {EFFECT_LIMIT} effects, which is the most.",
            Hint.REMOVE_NAMED_EFFECT.with_values(added[0].name),
        )
    timed_by_actor = lasting.model_copy(update={"until": "my-next-turn"}) if lasting.until == "next-turn" else lasting
    apply_effect(
        scene, holder, timed_by_actor, DeedState(name=lasting.name, actor=turn_of.id, source=holder.id), by_gm=by_gm
    )


def end_effect_by_hand(scene: Scene, caller: Caller, holder: Creature, name: str) -> str:
    """End each effect of that name on the holder that the caller may end, and return the name."""
    named = pick(name, holder.effects, f"effect on {holder.name}", Hint.SHOW_FIGHT)
    ended = [each for each in holder.effects if each.name == named.name and _may_end(scene, caller, holder, each)]
    if not ended:
        raise NeedsGmError(f"{holder.name} cannot simply be rid of {named.name}. It runs its course, or a GM ends it.")
    holder.effects = [effect for effect in holder.effects if effect not in ended]
    return named.name


def _may_end(scene: Scene, caller: Caller, holder: Creature, timed: TimedEffect) -> bool:
    """Return whether the caller may end a timed effect.

    A GM may end any. A player may end what their character did to themselves, and may decline a friend's helpful spell
    or talent.
    """
    if caller.is_gm:
        return True
    if timed.by_gm or (timed.bond and timed.bond.bound):
        return False
    if timed.source == holder.id or not scene.seats.ever_filled:
        return True
    is_helpful = timed.bond is not None and timed.bond.type != "attack" and not (timed.helpless or timed.affliction)
    return is_helpful and isinstance(scene.read_or_none(timed.source), Character)
