"""The entries that a creature holds, and the timed effects on it that count.

An entry is held under a key that starts with its kind, such as `talent.tough`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.model.catalogue import BookEntry, Catalogue
from rules.model.challenge import HeldAsset
from rules.model.creatures import Character, Creature, Enemy, Monster, Summon
from rules.model.effects import Limit
from rules.model.gear import HeldAbility
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.when import ALWAYS
from rules.modifiers.cache import cached, read_only


class Source(NamedTuple):
    """Something whose effects can bear on a creature: a talent, an item, a spell, a stance and so on."""

    label: str
    entry: BookEntry | TimedEffect
    holder: Creature
    """Whoever has the entry. For a shared effect that is an ally."""
    hindrance: str | None = None
    """The word by which its penalty can be ignored."""
    chosen: Sequence[str] = ()
    """The stance, emphasis, skill or spell that was chosen for the entry."""
    power: int = 0
    """The Power of the item or the Challenge that it belongs to."""
    holding: HeldAsset | None = None
    """For an Asset, its state on the Challenge's record sheet."""


class _TalentList(NamedTuple):
    kind: str
    section: dict[str, BookEntry]
    """The catalogue's entries of that kind."""
    held: list[str]


def masteries(catalogue: Catalogue, character: Character) -> Iterator[tuple[str, BookEntry]]:
    """Yield the key and entry of each mastery that the character's skill ranks have reached."""
    for skill, ranks in character.skills.items():
        for key, mastery in catalogue.masteries_of[skill]:
            if mastery.rank <= ranks:
                yield f"mastery.{key}", mastery


def _talent_lists(catalogue: Catalogue, creature: Creature) -> Iterator[_TalentList]:
    if isinstance(creature, Character | Summon):
        yield _TalentList("talent", catalogue.talents, creature.talents)
    if isinstance(creature, Character):
        yield _TalentList("merit", catalogue.merits, creature.merits)
        yield _TalentList("flaw", catalogue.flaws, creature.flaws)
    elif isinstance(creature, Monster):
        yield _TalentList("monster_talent", catalogue.monster_talents, creature.nature.talents)


def talents(catalogue: Catalogue, creature: Creature) -> Iterator[tuple[str, BookEntry]]:
    """Yield the key and entry of each of the creature's talents, monster talents, Merits and Flaws."""
    for kind, section, keys in _talent_lists(catalogue, creature):
        yield from ((f"{kind}.{key}", section[key]) for key in keys)


def working_talents(catalogue: Catalogue, creature: Creature) -> Iterator[tuple[str, BookEntry]]:
    """Yield the creature's talents, Merits and Flaws, except homebrew that this campaign lacks, which does nothing."""
    for kind, section, keys in _talent_lists(catalogue, creature):
        yield from ((f"{kind}.{key}", section[key]) for key in keys if key in section)


def held_keys(catalogue: Catalogue, character: Character) -> set[str]:
    """Return the keys of all the entries that the character holds, even homebrew that this campaign lacks."""
    named = (f"{kind}.{key}" for kind, _, keys in _talent_lists(catalogue, character) for key in keys)
    return {*named, *(key for key, _ in held_entries(catalogue, character))}


def held_entries(catalogue: Catalogue, character: Character) -> Iterator[tuple[str, BookEntry]]:
    """Yield the key and entry of the character's Experiences, Career, working talents and masteries."""
    for number, key in enumerate(character.experiences, 1):
        yield f"experience.{number}", catalogue.experiences[key]
    if character.career:
        yield f"career.{character.career}", catalogue.careers[character.career]
    yield from working_talents(catalogue, character)
    yield from masteries(catalogue, character)


def chosen_for(creature: Creature, key: str, entry: BookEntry) -> tuple[str, ...]:
    """Return the stances, emphases or skills that were chosen for the entry that is held under this key."""
    if not (entry.grants and isinstance(creature, Character)):
        return ()
    grant_keys = (f"{key}.{index}" for index, grant in enumerate(entry.grants) if grant.is_choice)
    return tuple(value for grant_key in grant_keys for value in creature.choices.get(grant_key, ()))


def _permanent_sources(catalogue: Catalogue, creature: Creature) -> list[Source]:
    """Return the creature's talents, and the abilities of the magic items that it wears and wields."""
    nature = "nature" if isinstance(creature, Enemy) else None
    permanent = [
        Source(entry.name, entry, creature, nature, chosen_for(creature, key, entry))
        for key, entry in working_talents(catalogue, creature)
    ]
    for boon, power in _equipped_abilities(catalogue, creature):
        ability = catalogue.abilities[boon.ability]
        permanent.append(Source(ability.name, ability, creature, None, boon.chosen, power))
    return permanent


def _equipped_abilities(catalogue: Catalogue, creature: Creature) -> Iterator[tuple[HeldAbility, int]]:
    """Yield each ability of the creature's equipped magic items, with its item's Power."""
    for item in creature.gear if isinstance(creature, Character) else ():
        if item.magic and item.equipped and not item.consumable:
            yield from ((boon, item.magic.power) for boon in item.magic.boons if boon.ability in catalogue.abilities)


def limit_bonus(catalogue: Catalogue, creature: Creature, limit: Limit) -> int:
    """Return how far the creature's talents, items and timed effects raise a limit, such as that on prepared spells."""
    entries: list[BookEntry | TimedEffect] = [entry for _, entry in working_talents(catalogue, creature)]
    entries += (catalogue.abilities[boon.ability] for boon, _ in _equipped_abilities(catalogue, creature))
    entries += creature.effects
    effects = (effect for entry in entries for effect in entry.effects if effect.kind == "limit")
    return sum(effect.add for effect in effects if effect.of == limit)


@cached
def held_sources(scene: Scene, creature: Creature) -> tuple[Source, ...]:
    """Return the creature's talents, its equipped items' abilities, and the timed effects on it that count."""
    in_force = effects_in_force(scene, creature) if creature.effects else ()
    timed_sources = [Source(timed.name, timed, creature, "effects", timed.chosen) for timed in in_force]
    return (*_permanent_sources(scene.catalogue, creature), *timed_sources)


@read_only
def effects_in_force(scene: Scene, creature: Creature) -> list[TimedEffect]:
    """Return the timed effects on the creature that count just now.

    Of the spells of one type, the newest counts and the others wait. An aura also waits while it does on its caster.
    """
    counting = _counting_castings(scene, creature)
    in_force = []
    for timed in creature.effects:
        casting = timed.bond
        if casting and timed.benefit and casting.id not in counting:
            continue
        caster = scene.read_or_none(casting.caster) if casting and casting.aura else None
        if not (casting and caster) or casting.id in _counting_castings(scene, caster):
            in_force.append(timed)
    return in_force


@cached
def _counting_castings(scene: Scene, creature: Creature) -> frozenset[int]:
    """Return the ids of the castings whose benefit the creature has room for: the newest of each type."""
    counting: set[int] = set()
    taken: Counter[str] = Counter()
    if isinstance(creature, Character) and creature.armor_first:
        taken["armor"] = int(any(item.armor and item.equipped for item in creature.gear))
    newest_first = [timed.bond for timed in reversed(creature.effects) if timed.benefit and timed.bond]
    has_augments = any(casting.type == "augment" for casting in newest_first)
    room_for_augments = 1 + limit_bonus(scene.catalogue, creature, "augments") if has_augments else 1
    for casting in newest_first:
        room = room_for_augments if casting.type == "augment" else 1
        if casting.type is None or casting.type == "attack":
            counting.add(casting.id)
        elif casting.id not in counting and taken[casting.type] < room:
            counting.add(casting.id)
            taken[casting.type] += 1
    return frozenset(counting)


def what_ignores(sources: Iterable[Source], hindrance: str) -> str | None:
    """Return the name of the first source that ignores the hindrance whatever the circumstances, if any does."""
    for source in sources:
        for effect in source.entry.effects:
            if effect.kind == "ignore" and hindrance in effect.what and effect.when == ALWAYS:
                return source.label
    return None
