"""Hands each kind of step to the functions that ask its question and perform it."""

from typing import assert_never

from rules.engine import (
    attack_steps,
    award_steps,
    cast_steps,
    check_steps,
    death_steps,
    downtime_steps,
    healing_steps,
    reaction_steps,
)
from rules.engine.deeds.dispatch import ask_for_deed, perform_deed
from rules.engine.results import Results
from rules.model.checks import Declaration
from rules.model.scene import Scene
from rules.model.steps import (
    AmendStep,
    AttackRollStep,
    AwardStep,
    CastStep,
    DamageStep,
    DeathStep,
    DeedStep,
    DowntimeStep,
    HealingStep,
    HitStep,
    Prompt,
    ReactionStep,
    SpreadStep,
    Step,
    ThreatStep,
    TriggerStep,
)


def question_of(scene: Scene, step: Step) -> Prompt | None:  # noqa: C901
    """Return what someone must answer before the step can be performed, or None if it can be performed now."""
    match step:
        case DeedStep():
            return ask_for_deed(scene, step)
        case ThreatStep() | DamageStep() | HitStep() | SpreadStep() | TriggerStep():
            return None
        case AttackRollStep():
            return attack_steps.ask_facts(scene, step)
        case Declaration():
            return check_steps.ask(scene, step)
        case CastStep():
            return cast_steps.ask(scene, step)
        case ReactionStep():
            return reaction_steps.ask(scene, step)
        case AmendStep():
            return reaction_steps.ask_to_amend(scene, step)
        case DeathStep():
            return death_steps.ask(scene, step)
        case HealingStep():
            return healing_steps.ask(scene, step)
        case AwardStep():
            return award_steps.ask(scene, step)
        case DowntimeStep():
            return downtime_steps.ask(scene, step)
        case _:
            assert_never(step)


def perform_step(scene: Scene, step: Step, answer: str | None) -> Results:  # noqa: C901
    """Perform a step. `answer` is the answer to its question, or None if it had none."""
    match step:
        case DeedStep():
            return perform_deed(scene, step, answer)
        case ThreatStep():
            return attack_steps.cue_threat(scene, step)
        case DamageStep():
            return attack_steps.land_strike(scene, step)
        case HitStep():
            return attack_steps.resolve_hit(scene, step)
        case SpreadStep():
            return cast_steps.spread(scene, step)
        case TriggerStep():
            scene.cues += step.cues
            return []
        case AttackRollStep():
            return attack_steps.roll_attack(scene, step, answer)
        case Declaration():
            return check_steps.perform(scene, step, answer)
        case CastStep():
            return cast_steps.perform(scene, step, answer)
        case ReactionStep():
            return reaction_steps.perform(scene, step, answer)
        case AmendStep():
            return reaction_steps.amend(scene, step, answer)
        case DeathStep():
            return death_steps.perform(scene, step, answer)
        case HealingStep():
            return healing_steps.perform(scene, step, answer)
        case AwardStep():
            return award_steps.perform(scene, step)
        case DowntimeStep():
            return downtime_steps.perform(scene, step, answer)
        case _:
            assert_never(step)
