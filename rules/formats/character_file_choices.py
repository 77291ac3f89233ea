"""The `[choices]` of a character file: what was taken of each grant."""

import re

from rules.character.grants import WAIVED, GrantOptions, OwedGrant, owed_grants, waive, without_spare_waivers
from rules.character.questions import HELD_LIMIT
from rules.errors import RuleError
from rules.formats.character_file_names import EXAMPLE
from rules.model.catalogue import HOMEBREW_PREFIX
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.modifiers.held_entries import held_keys
from rules.names import NAME_LIMIT, Keyed, clean, fold, pick

_GRANT_THAT_HOMEBREW_CAN_HAVE = re.compile(r"((?:talent|merit|flaw)\.[^.]+)\.\d{1,2}")


def write_choices(scene: Scene, character: Character) -> dict[str, list[str]]:
    """Return the picks made for each of a character's grants, for a file. A grant with none has an empty list."""
    written: dict[str, list[str]] = {owed.key: [] for owed in owed_grants(scene, character)}
    held = held_keys(scene.catalogue, character)
    for key, values in character.choices.items():
        if key in written or _is_of_absent_homebrew(key, held):
            written[key] = without_spare_waivers(values)
    return written


def fill_choices(scene: Scene, character: Character, given: dict[str, list[str]]) -> None:
    """Record a file's picks for each grant on a sheet.

    A grant that the file leaves out counts as taken, unless it only records a choice. One that the file lists as empty
    is still owed.
    """
    character.choices = {}
    listed = {key.strip().lower(): _checked_values(key, values) for key, values in given.items()}
    options = GrantOptions(scene.catalogue, character)
    for owed in owed_grants(scene, character):
        values = listed.pop(owed.key, None)
        if values is None and not owed.grant.is_choice:
            waive(character, owed, owed.number)
        elif values and (owed.grant.is_choice or owed.grant.what == "rank"):
            character.choices[owed.key] = _read_picks(options, owed, values)
        elif values or owed.grant.if_untrained:
            character.choices[owed.key] = values or []
    held = held_keys(scene.catalogue, character)
    for key, values in listed.items():
        if not _is_of_absent_homebrew(key, held):
            raise RuleError(f"Nothing on the sheet has a choice called “{key[:60]}”. Correct or delete that line.")
        character.choices[key] = values


def _is_of_absent_homebrew(key: str, held: set[str]) -> bool:
    """Return whether an unknown grant could be one that homebrew, absent here, gives to an entry on the sheet."""
    grant = _GRANT_THAT_HOMEBREW_CAN_HAVE.fullmatch(key)
    return grant is not None and grant[1] in held


def _checked_values(key: str, values: list[str]) -> list[str]:
    """Return the picks that a file lists for one grant, cleaned, or refuse if they are too many or too long."""
    values = without_spare_waivers(values)
    if len(values) > HELD_LIMIT:
        raise RuleError(f"“{key[:60]}” can list at most {HELD_LIMIT} values; that is {len(values):,}.")
    return [clean(value, f"A value of “{key[:60]}”", EXAMPLE, len(HOMEBREW_PREFIX) + NAME_LIMIT) for value in values]


def _read_picks(grant_options: GrantOptions, owed: OwedGrant, values: list[str]) -> list[str]:
    """Return a grant's picks as the sheet stores them, whether the file gives their values or their labels."""
    options = [Keyed(each.label, each.value) for each in grant_options.picks(owed)]
    by_name = {fold(name): option.key for option in options for name in option} | {WAIVED: WAIVED}
    if f".{HOMEBREW_PREFIX}" in owed.key:
        # The homebrew may have offered something else when the choice was made.
        return [by_name.get(fold(value), value) for value in values]
    what = f"choice for {owed.entry.name}"
    return [by_name.get(fold(value)) or pick(value, options, what, EXAMPLE).key for value in values]
