"""The entries that a character has learned, each under a key that carries its kind."""

from collections.abc import Iterator

from rules.model.catalogue import Catalogue, Entry
from rules.model.creatures import Character


def masteries(catalogue: Catalogue, character: Character) -> Iterator[tuple[str, Entry]]:
    for skill, ranks in character.skills.items():
        for key, mastery in catalogue.masteries_of[skill]:
            if mastery.rank <= ranks:
                yield f"mastery.{key}", mastery


def talents(catalogue: Catalogue, character: Character) -> Iterator[tuple[str, Entry]]:
    return ((f"talent.{key}", catalogue.talents[key]) for key in character.talents)


def holdings(catalogue: Catalogue, character: Character) -> Iterator[tuple[str, Entry]]:
    for number, key in enumerate(character.experiences, 1):
        yield f"experience.{number}", catalogue.experiences[key]
    if character.career:
        yield f"career.{character.career}", catalogue.careers[character.career]
    yield from talents(catalogue, character)
    yield from masteries(catalogue, character)


def chosen(character: Character, key: str, entry: Entry) -> list[str]:
    """The stance, emphasis or skill that was chosen for an entry."""
    keys = (f"{key}.{index}" for index, grant in enumerate(entry.grants) if grant.is_choice)
    return [value for key in keys for value in character.choices.get(key, ())]
