"""Choosing which spells are prepared, and filling a spellbook."""

from rules.character.questions import check_room
from rules.combat.actions import refuse_unless_gm
from rules.errors import RuleError
from rules.hints import Hint
from rules.magic.maintaining import maintained
from rules.model.creatures import Character
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.modifiers.held_entries import limit_bonus
from rules.modifiers.prepared import prepared_spells, spell_slots


def preparable(scene: Scene, character: Character) -> list[str]:
    """Return the keys of the spells that a character could prepare, and has not."""
    book = character.spellbook if limit_bonus(scene.catalogue, character, "prepared") else []
    ready = set(prepared_spells(scene, character))
    return [key for key in dict.fromkeys([*character.spells, *book]) if key not in ready]


def prepare(scene: Scene, character: Character, keys: list[str], *, by_gm: bool) -> list[str]:
    """Prepare more spells, and return any note for the card. In a fight, only a GM can."""
    present = prepared_spells(scene, character)
    if not {*keys} <= {*preparable(scene, character)}:
        raise RuleError("The spells have changed since that list was made.", Hint.SHOW_SPELLS)
    room = spell_slots(scene, character) - len(present)
    if len(keys) > room:
        raise RuleError(
            f"{character.name} can prepare {spell_slots(scene, character)}, and has room for {room}. "
            "Set one aside first.",
            Hint.SHOW_SPELLS,
        )
    reason = "Preparing a spell takes an hour, and there is a fight on."
    notes = refuse_unless_gm(
        reason if scene[Combatant].read_or_none(character.id) else None, by_gm=by_gm, example=Hint.SHOW_SPELLS
    )
    character.prepared = [*present, *keys]
    if not {*keys} <= {*prepared_spells(scene, character)}:
        raise RuleError("Only the spellbook's one extra place can hold a spell that is not known.", Hint.SHOW_SPELLS)
    return notes


def set_aside(scene: Scene, character: Character, keys: list[str], *, by_gm: bool) -> None:
    """Make prepared spells unprepared. Any that are being maintained then lapse."""
    present = prepared_spells(scene, character)
    if not {*keys} <= {*present}:
        raise RuleError("The spells have changed since that list was made.", Hint.SHOW_SPELLS)
    if scene[Combatant].read_or_none(character.id):
        refuse_unless_gm(
            "Changing spells takes an hour, and there is a fight on.", by_gm=by_gm, example=Hint.SHOW_SPELLS
        )
    for casting in maintained(scene, character.id):
        if casting.bound and casting.key.removeprefix("spell.") in keys:
            raise RuleError(f"{casting.name} stays prepared for as long as it is maintained.", Hint.USE)
    character.prepared = [key for key in present if key not in keys]


def transcribe(character: Character, key: str) -> None:
    """Copy a spell into a character's spellbook."""
    if key in (*character.spells, *character.spellbook):
        raise RuleError(f"{character.name} has that spell already.", Hint.SHOW_SPELLS)
    check_room(character, "spellbook", 1)
    character.spellbook.append(key)
