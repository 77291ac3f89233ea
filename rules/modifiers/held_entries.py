"""The entries that a creature holds, each under a key that carries its kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.model.catalogue import BookEntry, Catalogue
from rules.model.challenge import HeldAsset
from rules.model.creatures import Character, Creature, Enemy, Monster, Summon
from rules.model.effects import Limit
from rules.model.gear import HeldAbility
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.when import ALWAYS
from rules.modifiers.cache import kept, read_only, remembered


class Source(NamedTuple):
    label: str
    entry: BookEntry | TimedEffect
    holder: Creature
    """An ally, where it is shared."""
    hindrance: str | None = None
    """The word by which its penalty can be ignored."""
    chosen: Sequence[str] = ()
    power: int = 0
    """That of the item or the Challenge that it belongs to."""
    holding: HeldAsset | None = None


def masteries(catalogue: Catalogue, character: Character) -> Iterator[tuple[str, BookEntry]]:
    for skill, ranks in character.skills.items():
        for key, mastery in catalogue.masteries_of[skill]:
            if mastery.rank <= ranks:
                yield f"mastery.{key}", mastery


def _talent_keys(catalogue: Catalogue, creature: Creature) -> Iterator[tuple[str, dict[str, BookEntry], list[str]]]:
    """Each kind of talent that it can have, with that section of the catalogue and the keys that it holds."""
    if isinstance(creature, Character | Summon):
        yield "talent", catalogue.talents, creature.talents
    if isinstance(creature, Character):
        yield "merit", catalogue.merits, creature.merits
        yield "flaw", catalogue.flaws, creature.flaws
    elif isinstance(creature, Monster):
        yield "monster_talent", catalogue.monster_talents, creature.nature.talents


def talents(catalogue: Catalogue, creature: Creature) -> Iterator[tuple[str, BookEntry]]:
    """Talents of every kind, Merits and Flaws."""
    for kind, section, keys in _talent_keys(catalogue, creature):
        yield from ((f"{kind}.{key}", section[key]) for key in keys)


def working_talents(catalogue: Catalogue, creature: Creature) -> Iterator[tuple[str, BookEntry]]:
    """Its talents without the homebrew that this campaign lacks, which does nothing."""
    for kind, section, keys in _talent_keys(catalogue, creature):
        yield from ((f"{kind}.{key}", section[key]) for key in keys if key in section)


def held_keys(catalogue: Catalogue, character: Character) -> set[str]:
    """The keys of all that it holds, with the homebrew that this campaign lacks."""
    named = (f"{kind}.{key}" for kind, _, keys in _talent_keys(catalogue, character) for key in keys)
    return {*named, *(key for key, _ in held_entries(catalogue, character))}


def held_entries(catalogue: Catalogue, character: Character) -> Iterator[tuple[str, BookEntry]]:
    for number, key in enumerate(character.experiences, 1):
        yield f"experience.{number}", catalogue.experiences[key]
    if character.career:
        yield f"career.{character.career}", catalogue.careers[character.career]
    yield from working_talents(catalogue, character)
    yield from masteries(catalogue, character)


def choices_for(creature: Creature, key: str, entry: BookEntry) -> list[str]:
    """The stance, emphasis or skill that was chosen for an entry."""
    if not (entry.grants and isinstance(creature, Character)):
        return []
    keys = (f"{key}.{index}" for index, grant in enumerate(entry.grants) if grant.is_choice)
    return [value for key in keys for value in creature.choices.get(key, ())]


def lasting_sources(catalogue: Catalogue, creature: Creature) -> list[Source]:
    """Its talents, and the abilities of the magic items that it wears and wields."""
    nature = "nature" if isinstance(creature, Enemy) else None
    found = [
        Source(entry.name, entry, creature, nature, choices_for(creature, key, entry))
        for key, entry in working_talents(catalogue, creature)
    ]
    for boon, power in _equipped_abilities(catalogue, creature):
        ability = catalogue.abilities[boon.ability]
        found.append(Source(ability.name, ability, creature, None, boon.chosen, power))
    return found


def _equipped_abilities(catalogue: Catalogue, creature: Creature) -> Iterator[tuple[HeldAbility, int]]:
    for item in creature.gear if isinstance(creature, Character) else ():
        if item.magic and item.equipped and not item.consumable:
            yield from ((boon, item.magic.power) for boon in item.magic.boons if boon.ability in catalogue.abilities)


def limit_bonus(catalogue: Catalogue, creature: Creature, limit: Limit) -> int:
    entries: list[BookEntry | TimedEffect] = [source.entry for source in lasting_sources(catalogue, creature)]
    entries += creature.effects
    effects = (effect for entry in entries for effect in entry.effects if effect.kind == "limit")
    return sum(effect.add for effect in effects if effect.of == limit)


@kept
def held_sources(scene: Scene, creature: Creature) -> list[Source]:
    """Those, and the timed effects that count."""
    found = lasting_sources(scene.catalogue, creature)
    for timed in effects_in_force(scene, creature) if creature.effects else ():
        found.append(Source(timed.name, timed, creature, "effects", timed.chosen))
    return found


@read_only
def effects_in_force(scene: Scene, creature: Creature) -> list[TimedEffect]:
    """Of the spells of one type, the newest counts and the others wait. An aura waits when its caster's own does."""
    counting = _counting_castings(scene, creature)
    found = []
    for timed in creature.effects:
        bond = timed.bond
        if bond and timed.benefit and bond.id not in counting:
            continue
        caster = scene.read_or_none(bond.caster) if bond and bond.aura else None
        if not (bond and caster) or bond.id in _counting_castings(scene, caster):
            found.append(timed)
    return found


@remembered
def _counting_castings(scene: Scene, creature: Creature) -> set[int]:
    catalogue = scene.catalogue
    counting: set[int] = set()
    taken: Counter[str] = Counter()
    if isinstance(creature, Character) and creature.armor_first:
        taken["armor"] = any(item.armor and item.equipped for item in creature.gear)
    bonds = [timed.bond for timed in reversed(creature.effects) if timed.benefit and timed.bond]
    more_augments = limit_bonus(catalogue, creature, "augments") if any(bond.type == "augment" for bond in bonds) else 0
    for bond in bonds:
        room = 1 + (more_augments if bond.type == "augment" else 0)
        if bond.type in (None, "attack"):
            counting.add(bond.id)
        elif bond.id not in counting and bond.type and taken[bond.type] < room:
            counting.add(bond.id)
            taken[bond.type] += 1
    return counting


def what_ignores(found: list[Source], hindrance: str) -> str | None:
    """The name of what ignores it whatever the circumstances."""
    for source in found:
        for effect in source.entry.effects:
            if effect.kind == "ignore" and hindrance in effect.what and effect.when == ALWAYS:
                return source.label
    return None
