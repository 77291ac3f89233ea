"""Setting a pool or a creature against those who make a called test."""

from rules.checks import called_tests
from rules.checks.pools import situation_of
from rules.combat.creature_checks import pool_for, roll_check
from rules.dice.pool import Pool
from rules.dice.throw import throw
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Ask, Check, Matchup
from rules.model.creatures import Character, Creature, Monster
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.modifiers.applicable import special_rule
from rules.modifiers.circumstances import Situation
from rules.modifiers.rolls import modifiers_against

_STEALTH, _OBSERVATION = "stealth", "observation"


def oppose_with_pool(scene: Scene, ask: Ask, pool: Pool) -> None:
    """Roll the GM's pool, and make its total the one to beat."""
    called_tests.oppose_with_total(ask, "the GM", throw(pool, scene.dice).total)
    for character_id, check in ask.checks.items():
        hindrances = modifiers_against(scene, scene.read(character_id), situation_of(check, check.attribute))
        ask.matchups[character_id] = Matchup(shifts=_flat_parts(hindrances))


def oppose_with_creature(scene: Scene, ask: Ask, opponent: Creature, defense: Check) -> None:
    """Make a creature resist a called test. A monster rolls at once, and a character's player rolls with a tap."""
    if isinstance(opponent, Character):
        called_tests.oppose_with_character(ask, opponent, defense)
        _match_up(scene, ask, opponent, ask.checks[opponent.id])
    elif isinstance(opponent, Monster):
        resisting = called_tests.resisting_check(ask, defense)
        _match_up(scene, ask, opponent, resisting)
        roll = roll_check(scene, scene.creature(opponent.id), resisting)
        called_tests.oppose_with_total(ask, opponent.name, roll.throws[0].total, opponent.id)
    else:
        raise RuleError(f"{opponent.name} has no sheet. Give their pool instead.", Hint.ASK_OPPOSED_BY_POOL)


def _match_up(scene: Scene, ask: Ask, opponent: Creature, resisting: Check) -> None:
    """Note what holds between the opponent and each character, beyond what the opponent's one roll will count."""
    in_the_roll = _flat_parts(pool_for(scene, opponent, resisting).influence.modifiers)
    for character_id, check in ask.checks.items():
        if character_id == opponent.id:
            continue
        character, one_on_one = scene.read(character_id), resisting.model_copy(update={"versus": character_id})
        against_them = _flat_parts(pool_for(scene, opponent, one_on_one).influence.modifiers)
        differences = {
            name: against_them.get(name, 0) - in_the_roll.get(name, 0) for name in in_the_roll | against_them
        }
        finds = _what_exposes(scene, opponent, resisting, character, check)
        is_found = _what_exposes(scene, character, check, opponent, resisting)
        ask.matchups[character_id] = Matchup(
            shifts={name: shift for name, shift in differences.items() if shift},
            decided_by=finds or is_found,
            wins=bool(finds),
        )


def _flat_parts(modifiers: list[Modifier]) -> dict[str, int]:
    return {modifier.label: modifier.pool.flat for modifier in modifiers if modifier.pool.flat}


def _what_exposes(scene: Scene, hider: Creature, hiding: Check, seeker: Creature, seeking: Check) -> str | None:
    """Return the name of what keeps one side from hiding from the other, if hiding is what the two checks are about."""
    # With no test named for it, whoever is being looked for resists Observation with Observation.
    if hiding.skill not in (_STEALTH, _OBSERVATION) or seeking.skill != _OBSERVATION:
        return None
    return special_rule(scene, hider, "cannot-hide", Situation(versus=seeker.id))
