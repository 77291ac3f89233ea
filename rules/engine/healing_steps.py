"""A treatment's healing as a step: the second in a day asks the patient for a condition."""

from typing import NamedTuple

from rules.character.conditions import add_condition
from rules.character.wounds import Wound, heal_damage
from rules.checks.treating import possible_conditions
from rules.model.deed_state import TriggerEvent
from rules.model.scene import Scene
from rules.model.steps import CANCEL, HealingStep, Prompt
from rules.modifiers.health import state


class Recovered(NamedTuple):
    wound: Wound
    condition: str | None


def ask(scene: Scene, recovery: HealingStep) -> Prompt | None:
    if not recovery.costs_condition:
        return None
    patient = scene.character(recovery.patient)
    choices = {name: f"Become {name}" for name in possible_conditions(scene, patient)}
    details = [f"A second treatment in a day heals {recovery.amount}, for a new condition."]
    return Prompt(
        patient.owner, f"{patient.name} is treated again", details, choices | {CANCEL: "Go without"}, public=True
    )


def perform(scene: Scene, recovery: HealingStep, answer: str | None) -> list[object]:
    patient = scene.character(recovery.patient)
    if answer:
        add_condition(scene, patient, answer)
    scene.cues.append(TriggerEvent("treated", patient.id))
    healed = heal_damage(scene, patient, recovery.amount)
    return [Recovered(Wound(patient, healed, None, 0, healed, state(scene, patient)), answer)]
