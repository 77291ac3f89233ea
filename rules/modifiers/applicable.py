"""The effects that apply to a creature in a situation: its own, its allies', and its opponent's."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.model.creatures import Creature
from rules.model.deeds import Effect
from rules.model.effects import Conditional, Hindrance, IgnoreEffect, Rule, RuleEffect
from rules.model.scene import Scene
from rules.modifiers.circumstances import Situation, judge_when
from rules.modifiers.health import SourcedEffect
from rules.modifiers.held_entries import Source
from rules.modifiers.sources import effect_reaches, sources

E = TypeVar("E", bound=Conditional)
ANY_TIME = Situation()


def applicable_effects(
    scene: Scene,
    creature: Creature,
    situation: Situation,
    wanted: Callable[[Effect], bool],
    found: list[Source] | None = None,
) -> tuple[list[SourcedEffect], list[tuple[Effect, str]]]:
    """The wanted effects that apply, and those that would if the table supplied a fact. `found` is its sources."""
    views = [(creature, sources(scene, creature) if found is None else found, situation, False)]
    if situation.kind and situation.versus != creature.id and (other := scene.read_or_none(situation.versus)):
        theirs = situation._replace(versus=creature.id, stance=None, test=situation.opposing or situation.test)
        views.append((other, [each._replace(hindrance="effects") for each in sources(scene, other)], theirs, True))
    applying: list[SourcedEffect] = []
    possible: list[tuple[Effect, str]] = []
    for holder, candidates, seen, against in views:
        for source in candidates:
            for effect in source.entry.effects:
                if not (wanted(effect) and effect.against == against and effect_reaches(source, effect, holder)):
                    continue
                verdict = source.label != situation.without and judge_when(scene, holder, source, effect.when, seen)
                if verdict is True:
                    applying.append((source, effect))
                elif verdict:
                    possible.append((effect, verdict))
    return applying, possible


def effects_of_kind(
    scene: Scene, creature: Creature, kind: type[E], situation: Situation = ANY_TIME
) -> list[tuple[Source, E]]:
    found, _ = applicable_effects(scene, creature, situation, lambda effect: isinstance(effect, kind))
    return [(source, effect) for source, effect in found if isinstance(effect, kind)]


def ignored_hindrances(applying: Iterable[SourcedEffect]) -> dict[str | None, str]:
    """Each hindrance that is ignored, with the name of what ignores it."""
    return {
        what: source.label for source, effect in applying if isinstance(effect, IgnoreEffect) for what in effect.what
    }


def immunity(scene: Scene, creature: Creature, hindrance: Hindrance) -> str | None:
    return ignored_hindrances(effects_of_kind(scene, creature, IgnoreEffect)).get(hindrance)


def special_rule(scene: Scene, creature: Creature, rule: Rule, situation: Situation = ANY_TIME) -> str | None:
    """The name of what switches it on."""
    found, _ = applicable_effects(
        scene, creature, situation, lambda effect: isinstance(effect, RuleEffect) and effect.rule == rule
    )
    return found[0][0].label if found else None
