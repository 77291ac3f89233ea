"""Maintained spells. No list is kept: a casting lasts for as long as a timed effect or a summons carries it."""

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
    """Return every casting that is being maintained, by id, oldest first."""
    by_id: dict[int, Casting] = {}
    for creature in scene.everyone():
        castings = [timed.bond for timed in creature.effects if timed.until == "maintained"]
        by_id |= {casting.id: casting for casting in (*castings, getattr(creature, "bond", None)) if casting}
    return dict(sorted(by_id.items()))


def maintained(scene: Scene, caster: int, key: str | None = None) -> list[Casting]:
    """Return the castings that a caster maintains, oldest first, or only those of the entry with that `key`."""
    return [
        casting for casting in all_maintained(scene).values() if casting.caster == caster and key in (None, casting.key)
    ]


def carriers(scene: Scene, casting: Casting) -> list[Creature]:
    """Return the creatures that a casting summoned or has an effect on, read-only."""
    return [creature for creature in scene.everyone() if casting.id in castings_on(creature)]


def castings_on(creature: Creature) -> dict[int, Casting]:
    """Return the castings that summoned a creature or have an effect on it, by id."""
    castings = [*(timed.bond for timed in creature.effects), getattr(creature, "bond", None)]
    return {casting.id: casting for casting in castings if casting}


def end_casting(scene: Scene, casting: Casting) -> None:
    """End a casting, with all of its effects, summons and items."""
    for creature in carriers(scene, casting):
        if isinstance(creature, Monster) and creature.bond and creature.bond.id == casting.id:
            dismiss(scene, creature)
        else:
            end_effects(scene, creature.id, lambda effect: bool(effect.bond and effect.bond.id == casting.id))
    drop_items(scene, lambda item: item.bond == casting.id)


def drop_items(scene: Scene, is_over: Callable[[Item], bool]) -> list[tuple[str, Item]]:
    """Remove the items that are over, and return each with a mention of its bearer."""
    dropped = []
    for character in scene[Character].read_all():
        if gone := [(character.mention, item) for item in character.gear if is_over(item)]:
            dropped += gone
            scene.character(character.id).gear = [
                item for item in scene.character(character.id).gear if not is_over(item)
            ]
    return dropped


def dismiss(scene: Scene, summons: Monster) -> None:
    """Remove a summoned creature from its fight and from the game."""
    if place := scene[Combatant].get(summons.id):
        turns.leave(scene, place)
    scene[Summon].remove(summons.id)


def stop_maintaining(scene: Scene, caster: Creature, casting_id: int, *, by_gm: bool) -> Casting:
    """End one of the caster's castings, and return it. Only a GM can simply stop a bound one."""
    casting = next((casting for casting in maintained(scene, caster.id) if casting.id == casting_id), None)
    if casting is None:
        raise RuleError(f"{caster.name} is no longer maintaining that.", Hint.SHOW_SPELLS)
    refuse_unless_gm(
        f"{casting.name} cannot simply be stopped." if casting.bound else None, by_gm=by_gm, example=Hint.USE
    )
    end_casting(scene, casting)
    return casting


def prefer(creature: Creature, casting_id: int) -> TimedEffect:
    """Make one spell the one of its type that counts."""
    timed = next((each for each in creature.effects if each.benefit and each.bond and each.bond.id == casting_id), None)
    if timed is None:
        raise RuleError(f"That spell is no longer on {creature.name}.", Hint.SHOW_SPELLS)
    creature.effects = [*(each for each in creature.effects if each is not timed), timed]
    if isinstance(creature, Character) and timed.bond and timed.bond.type == "armor":
        creature.armor_first = False
    return timed


def casting_limit(scene: Scene, caster: Creature, usable: Usable) -> int:
    """Return how many castings of an entry the caster can maintain at once.

    A Familiar adds one, unless it holds another spell.
    """
    usual = max(1, evaluate(scene, caster, usable.entry.castings))
    if not isinstance(usable.entry, Spell) or usable.entry.bound:
        return usual
    others = [casting for casting in maintained(scene, caster.id) if casting.type and casting.key != usable.key]
    counts, limits = Counter(casting.key for casting in others), {casting.key: casting.usual for casting in others}
    spare = limit_bonus(scene.catalogue, caster, "castings") - sum(max(0, counts[key] - limits[key]) for key in counts)
    return usual + max(0, spare)


def keep_within_limit(scene: Scene, casting: Casting) -> list[Casting]:
    """End the caster's oldest castings of this entry that are over its limit, and return them.

    This is how a Hex moves to a new victim.
    """
    oldest = maintained(scene, casting.caster, casting.key)[: -casting.most]
    for ended in oldest:
        end_casting(scene, ended)
    return oldest


def prefer_worn_armor(character: Character) -> None:
    """Make the armor that a character wears count in place of any armor spell."""
    character.armor_first = True


def displaced_spells(scene: Scene, creature: Creature) -> dict[int, TimedEffect]:
    """Return the spells on a creature that have no effect for now, by casting id.

    Only one spell of each type, such as armor, benefits a creature at a time.
    """
    counting = effects_in_force(scene, creature)
    return {
        timed.bond.id: timed for timed in creature.effects if timed.benefit and timed.bond and timed not in counting
    }


def displaced_armor(scene: Scene, creature: Creature) -> Item | None:
    """Return the armor that a creature wears, if a spell counts in its place."""
    gear = creature.gear if isinstance(creature, Character) else []
    worn = next((item for item in gear if item.armor and item.equipped), None)
    return worn if worn and displacing_spell(worn, effects_in_force(scene, creature)) else None
