"""Treating wounds."""

from collections.abc import Sequence

from rules.checks.pools import sheet_pool
from rules.errors import InFightError, RuleError
from rules.hints import Hint
from rules.model.checks import Check, Declaration, Treatment
from rules.model.creatures import Character, Creature, Monster, is_hazard
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.traits import Origin
from rules.modifiers.applicable import immunity, special_rule
from rules.modifiers.load import conditions

METHODS = ("Bind Wounds", "Surgery")
"""The emphases that treat a person."""
HEAL_ANIMAL = "Heal Animal"
Patient = Character | Monster


def as_patient(creature: Creature) -> Patient:
    """Return the creature, or refuse one whose Health the bot does not keep."""
    if not isinstance(creature, Patient) or is_hazard(creature):
        raise RuleError(f"{creature.name} has no Health here to treat.", Hint.TREAT)
    return creature


def _methods_for(patient: Patient, method: str | None) -> Sequence[str]:
    """Return the emphases that may treat the patient: the one that was named, or else all that suit them."""
    if not (isinstance(patient, Monster) and patient.nature.origin == Origin.ANIMAL):
        return [method] if method else METHODS
    if method:
        raise RuleError(
            f"{patient.name} is an animal, and is treated with {HEAL_ANIMAL}. Leave out the method.", Hint.TREAT
        )
    return [HEAL_ANIMAL]


def declare_treatment(
    scene: Scene, user: int, healer: Character, patient: Patient, method: str | None, *, by_gm: bool = False
) -> Declaration:
    """Return a healer's test to treat a patient, by `method` or else by the one that has the best pool."""
    check_treatable(scene, patient)
    for each in () if by_gm else (healer, patient):
        if combatant := scene[Combatant].read_or_none(each.id):
            why = "treatment takes a minute for each point healed. A GM can allow it, by running the command for you."
            raise InFightError(each.name, combatant.fight, why, Hint.SHOW_FIGHT)
    checks = [Check(skill=scene.catalogue.skill_ids[name], emphasis=name) for name in _methods_for(patient, method)]

    def pool_quality(check: Check) -> tuple[int, int]:
        plan = sheet_pool(scene, healer, check)
        return plan.pool.worth, plan.influence.rerolls

    label = "treating " + ("their own wounds" if patient is healer else patient.mention)
    return Declaration(
        user=user,
        character=healer.id,
        check=max(checks, key=pool_quality),
        label=label,
        purpose=Treatment(patient=patient.id),
    )


def was_treated_today(scene: Scene, patient: Patient) -> bool:
    return patient.treated_day == scene.campaign.day


def possible_conditions(scene: Scene, patient: Creature) -> list[str]:
    """Return the common conditions that a creature could still gain, such as for the price of a second treatment."""
    present = conditions(scene, patient)
    if immunity(scene, patient, "gaining-conditions"):
        return []
    return [
        name
        for name in scene.catalogue.common_conditions
        if name not in present and len(present) < len(scene.catalogue.burdens)
    ]


def check_treatable(scene: Scene, patient: Patient) -> None:
    """Refuse a patient who is unhurt, cannot heal, or has no room for the condition that another treatment costs."""
    if not patient.damage:
        raise RuleError(f"{patient.name} is unhurt.", Hint.TREAT)
    if cause := special_rule(scene, patient, "no-healing"):
        raise RuleError(f"{patient.name} cannot heal, because of {cause}.", Hint.REMOVE_NAMED_EFFECT.with_values(cause))
    if was_treated_today(scene, patient) and not possible_conditions(scene, patient):
        raise RuleError(
            f"{patient.name} has been treated today, and has no room for the condition that more would cost.", Hint.REST
        )
