"""Answering the questions of character creation as a build would."""

from collections.abc import Sequence
from random import Random

from rules.character.advancement import PURCHASE_KINDS, PurchaseKind, xp_price
from rules.character.gear import weapon_emphases
from rules.character.outfitting import works_for
from rules.character.questions import Question
from rules.model.builds import Build
from rules.model.catalogue import Catalogue
from rules.model.creatures import Answer, Character
from rules.model.gear import Item
from rules.model.scene import Scene
from rules.model.traits import Attribute
from rules.modifiers.load import protection
from rules.modifiers.prepared import spell_slots
from rules.names import fold

_LEAST_KEY_RANK = 3
"""The key attribute is raised to this before anything else is bought."""
_FOR_ANY_WEAPON = ("Brawling", "Trick Shot")
"""The emphases of the weapon skills that need no particular weapon."""
_WHIM = 0.15
"""How far the worth of a purchase varies by chance, so that two characters of one build differ."""

# What each kind of purchase is worth to a build. Only their proportions matter.
_KEY_ATTRIBUTE = 18.0
_SPELL_FOR_AN_EMPTY_SLOT = 15.0
_SECOND_ATTRIBUTE = 10.5
_FIRST_SKILL = 9.0
_FIRST_RANK = 6.0
_WEAPON_EMPHASIS = 5.0
_OTHER_SKILL = 4.5
_WANTED_EMPHASIS = 2.7
_ANY_RANK = 0.5
_ANY_EMPHASIS = 0.1


def items_offered(catalogue: Catalogue, question: Question) -> list[Item]:
    """Return the items that a question is a choice between, or nothing if it asks for something else."""
    names = [fold(pick.value) for pick in question.picks]
    is_about_items = all(name in catalogue.item_named for name in names)
    return [catalogue.item_named[name] for name in names] if is_about_items else []


class Builder:
    """Makes a character's choices by a build. What the build leaves open, `random` settles."""

    def __init__(self, scene: Scene, character: Character, build: Build | None, random: Random) -> None:
        self._scene, self._character, self._build, self._random = scene, character, build, random

    def answer(self, question: Question, first: Sequence[str] = ()) -> list[str]:
        """Return as few picks as are allowed, but at least one. Any of `first` that are offered come first."""
        offered = self._shuffled([pick.value for pick in question.picks])
        preferred = self._preferences(self._build, question) if self._build else []
        ranked = [*preferred, *offered]
        if not items_offered(self._scene.catalogue, question):
            # A Javelin is an item as well as an emphasis, and only the emphasis can lack its weapon.
            ranked.sort(key=self._lacks_weapon_for)
        in_order = dict.fromkeys(value for value in (*first, *ranked) if value in offered)
        return list(in_order)[: question.least or 1]

    def _lacks_weapon_for(self, value: str) -> bool:
        """Return whether a pick is the emphasis of a sort of weapon that the character does not carry."""
        needs_weapon = value in weapon_emphases(self._scene.catalogue) and value not in _FOR_ANY_WEAPON
        return needs_weapon and not any(item.emphasis == value for item in self._character.gear if item.weapon)

    def _shuffled(self, values: list[str]) -> list[str]:
        return self._random.sample(values, len(values))

    def _preferences(self, build: Build, question: Question) -> list[str]:
        """Return the values that the build would pick, best first. Not all of them are on offer."""
        catalogue, character = self._scene.catalogue, self._character
        if items := items_offered(catalogue, question):
            self._random.shuffle(items)
            return [item.name for item in sorted(items, key=lambda item: self._item_fit(build, item), reverse=True)]
        traditions = {catalogue.spells[key].tradition for key in build.spells}
        related_spells = [key for key, spell in catalogue.spells.items() if spell.tradition in traditions]
        return [
            *self._shuffled(build.talents),
            *build.skills,
            build.stance,
            *build.spells,
            *self._shuffled(related_spells),
            *self._wanted_emphases(build),
            *self._shuffled([name for key in character.skills for name in catalogue.skills[key].emphases]),
        ]

    def _item_fit(self, build: Build, item: Item) -> tuple[bool, bool, int]:
        """Return a measure that is highest for the sturdiest item of the build's that the character can use."""
        kind = protection(self._scene.catalogue, item)
        return works_for(self._scene, self._character, item), item.name in build.gear, kind.strength if kind else 0

    def _wanted_emphases(self, build: Build) -> list[str]:
        """Return the emphases of the character's weapons, stance and build, as far as their skills are trained."""
        character, skill_ids = self._character, self._scene.catalogue.skill_ids
        weapons = [item.emphasis for item in character.gear if item.weapon and item.emphasis]
        wanted = (*weapons, build.stance.label, *build.emphases)
        return [name for name in wanted if skill_ids.get(name) in character.skills]

    def purchase(self, offers: list[Question]) -> Answer | None:
        """Return the purchase that is the best value for its XP, or None if the build wants nothing on offer."""
        build, character = self._build, self._character
        if build is None:
            return None
        values: dict[tuple[str, str], float] = {}
        for kind in PURCHASE_KINDS:
            for offer in (offer for offer in offers if offer.key == kind):
                for value in self.answer(offer) if kind == "spells" else [pick.value for pick in offer.picks]:
                    if worth := self._worth(build, kind, value):
                        whim = self._random.uniform(1 - _WHIM, 1 + _WHIM)
                        values[kind, value] = whim * worth / xp_price(character, kind, value)
        key_attribute = build.attributes[0]
        if ("ranks", key_attribute) in values and character.attributes[key_attribute] < _LEAST_KEY_RANK:
            return "ranks", [key_attribute.value]
        if not values:
            return None
        best_kind, best = max(values, key=values.__getitem__)
        return best_kind, [str(best)]

    def _worth(self, build: Build, kind: PurchaseKind, value: str) -> float:
        """Return what a purchase is worth to the build, which is 0 if it should not be made."""
        character = self._character
        if kind == "spells":
            return _SPELL_FOR_AN_EMPTY_SLOT if len(character.spells) < spell_slots(self._scene, character) else 0
        if kind == "emphases":
            return self._emphasis_worth(build, value)
        if value in tuple(Attribute):
            return self._attribute_worth(build, Attribute(value))
        if value == build.skills[0]:
            return _FIRST_SKILL
        if value in build.skills:
            return _OTHER_SKILL if value in character.skills else _FIRST_RANK
        return _ANY_RANK if value in character.skills else 0

    def _emphasis_worth(self, build: Build, name: str) -> float:
        if self._scene.catalogue.skill_ids[name] not in self._character.skills or self._lacks_weapon_for(name):
            return 0
        if any(item.emphasis == name for item in self._character.gear if item.weapon):
            return _WEAPON_EMPHASIS
        return _WANTED_EMPHASIS if name in self._wanted_emphases(build) else _ANY_EMPHASIS

    def _attribute_worth(self, build: Build, attribute: Attribute) -> float:
        key_attribute, second = build.attributes
        if attribute == key_attribute:
            return _KEY_ATTRIBUTE
        ranks = self._character.attributes
        if ranks[attribute] + 1 >= ranks[key_attribute]:
            return 0
        return _SECOND_ATTRIBUTE if attribute == second else _ANY_RANK
