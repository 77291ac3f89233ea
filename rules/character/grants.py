"""Grants: the ranks, emphases, spells, items and choices that a character is owed by the entries on their sheet.

Nothing is queued. What is owed is worked out from the sheet, whose `choices` record what has been taken.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, assert_never

from rules.character.gear import equip_if_free, make_item, receive_item
from rules.character.questions import (
    MOST_PICKS_AT_ONCE,
    Pick,
    Question,
    check_room,
    emphasis_picks,
    entry_picks,
    spell_picks,
)
from rules.model.catalogue import BookEntry, Catalogue
from rules.model.creatures import Character
from rules.model.effects import Grant
from rules.model.scene import Scene
from rules.model.traits import TOP_RANK, Stance
from rules.modifiers.amounts import evaluate
from rules.modifiers.cache import read_only
from rules.modifiers.held_entries import held_entries, held_keys
from rules.modifiers.load import protection

WAIVED = "-"
"""Stands in a sheet's `choices` for one pick of a grant that is settled with nothing given."""
GRANT_COUNT_LIMIT = 25
"""The most picks that one grant gives, whatever its count comes to. It is as many as can be ticked in a menu."""


class OwedGrant(NamedTuple):
    """One grant of an entry on a sheet, with how much of it is still owed."""

    key: str
    """Its key in the sheet's `choices`: the entry's key, then the grant's position in the entry."""
    entry: BookEntry
    grant: Grant
    number: int
    """How many picks are yet to be taken. It is 0 or less once the grant is settled."""


def rank_cap(character: Character) -> int:
    """Return the highest rank that the character's Power allows in an attribute or skill."""
    return min(character.power + 2, TOP_RANK)


@read_only
def owed_grants(scene: Scene, character: Character) -> list[OwedGrant]:
    """Return every grant of every entry on the sheet, including those that are settled."""
    grants = []
    for entry_key, entry in held_entries(scene.catalogue, character):
        for index, grant in enumerate(entry.grants):
            key = f"{entry_key}.{index}"
            count = min(evaluate(scene, character, grant.count), GRANT_COUNT_LIMIT)
            grants.append(OwedGrant(key, entry, grant, count - len(character.choices.get(key, ()))))
    return grants


def without_spare_waivers(values: list[str]) -> list[str]:
    """Return a grant's recorded picks without the waivers past `GRANT_COUNT_LIMIT`, which stand for nothing."""
    return values[:GRANT_COUNT_LIMIT] + [value for value in values[GRANT_COUNT_LIMIT:] if value != WAIVED]


def waive(character: Character, owed: OwedGrant, number: int) -> None:
    """Record that many picks of a grant as settled, without giving the character anything."""
    if number > 0:
        character.choices[owed.key] = [*character.choices.get(owed.key, ()), *[WAIVED] * number]


@contextmanager
def editing_directly(scene: Scene, character: Character) -> Iterator[None]:
    """Wrap a direct edit of a sheet, and settle its grants afterwards.

    A sheet that is copied from paper already has what its entries granted, so new grants are waived unless they only
    record a choice. The recorded picks of entries and emphases that were removed are forgotten.
    """
    before = {owed.key: max(0, owed.number) for owed in owed_grants(scene, character)}
    yield
    after, held = owed_grants(scene, character), held_keys(scene.catalogue, character)
    lapsed = {
        owed.key
        for owed in after
        if owed.grant.known and not set(character.choices.get(owed.key, ())) <= {*character.emphases, WAIVED}
    }
    # What was taken of homebrew that the campaign lacks is kept, or its return would grant it all again.
    character.choices = {
        key: without_spare_waivers(values)
        for key, values in character.choices.items()
        if key.rpartition(".")[0] in held and key not in lapsed
    }
    for owed in after:
        if not owed.grant.is_choice:
            waive(character, owed, owed.number - before.get(owed.key, 0))


def grant_questions(scene: Scene, character: Character) -> list[Question]:
    """Return a question for the Career talents that the character is owed, then one for each unsettled grant."""
    questions = []
    if talent_question := _talent_question(scene, character):
        questions.append(talent_question)
    options = GrantOptions(scene.catalogue, character)
    for owed in owed_grants(scene, character):
        if owed.number > 0 and (picks := options.picks(owed)):
            most = min(owed.number, len(picks))
            least = most if len(picks) <= MOST_PICKS_AT_ONCE else 1
            take = partial(_take_grant, scene, character, owed)
            questions.append(Question(owed.key, _question_title(scene.catalogue, owed), picks, least, most, take))
    return questions


def _talent_question(scene: Scene, character: Character) -> Question | None:
    """Return a question if the character has fewer of their Career's talents than they have ranks of Power."""
    if not character.career:
        return None
    talents = scene.catalogue.careers[character.career].talents
    unknown = [(key, scene.catalogue.talents[key]) for key in talents if key not in character.talents]
    number = min(character.power - (len(talents) - len(unknown)), len(unknown))
    if number <= 0:
        return None
    return Question("talent", "Talent", entry_picks(unknown), number, number, partial(_learn_talents, scene, character))


def take_automatic_grants(scene: Scene, character: Character) -> None:
    """Settle the grants that need no question, after an entry has been learned.

    Grants that the character does not qualify for are waived, and ranks in one fixed skill are taken.
    """
    for owed in owed_grants(scene, character):
        if owed.grant.if_untrained in character.skills and owed.key not in character.choices:
            waive(character, owed, owed.number)
        elif owed.grant.if_untrained:
            # It qualified when it was learned, whatever ranks follow.
            character.choices.setdefault(owed.key, [])
    for owed in owed_grants(scene, character):
        if owed.grant.what == "rank" and owed.number > 0 and len(owed.grant.skills) == 1:
            _take_grant(scene, character, owed, owed.grant.skills)


def _learn_talents(scene: Scene, character: Character, keys: list[str]) -> None:
    check_room(character, "talents", len(keys))
    character.talents += keys
    take_automatic_grants(scene, character)


def _question_title(catalogue: Catalogue, owed: OwedGrant) -> str:
    """Return a title that names the entry and what it grants, such as "Thief: Stealth emphasis"."""
    grant = owed.grant
    noun = {"rank": "skill", "speciality": "emphasis", "item": grant.label.lower()}.get(grant.what, grant.what)
    scope = grant.tradition or ""
    if not scope and grant.what == "emphasis" and len(grant.skills) == 1:
        scope = catalogue.skills[grant.skills[0]].name
    return f"{owed.entry.name}: {scope} {noun}".replace("  ", " ")


class GrantOptions:
    """Lists the picks that a sheet's grants offer. Grants with the same picks share one list, which is made once."""

    def __init__(self, catalogue: Catalogue, character: Character) -> None:
        self._catalogue, self._character = catalogue, character
        self._made: dict[tuple[object, ...], list[Pick]] = {}

    def picks(self, owed: OwedGrant) -> list[Pick]:
        """Return what can be picked for one grant."""
        grant, skills = owed.grant, self._skills(owed)
        note = owed.entry.summary if grant.is_choice else ""
        key = (grant.what, grant.tradition, grant.known, note, tuple(skills), tuple(grant.options))
        if key not in self._made:
            self._made[key] = _grant_picks(self._catalogue, self._character, owed, skills)
        return self._made[key]

    def _skills(self, owed: OwedGrant) -> list[str]:
        """Return the skills that a grant offers, or whose emphases it offers."""
        named = owed.grant.skills or list(self._catalogue.skills)
        if owed.grant.same_skill:
            entry_key, _, index = owed.key.rpartition(".")
            named = self._character.choices.get(f"{entry_key}.{int(index) - 1}", [])
        return [key for key in dict.fromkeys(named) if key in self._catalogue.skills]


def _grant_picks(catalogue: Catalogue, character: Character, owed: OwedGrant, skills: list[str]) -> list[Pick]:
    """Return what can be picked for a grant, given the skills that it offers or whose emphases it offers."""
    grant, summary = owed.grant, owed.entry.summary
    match grant.what:
        case "rank":
            return [
                Pick(key, catalogue.skills[key].name, f"+1 rank. Emphases: {', '.join(catalogue.skills[key].emphases)}")
                for key in skills
            ]
        case "emphasis":
            return emphasis_picks(catalogue, character, skills)
        case "spell":
            return spell_picks(catalogue, character, grant.tradition)
        case "item":
            return [Pick(name, name, _describe_item(catalogue, name)) for name in dict.fromkeys(grant.options)]
        case "stance":
            return [Pick(stance, stance.label, summary) for stance in Stance]
        case "speciality":
            names = (name for key in skills for name in catalogue.skills[key].emphases)
            return [Pick(name, name, summary) for name in names if name in character.emphases or not grant.known]
        case "skill":
            return [Pick(key, catalogue.skills[key].name, summary) for key in skills]
        case _:
            assert_never(grant.what)


def _describe_item(catalogue: Catalogue, name: str) -> str:
    item = make_item(catalogue, name)
    if kind := protection(catalogue, item):
        return f"{kind.summary} Needs Strength {kind.strength}. Weight {item.weight}."
    weapon = catalogue.weapons[item.weapon or "small"]
    return f"{item.emphasis or 'Any emphasis'}: {weapon.damage} damage plus its attribute, weight {item.weight or 0}."


def _take_grant(scene: Scene, character: Character, owed: OwedGrant, values: list[str]) -> None:
    """Record the picks that were made for a grant, and put what they give on the sheet."""
    if owed.grant.what == "spell":
        check_room(character, "spells", len(values))
    character.choices[owed.key] = [*character.choices.get(owed.key, ()), *values]
    for value in values:
        match owed.grant.what:
            case "rank":
                if (rank := character.skills.get(value, 0)) < rank_cap(character):
                    character.skills[value] = rank + 1
            case "emphasis":
                character.emphases.append(value)
            case "spell":
                character.spells.append(value)
            case "item":
                _take_item(scene.catalogue, character, value)
            case "stance" | "speciality" | "skill":
                pass  # These only record a choice.
            case _:
                assert_never(owed.grant.what)


def _take_item(catalogue: Catalogue, character: Character, name: str) -> None:
    item = receive_item(character, make_item(catalogue, name))
    if item.weapon:
        # The chosen weapon goes to hand in place of a kit's knife.
        for other in character.gear:
            if other.weapon == "small" and other is not item:
                other.equipped = False
    equip_if_free(character, item)
