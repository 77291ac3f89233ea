"""A scene that works out every answer afresh, and the answers by which to compare it with one that does not."""

from rules.model.traits import BATTLE, Attribute, Stat
from rules.modifiers.amounts import rank
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import state
from rules.modifiers.prepared import castable_spells, count_prepared
from rules.modifiers.rolls import roll_modifiers
from rules.modifiers.sources import sources
from rules.modifiers.stats import stat


class _Forgetful(dict):
    def __setitem__(self, key, value):
        pass


def without_caches(scene):
    """Switch off both sorts of cached answer in a scene that has not been used yet, and return it."""
    scene.shared_copies, scene.passing_answers = _Forgetful(), _Forgetful()
    return scene


def derived_answers(scene):
    """Return what each creature's effects come to, by its id."""
    return {
        creature.id: (
            [(source.label, source.holder.id, source.entry.effects) for source in sources(scene, creature)],
            [rank(scene, creature, attribute) for attribute in Attribute],
            [stat(scene, creature, which) for which in (Stat.HEALTH, Stat.DEFENSE)],
            state(scene, creature),
            castable_spells(scene, creature),
            count_prepared(scene, creature, "any"),
            roll_modifiers(scene, creature, Situation("test", BATTLE)),
        )
        for creature in scene.everyone()
    }
