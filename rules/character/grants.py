"""What a character is owed by the entries that it holds. Nothing is queued: it all follows from the sheet."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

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
GRANT_COUNT_LIMIT = 25
"""The most that one grant gives, whatever its count comes to. It is as many as can be ticked in a menu."""


class OwedGrant(NamedTuple):
    key: str
    entry: BookEntry
    grant: Grant
    number: int


def rank_cap(character: Character) -> int:
    return min(character.power + 2, TOP_RANK)


@read_only
def owed_grants(scene: Scene, character: Character) -> list[OwedGrant]:
    """Every grant of every entry held, with how many are yet to be taken."""
    found = []
    for holding, entry in held_entries(scene.catalogue, character):
        for index, grant in enumerate(entry.grants):
            key = f"{holding}.{index}"
            count = min(evaluate(scene, character, grant.count), GRANT_COUNT_LIMIT)
            found.append(OwedGrant(key, entry, grant, count - len(character.choices.get(key, ()))))
    return found


def without_spare_waivers(values: list[str]) -> list[str]:
    """Drop the waivers that lie past the most that a grant gives, since they stand for nothing."""
    return values[:GRANT_COUNT_LIMIT] + [value for value in values[GRANT_COUNT_LIMIT:] if value != WAIVED]


def waive(character: Character, due: OwedGrant, number: int) -> None:
    if number > 0:
        character.choices[due.key] = [*character.choices.get(due.key, ()), *[WAIVED] * number]


@contextmanager
def editing_directly(scene: Scene, character: Character) -> Iterator[None]:
    """Around a direct edit. A paper sheet already has what its entries granted, so only their choices are asked."""
    before = {due.key: max(0, due.number) for due in owed_grants(scene, character)}
    yield
    after, held = owed_grants(scene, character), held_keys(scene.catalogue, character)
    lapsed = {
        due.key
        for due in after
        if due.grant.known and not set(character.choices.get(due.key, ())) <= {*character.emphases, WAIVED}
    }
    # What was taken of homebrew that the campaign lacks is kept, or its return would grant it all again.
    character.choices = {
        key: without_spare_waivers(values)
        for key, values in character.choices.items()
        if key.rpartition(".")[0] in held and key not in lapsed
    }
    for due in after:
        if not due.grant.is_choice:
            waive(character, due, due.number - before.get(due.key, 0))


def grant_questions(scene: Scene, character: Character) -> list[Question]:
    catalogue, questions, offered = scene.catalogue, [], GrantOptions(scene.catalogue, character)
    for due in owed_grants(scene, character):
        if due.number > 0 and (picks := offered.picks(due)):
            number = min(due.number, len(picks))
            least = number if len(picks) <= MOST_PICKS_AT_ONCE else 1
            questions.append(
                Question(
                    due.key,
                    _question_title(catalogue, due),
                    picks,
                    least,
                    number,
                    partial(_take_grant, scene, character, due),
                )
            )
    if character.career:
        talents = catalogue.careers[character.career].talents
        unknown = [(key, catalogue.talents[key]) for key in talents if key not in character.talents]
        number = min(character.power - (len(talents) - len(unknown)), len(unknown))
        if number > 0:
            questions.insert(
                0,
                Question(
                    "talent", "Talent", entry_picks(unknown), number, number, partial(_learn_talents, scene, character)
                ),
            )
    return questions


def take_automatic_grants(scene: Scene, character: Character) -> None:
    """After learning an entry: drop the grants that it does not qualify for, and take the ranks that need no choice."""
    for due in owed_grants(scene, character):
        if due.grant.if_untrained in character.skills and due.key not in character.choices:
            waive(character, due, due.number)
        elif due.grant.if_untrained:
            # It qualified when it was learned, whatever ranks follow.
            character.choices.setdefault(due.key, [])
    for due in owed_grants(scene, character):
        if due.grant.what == "rank" and due.number > 0 and len(due.grant.skills) == 1:
            _take_grant(scene, character, due, due.grant.skills)


def _learn_talents(scene: Scene, character: Character, keys: list[str]) -> None:
    check_room(character, "talents", len(keys))
    character.talents += keys
    take_automatic_grants(scene, character)


def _question_title(catalogue: Catalogue, due: OwedGrant) -> str:
    grant = due.grant
    noun = {"rank": "skill", "speciality": "emphasis", "item": grant.label.lower()}.get(grant.what, grant.what)
    scope = grant.tradition or (
        catalogue.skills[grant.skills[0]].name if grant.what == "emphasis" and len(grant.skills) == 1 else ""
    )
    return f"{due.entry.name}: {scope} {noun}".replace("  ", " ")


class GrantOptions:
    """What a sheet's grants offer. Grants that offer the same share one list, which is made once."""

    def __init__(self, catalogue: Catalogue, character: Character) -> None:
        self._catalogue, self._character = catalogue, character
        self._made: dict[tuple[object, ...], list[Pick]] = {}

    def picks(self, due: OwedGrant) -> list[Pick]:
        grant, skills = due.grant, self._skills(due)
        note = due.entry.summary if grant.is_choice else ""
        key = (grant.what, grant.tradition, grant.known, note, tuple(skills), tuple(grant.options))
        if key not in self._made:
            self._made[key] = _grant_picks(self._catalogue, self._character, due, skills)
        return self._made[key]

    def _skills(self, due: OwedGrant) -> list[str]:
        named = due.grant.skills or list(self._catalogue.skills)
        if due.grant.same_skill:
            holding, _, index = due.key.rpartition(".")
            named = self._character.choices.get(f"{holding}.{int(index) - 1}", [])
        return [key for key in dict.fromkeys(named) if key in self._catalogue.skills]


def _grant_picks(catalogue: Catalogue, character: Character, due: OwedGrant, skills: list[str]) -> list[Pick]:
    grant = due.grant
    match grant.what:
        case "emphasis":
            return emphasis_picks(catalogue, character, skills)
        case "spell":
            return spell_picks(catalogue, character, grant.tradition)
        case "item":
            return [Pick(name, name, _describe_item(catalogue, name)) for name in dict.fromkeys(grant.options)]
        case "stance":
            return [Pick(stance, stance.label, due.entry.summary) for stance in Stance]
        case "speciality":
            names = (name for key in skills for name in catalogue.skills[key].emphases)
            return [
                Pick(name, name, due.entry.summary) for name in names if name in character.emphases or not grant.known
            ]
        case "skill":
            return [Pick(key, catalogue.skills[key].name, due.entry.summary) for key in skills]
    return [
        Pick(key, catalogue.skills[key].name, f"+1 rank. Emphases: {', '.join(catalogue.skills[key].emphases)}")
        for key in skills
    ]


def _describe_item(catalogue: Catalogue, name: str) -> str:
    item = make_item(catalogue, name)
    if kind := protection(catalogue, item):
        return f"{kind.summary} Needs Strength {kind.strength}. Weight {item.weight}."
    weapon = catalogue.weapons[item.weapon or "small"]
    return f"{item.emphasis or 'Any emphasis'}: {weapon.damage} damage plus its attribute, weight {item.weight or 0}."


def _take_grant(scene: Scene, character: Character, due: OwedGrant, values: list[str]) -> None:
    if due.grant.what == "spell":
        check_room(character, "spells", len(values))
    character.choices[due.key] = [*character.choices.get(due.key, ()), *values]
    for value in values:
        if due.grant.what == "rank" and character.skills.get(value, 0) < rank_cap(character):
            character.skills[value] = character.skills.get(value, 0) + 1
        elif due.grant.what == "emphasis":
            character.emphases.append(value)
        elif due.grant.what == "spell":
            character.spells.append(value)
        elif due.grant.what == "item":
            item = receive_item(character, make_item(scene.catalogue, value))
            if item.weapon:
                # The chosen weapon goes to hand in place of a kit's knife.
                for other in character.gear:
                    other.equipped = other.equipped and not (other.weapon == "small" and other is not item)
            equip_if_free(character, item)
