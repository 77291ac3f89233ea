"""Which spells a creature can cast."""

from rules.model.creatures import Character, Creature
from rules.model.scene import Scene
from rules.modifiers.cache import kept, remembered_for
from rules.modifiers.held_entries import Source, held_sources, limit_bonus

SPELLCRAFT = "spellcraft"


def spell_slots(scene: Scene, character: Character) -> int:
    return character.skills.get(SPELLCRAFT, 0) + limit_bonus(scene.catalogue, character, "prepared")


def prepared_spells(scene: Scene, character: Character) -> list[str]:
    """What was chosen, as far as the sheet still allows it. Only an extra place takes a transcribed spell."""
    if not (character.spells or character.spellbook):
        return []
    wanted = character.spells if character.prepared is None else character.prepared
    more = limit_bonus(scene.catalogue, character, "prepared")
    spellbook = set(character.spellbook)
    transcribed = [key for key in wanted if key in spellbook][:more]
    allowed = {*character.spells, *transcribed}
    ready = [key for key in wanted if key in allowed]
    return ready[: character.skills.get(SPELLCRAFT, 0) + more]


@kept
def castable_spells(scene: Scene, creature: Creature) -> list[str]:
    """Those prepared, and those that count as prepared."""
    keys = prepared_spells(scene, creature) if isinstance(creature, Character) else [*getattr(creature, "spells", ())]
    for source in held_sources(scene, creature):
        for effect in source.entry.effects:
            if effect.kind == "spell":
                keys.extend(source.chosen if effect.spell == "chosen" else [effect.spell])
    return list(dict.fromkeys(keys))


@remembered_for
def count_prepared(scene: Scene, creature: Creature, tradition: str) -> int:
    spells = (scene.catalogue.spells[key] for key in castable_spells(scene, creature))
    return sum(spell.counts for spell in spells if tradition in ("any", spell.tradition))


@kept
def own_sources(scene: Scene, creature: Creature) -> list[Source]:
    """What it holds, with the spells that work while prepared."""
    spells = (scene.catalogue.spells[key] for key in castable_spells(scene, creature))
    return [*held_sources(scene, creature), *(Source(spell.name, spell, creature) for spell in spells if spell.effects)]
