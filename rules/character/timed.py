"""Putting timed effects on creatures, and taking them off."""

from collections.abc import Callable

from rules.dice.notation import parse_sum
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.creatures import Creature
from rules.model.effects import Effect, RankAmount, RollEffect, RulingAmount, StatEffect, ValueAmount, When
from rules.model.fight import Combatant, Fight
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.timed import Lasting, Timed, Until
from rules.model.traits import BATTLE, Stat
from rules.modifiers.amounts import evaluate
from rules.names import clean, fold, pick

EFFECT_LIMIT = 10
EFFECT_NAME_LIMIT = 24
SUBJECTS = ("tests", "attacks", "damage", "battle", "defense", "reduction")
_EXAMPLE = "/effect add name:Blinded bonus:-1k1 to:attacks"


def put_on(
    scene: Scene, holder: Creature, lasting: Lasting, source: Creature, *, whose: int | None = None, dealt: int = 0
) -> None:
    """It replaces one of that name from that source. A `next-turn` is the holder's, unless `whose` says otherwise."""
    place = scene[Combatant].glance(holder.id)
    fight = scene[Fight].of(place.fight) if place else None
    if fight is None and lasting.until not in ("used", "removed"):
        raise RuleError(
            f"{holder.name} is not in a fight, so it cannot end with a turn, a round or a fight.",
            f"{_EXAMPLE} until:removed",
        )
    others = [each for each in holder.effects if (fold(each.name), each.source) != (fold(lasting.name), source.id)]
    timed = Timed(
        name=lasting.name,
        until=lasting.until,
        reaction=lasting.reaction,
        effects=[_fixed(scene, source, effect, dealt) for effect in lasting.effects],
        source=source.id,
    )
    if fight and lasting.until != "removed":
        timed.whose, timed.during, timed.last_round = whose or holder.id, fight.turn_id, fight.round + 1
    holder.effects = [*others, timed]


def _fixed(scene: Scene, source: Creature, effect: Effect, dealt: int) -> Effect:
    amounts = ((name, value) for name, value in effect if isinstance(value, RankAmount | RulingAmount | ValueAmount))
    return effect.model_copy(update={name: evaluate(scene, source, amount, dealt) for name, amount in amounts})


def end_effects(scene: Scene, key: int, is_over: Callable[[Timed], bool]) -> None:
    if any(map(is_over, scene.glance(key).effects)):
        creature = scene.creature(key)
        creature.effects = [effect for effect in creature.effects if not is_over(effect)]


def use_up(creature: Creature, modifiers: list[Modifier]) -> None:
    labels = {modifier.label for modifier in modifiers}
    creature.effects = [each for each in creature.effects if not (each.until == "used" and each.name in labels)]


def custom(holder: Creature, name: str, bonus: str | None, to: str, until: Until) -> Lasting:
    """An effect as a GM or player describes it. With no bonus it is only a marker."""
    name = clean(name, "An effect's name", _EXAMPLE, EFFECT_NAME_LIMIT)
    if len(holder.effects) >= EFFECT_LIMIT:
        raise RuleError(
            f"{holder.name} has {EFFECT_LIMIT} effects, which is the most.",
            f"/effect remove name:{holder.effects[0].name}",
        )
    if until == "used" and (bonus is None or to in ("defense", "reduction")):
        raise RuleError("Only a bonus to a roll can be used up.", _EXAMPLE)
    if bonus is None:
        return Lasting(name=name, until=until)
    request = parse_sum(bonus, _EXAMPLE, signed=True)
    pool = request.pool
    if request.handfuls or (to in ("defense", "reduction") and pool != Pool(flat=pool.flat)):
        raise RuleError("A bonus is a number or, for a roll, dice such as -1k1.", _EXAMPLE)
    if to in ("defense", "reduction"):
        return Lasting(name=name, until=until, effects=[StatEffect(kind="stat", stat=Stat(to), add=pool.flat)])
    kind = {"attacks": "attack", "damage": "damage"}.get(to, "test")
    effect = RollEffect(kind="roll", to=kind, add=pool, when=When(test=[BATTLE] * (to == BATTLE)))
    return Lasting(name=name, until=until, effects=[effect])


def take_off(holder: Creature, name: str) -> str:
    name = pick(name, holder.effects, f"effect on {holder.name}", "/fight show").name
    holder.effects = [effect for effect in holder.effects if effect.name != name]
    return name
