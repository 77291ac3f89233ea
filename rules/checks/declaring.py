"""The options that a player can take on a declared test before the dice are thrown."""

from rules.checks.rolling import (
    HELPED_BY_REPUTATION,
    REPUTATION_BEFORE,
    TREASURE_BONUS,
    automatic_success,
    declared_pool,
)
from rules.errors import offered_choice
from rules.model.checks import Declaration, Purchase
from rules.model.scene import Scene
from rules.names import list_checksum

FIVES, REPUTATION = "fives", "reputation"


def facts_by_key(facts: list[str]) -> dict[str, str]:
    """Return the facts under keys for their buttons. A key comes from the fact's words, so it outlasts the others."""
    return {f"fact{list_checksum([fact])}": fact for fact in facts}


def declaration_options(scene: Scene, declaration: Declaration, *, spending: bool) -> dict[str, str]:
    """Return the label of each option that would change a test, by the option's key.

    Options that spend Reputation or Treasure are included only if `spending` is true.
    """
    if automatic_success(scene, declaration):
        return {}
    character, plan = scene.character(declaration.character), declared_pool(scene, declaration)
    labels = facts_by_key(plan.influence.facts)
    if plan.influence.fives:
        pool = plan.pool.as_rolled()
        labels[FIVES] = f"Count every die as 5: {5 * pool.kept + pool.flat}"
    if not spending or declaration.check.skill or declaration.check.attribute not in HELPED_BY_REPUTATION:
        return labels
    if declaration.reputation < character.reputation.rank:
        labels[REPUTATION] = f"Spend a Reputation rank: {REPUTATION_BEFORE.signed()}"
    if isinstance(declaration.purpose, Purchase):
        spare = (
            rank
            for rank in sorted(set(character.treasure))
            if character.treasure.count(rank) > declaration.treasure.count(rank)
        )
        labels |= {f"treasure{rank}": f"Spend rank {rank} Treasure: +{TREASURE_BONUS * rank}" for rank in spare}
    return labels


def with_option(scene: Scene, declaration: Declaration, key: str) -> Declaration:
    """Return a copy of the declaration with one option taken. `key` comes from `declaration_options`."""
    changed = declaration.model_copy(deep=True)
    if key == FIVES:
        changed.fives = True
    elif key == REPUTATION:
        changed.reputation += 1
    elif key.startswith("treasure"):
        changed.treasure.append(int(key.removeprefix("treasure")))
    else:
        changed.check.facts.append(offered_choice(declaration_options(scene, declaration, spending=False), key))
    return changed
