"""The effects that apply to a creature in a situation: its own, its allies', and its opponent's."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from rules.model.creatures import Creature
from rules.model.deeds import Effect
from rules.model.effects import Conditional, Hindrance, IgnoreEffect, Rule
from rules.model.scene import Scene
from rules.modifiers.circumstances import Situation, judge_when
from rules.modifiers.health import SourcedEffect
from rules.modifiers.held_entries import Source
from rules.modifiers.sources import effect_reaches, sources

E = TypeVar("E", bound=Conditional)
ANY_TIME = Situation()


class Applicable(NamedTuple):
    applying: list[SourcedEffect]
    possible: list[tuple[Effect, str]]
    """Each effect that would apply if the table confirmed a fact, with that fact."""


def applicable_effects(
    scene: Scene,
    creature: Creature,
    situation: Situation,
    wanted: Callable[[Effect], bool],
    its_sources: Sequence[Source] | None = None,
) -> Applicable:
    """Return the wanted effects that apply to the creature, and those that might.

    On a roll these include what its opponent holds against it. `its_sources` replaces the creature's usual sources.
    """
    candidates = sources(scene, creature) if its_sources is None else its_sources
    result = _judged(scene, creature, candidates, situation, wanted, against=False)
    if situation.kind and situation.versus != creature.id and (opponent := scene.read_or_none(situation.versus)):
        theirs = situation._replace(versus=creature.id, stance=None, test=situation.opposing or situation.test)
        hindering = effects_against(scene, opponent, theirs, wanted)
        result.applying.extend(hindering.applying)
        result.possible.extend(hindering.possible)
    return result


def effects_against(
    scene: Scene, holder: Creature, situation: Situation, wanted: Callable[[Effect], bool]
) -> Applicable:
    """Return the wanted effects on whoever rolls against their holder. `situation` is from the holder's side."""
    return _judged(scene, holder, _hindering_sources(scene, holder), situation, wanted, against=True)


def _judged(
    scene: Scene,
    holder: Creature,
    candidates: Iterable[Source],
    situation: Situation,
    wanted: Callable[[Effect], bool],
    *,
    against: bool,
) -> Applicable:
    result = Applicable([], [])
    for source in candidates:
        for effect in source.entry.effects:
            if not (wanted(effect) and effect.against == against and effect_reaches(source, effect, holder)):
                continue
            if source.label == situation.without:
                continue
            verdict = judge_when(scene, holder, source, effect.when, situation)
            if verdict is True:
                result.applying.append((source, effect))
            elif verdict:
                result.possible.append((effect, verdict))
    return result


def _hindering_sources(scene: Scene, opponent: Creature) -> list[Source]:
    """Return the sources with effects on whoever rolls against this creature. To the roller they count as `effects`."""
    return [
        source._replace(hindrance="effects")
        for source in sources(scene, opponent)
        if any(effect.against for effect in source.entry.effects)
    ]


def effects_of_kind(
    scene: Scene, creature: Creature, kind: type[E], situation: Situation = ANY_TIME
) -> list[tuple[Source, E]]:
    """Return the effects of one class that apply to the creature, each with its source."""
    applying, _ = applicable_effects(scene, creature, situation, lambda effect: isinstance(effect, kind))
    return [(source, effect) for source, effect in applying if isinstance(effect, kind)]


def ignored_hindrances(applying: Iterable[SourcedEffect]) -> dict[str | None, str]:
    """Return each hindrance that these effects ignore, with the name of what ignores it."""
    return {
        what: source.label for source, effect in applying if isinstance(effect, IgnoreEffect) for what in effect.what
    }


def immunity(scene: Scene, creature: Creature, hindrance: Hindrance) -> str | None:
    """Return the name of what lets the creature ignore the hindrance just now, if anything does."""
    return ignored_hindrances(effects_of_kind(scene, creature, IgnoreEffect)).get(hindrance)


def special_rule(scene: Scene, creature: Creature, rule: Rule, situation: Situation = ANY_TIME) -> str | None:
    """Return the name of what switches the special rule on for the creature, if anything does."""
    applying, _ = applicable_effects(
        scene, creature, situation, lambda effect: effect.kind == "rule" and effect.rule == rule
    )
    return next((source.label for source, _ in applying), None)
