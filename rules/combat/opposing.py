"""Setting a pool or a creature against those who make a called test."""

from rules.checks import called_tests
from rules.combat.creature_checks import roll_check
from rules.dice.pool import Pool
from rules.dice.throw import throw
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Ask, Check
from rules.model.creatures import Character, Creature, Monster
from rules.model.scene import Scene


def oppose_with_pool(scene: Scene, ask: Ask, pool: Pool) -> None:
    """Roll the GM's pool, and make its total the one to beat."""
    called_tests.oppose_with_total(ask, "the GM", throw(pool, scene.dice).total)


def oppose_with_creature(scene: Scene, ask: Ask, opponent: Creature, defense: Check) -> None:
    """Make a creature resist a called test. A monster rolls at once, and a character's player rolls with a tap."""
    if isinstance(opponent, Character):
        called_tests.oppose_with_character(ask, opponent, defense)
    elif isinstance(opponent, Monster):
        roll = roll_check(scene, scene.creature(opponent.id), called_tests.resisting_check(ask, defense))
        called_tests.oppose_with_total(ask, opponent.name, roll.throws[0].total, opponent.id)
    else:
        raise RuleError(f"{opponent.name} has no sheet. Give their pool instead.", Hint.ASK_OPPOSED_BY_POOL)
