"""What is being maintained. No list is kept: a casting lasts for as long as something carries its bond."""

from collections import Counter
from collections.abc import Callable

from rules.character.timed_effects import end_effects
from rules.character.usables import Usable
from rules.combat import turns
from rules.combat.actions import refuse_unless_gm
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.catalogue import Spell
from rules.model.creatures import Character, Creature, Monster, Summon
from rules.model.fight import Combatant
from rules.model.gear import Item
from rules.model.scene import Scene
from rules.model.timed_effects import Casting, TimedEffect
from rules.modifiers.amounts import evaluate
from rules.modifiers.held_entries import effects_in_force, limit_bonus
from rules.modifiers.sources import displacing_spell


def all_maintained(scene: Scene) -> dict[int, Casting]:
    found: dict[int, Casting] = {}
    for creature in scene.everyone():
        bonds = [timed.bond for timed in creature.effects if timed.until == "maintained"]
        found |= {bond.id: bond for bond in (*bonds, getattr(creature, "bond", None)) if bond}
    return dict(sorted(found.items()))


def maintained(scene: Scene, caster: int, key: str | None = None) -> list[Casting]:
    """Oldest first."""
    return [bond for bond in all_maintained(scene).values() if bond.caster == caster and key in (None, bond.key)]


def carriers(scene: Scene, bond: Casting) -> list[Creature]:
    """To read."""
    return [creature for creature in scene.everyone() if bond.id in castings_on(creature)]


def castings_on(creature: Creature) -> dict[int, Casting]:
    bonds = [*(timed.bond for timed in creature.effects), getattr(creature, "bond", None)]
    return {bond.id: bond for bond in bonds if bond}


def end_casting(scene: Scene, bond: Casting) -> None:
    """All that it granted goes."""
    for creature in carriers(scene, bond):
        if isinstance(creature, Monster) and creature.bond and creature.bond.id == bond.id:
            dismiss(scene, creature)
        else:
            end_effects(scene, creature.id, lambda effect: bool(effect.bond and effect.bond.id == bond.id))
    drop_items(scene, lambda item: item.bond == bond.id)


def drop_items(scene: Scene, is_over: Callable[[Item], bool]) -> list[tuple[str, Item]]:
    """Remove the items that are over, and return each with a mention of its bearer."""
    dropped = []
    for seen in scene[Character].read_all():
        if gone := [(seen.mention, item) for item in seen.gear if is_over(item)]:
            dropped += gone
            scene.character(seen.id).gear = [item for item in scene.character(seen.id).gear if not is_over(item)]
    return dropped


def dismiss(scene: Scene, summons: Monster) -> None:
    if place := scene[Combatant].get(summons.id):
        turns.leave(scene, place)
    scene[Summon].remove(summons.id)


def stop_maintaining(scene: Scene, caster: Creature, key: int, *, by_gm: bool) -> Casting:
    bond = next((bond for bond in maintained(scene, caster.id) if bond.id == key), None)
    if bond is None:
        raise RuleError(f"{caster.name} is no longer maintaining that.", Hint.SHOW_SPELLS)
    refuse_unless_gm(f"{bond.name} cannot simply be stopped." if bond.bound else None, by_gm=by_gm, example=Hint.USE)
    end_casting(scene, bond)
    return bond


def prefer(creature: Creature, key: int) -> TimedEffect:
    """Make one spell the one of its type that counts."""
    timed = next((each for each in creature.effects if each.benefit and each.bond and each.bond.id == key), None)
    if timed is None:
        raise RuleError(f"That spell is no longer on {creature.name}.", Hint.SHOW_SPELLS)
    creature.effects = [*(each for each in creature.effects if each is not timed), timed]
    if isinstance(creature, Character) and timed.bond and timed.bond.type == "armor":
        creature.armor_first = False
    return timed


def casting_limit(scene: Scene, caster: Creature, usable: Usable) -> int:
    """How many castings of it they can maintain. A Familiar adds one, unless it holds another spell."""
    own = max(1, evaluate(scene, caster, usable.entry.castings))
    if not isinstance(usable.entry, Spell) or usable.entry.bound:
        return own
    others = [bond for bond in maintained(scene, caster.id) if bond.type and bond.key != usable.key]
    counts, limits = Counter(bond.key for bond in others), {bond.key: bond.usual for bond in others}
    spare = limit_bonus(scene.catalogue, caster, "castings") - sum(max(0, counts[key] - limits[key]) for key in counts)
    return own + max(0, spare)


def keep_within_limit(scene: Scene, bond: Casting) -> list[Casting]:
    """End the oldest of its kind, as when a Hex moves to a new victim. Return those that ended."""
    oldest = maintained(scene, bond.caster, bond.key)[: -bond.most]
    for each in oldest:
        end_casting(scene, each)
    return oldest


def prefer_worn_armor(character: Character) -> None:
    """Make the armor that a character wears count in place of any armor spell."""
    character.armor_first = True


def displaced_spells(scene: Scene, creature: Creature) -> dict[int, TimedEffect]:
    """Return the spells on a creature that wait because something else of their type counts, by casting id."""
    counting = effects_in_force(scene, creature)
    return {
        timed.bond.id: timed for timed in creature.effects if timed.benefit and timed.bond and timed not in counting
    }


def displaced_armor(scene: Scene, creature: Creature) -> Item | None:
    """Return the armor that a creature wears, if a spell counts in its place."""
    gear = creature.gear if isinstance(creature, Character) else []
    worn = next((item for item in gear if item.armor and item.equipped), None)
    return worn if worn and displacing_spell(worn, effects_in_force(scene, creature)) else None
