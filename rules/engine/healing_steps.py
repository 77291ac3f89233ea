"""A treatment's healing as a step: the second in a day asks the patient for a condition."""

from rules.character.conditions import add_condition
from rules.character.wounds import Wound, heal_damage
from rules.checks.treating import possible_conditions
from rules.engine.results import Recovered, Results
from rules.model.creatures import Enemy
from rules.model.deed_state import TriggerEvent
from rules.model.scene import Scene
from rules.model.steps import CANCEL, HealingStep, Prompt
from rules.modifiers.health import state


def ask(scene: Scene, step: HealingStep) -> Prompt | None:
    """Ask the patient which condition they gain, if this is their second treatment today."""
    if not step.costs_condition:
        return None
    patient = scene.creature(step.patient)
    choices = {name: f"Become {name}" for name in possible_conditions(scene, patient)}
    details = [f"A second treatment in a day heals {step.amount}, for a new condition."]
    return Prompt(
        patient.owner, f"{patient.name} is treated again", details, choices | {CANCEL: "Go without"}, public=True
    )


def perform(scene: Scene, step: HealingStep, answer: str | None) -> Results:
    """Heal the patient, who first gains the condition that they chose."""
    patient = scene.creature(step.patient)
    if answer:
        add_condition(scene, patient, answer)
    scene.cues.append(TriggerEvent("treated", patient.id))
    healed = heal_damage(scene, patient, step.amount)
    # What an enemy really healed would give its numbers away.
    shown = step.amount if isinstance(patient, Enemy) else healed
    return [Recovered(Wound(patient, shown, None, 0, shown, state(scene, patient)), answer)]
