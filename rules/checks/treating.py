"""Treating wounds."""

from rules.checks.pools import sheet_pool
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Check, Declaration, Treatment
from rules.model.creatures import Character, Creature
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.modifiers.applicable import immunity, special_rule
from rules.modifiers.load import conditions

METHODS = ("Bind Wounds", "Surgery")


def declare_treatment(
    scene: Scene, user: int, healer: Character, patient: Character, method: str | None, *, by_gm: bool = False
) -> Declaration:
    """Return a healer's test to treat a patient, by `method` or else by the one of `METHODS` with the better pool."""
    check_treatable(scene, patient)
    fighter = next((each for each in (healer, patient) if scene[Combatant].read_or_none(each.id)), None)
    if fighter and not by_gm:
        raise RuleError(
            f"{fighter.name} is in a fight, and treatment takes a minute for each point healed. "
            "A GM can allow it, by running the command for you.",
            Hint.SHOW_FIGHT,
        )
    checks = [Check(skill=scene.catalogue.skill_ids[name], emphasis=name) for name in ([method] if method else METHODS)]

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


def was_treated_today(scene: Scene, patient: Character) -> bool:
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


def check_treatable(scene: Scene, patient: Character) -> None:
    """Refuse a patient who is unhurt, cannot heal, or has no room for the condition that another treatment costs."""
    if not patient.damage:
        raise RuleError(f"{patient.name} is unhurt.", Hint.TREAT)
    if cause := special_rule(scene, patient, "no-healing"):
        raise RuleError(f"{patient.name} cannot heal, because of {cause}.", Hint.REMOVE_NAMED_EFFECT.with_values(cause))
    if was_treated_today(scene, patient) and not possible_conditions(scene, patient):
        raise RuleError(
            f"{patient.name} has been treated today, and has no room for the condition that more would cost.", Hint.REST
        )
