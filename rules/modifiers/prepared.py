"""Which spells a creature can cast."""

from rules.model.creatures import Character, Creature, Summon
from rules.model.scene import Scene
from rules.modifiers.cache import cached
from rules.modifiers.held_entries import Source, held_sources, limit_bonus

SPELLCRAFT = "spellcraft"


def spell_slots(scene: Scene, character: Character) -> int:
    """Return how many spells the character can have prepared."""
    return character.skills.get(SPELLCRAFT, 0) + limit_bonus(scene.catalogue, character, "prepared")


def prepared_spells(scene: Scene, character: Character) -> list[str]:
    """Return the keys of the spells that the player has prepared, as far as the sheet still allows them.

    Only a slot beyond those that Spellcraft gives can take a spell that is transcribed and not known.
    """
    if not (character.spells or character.spellbook):
        return []
    wanted = character.spells if character.prepared is None else character.prepared
    extra_slots = limit_bonus(scene.catalogue, character, "prepared")
    spellbook = set(character.spellbook)
    transcribed = [key for key in wanted if key in spellbook][:extra_slots]
    allowed = {*character.spells, *transcribed}
    ready = [key for key in wanted if key in allowed]
    return ready[: character.skills.get(SPELLCRAFT, 0) + extra_slots]


@cached
def castable_spells(scene: Scene, creature: Creature) -> tuple[str, ...]:
    """Return the keys of the creature's prepared spells, and of those that an effect lets it cast as if prepared."""
    keys = []
    if isinstance(creature, Character):
        keys += prepared_spells(scene, creature)
    elif isinstance(creature, Summon):
        keys += creature.spells
    for source in held_sources(scene, creature):
        for effect in source.entry.effects:
            if effect.kind == "spell":
                keys.extend(source.chosen if effect.spell == "chosen" else [effect.spell])
    return tuple(dict.fromkeys(keys))


@cached
def count_prepared(scene: Scene, creature: Creature, tradition: str) -> int:
    """Return how many spells of a tradition, or of `any`, the creature has prepared. Some count as several."""
    spells = (scene.catalogue.spells[key] for key in castable_spells(scene, creature))
    return sum(spell.counts for spell in spells if tradition in ("any", spell.tradition))


@cached
def own_sources(scene: Scene, creature: Creature) -> tuple[Source, ...]:
    """Return the creature's held sources, and its spells that have effects while they are prepared."""
    spells = (scene.catalogue.spells[key] for key in castable_spells(scene, creature))
    return (*held_sources(scene, creature), *(Source(spell.name, spell, creature) for spell in spells if spell.effects))
