"""The Spellcraft test that a spell calls for when it is not rolled against Defense."""

from collections.abc import Sequence

from rules.checks.rolling import tn_changes
from rules.combat.creature_checks import pool_for
from rules.model.catalogue import BookEntry
from rules.model.checks import Check, Declaration
from rules.model.creatures import Character, Creature
from rules.model.deeds import SummonDeed
from rules.model.scene import Scene
from rules.model.traits import Origin
from rules.modifiers.sources import is_foe


def as_attack(scene: Scene, caster: Creature, check: Check, targets: Sequence[Creature]) -> Check:
    """Return the check as an attack on the targets.

    One roll serves them all, so it is made against whichever leaves the worst pool. Allies count only if no foe is
    among them.
    """
    attack = check.model_copy(update={"attack": True, "tags": ["attack"]})
    others = [each for each in targets if each.id != caster.id]
    foes = [each for each in others if is_foe(scene, each.id) != is_foe(scene, caster.id)]

    def worth(candidate: Check) -> tuple[int, int]:
        sheet_pool = pool_for(scene, caster, candidate)
        return sheet_pool.pool.worth, sheet_pool.influence.explode

    return min((attack.model_copy(update={"versus": each.id}) for each in foes or others), key=worth, default=attack)


def is_binding_hindered(scene: Scene, caster: Creature, entry: BookEntry, check: Check) -> bool:
    """Return whether the entry binds an elemental where an Asset gives that a TN, so that it must be tested for."""
    binds = any(isinstance(deed, SummonDeed) and deed.origin == Origin.ELEMENTAL for deed in entry.do)
    if not (binds and isinstance(caster, Character)):
        return False
    declaration = Declaration(user=caster.owner, character=caster.id, check=check)
    return sum(change.pool.flat for change in tn_changes(scene, declaration)) > 0
