"""Exporting a character and importing it gives the same character, whatever homebrew the other campaign has."""

from contextlib import suppress
from random import Random

import pytest
import tomli_w

from rules.campaign import homebrew
from rules.character import editing, gear, magic_items, named_things
from rules.character.conditions import add_condition, add_malady
from rules.character.creation import Interview
from rules.character.grants import grant_questions
from rules.errors import RuleError
from rules.formats.character_file import import_sheet, read_character_file, write_sheet
from rules.formats.homebrew_file import read_homebrew
from rules.model.gear import Quality
from tests.support.game import PLAYER, Game

NAMES = [
    "Storm Blade",
    "Élan: “vital”",
    "🔥",
    "火の玉",
    "A very long name that ends at - a hyphen",
    "own-x",
    "St. Elmo's",
]
GRANTS = [
    {"what": "rank", "count": 2},
    {"what": "rank", "skills": ["stealth"]},
    {"what": "emphasis", "count": 3},
    {"what": "emphasis", "same_skill": True},
    {"what": "spell", "count": {"value": "power"}},
    {"what": "item", "options": ["Longsword", "Tent"]},
    {"what": "stance", "count": 2},
    {"what": "skill", "count": 2},
    {"what": "speciality", "known": True},
    {"what": "speciality", "same_skill": True},
]


def random_homebrew(random):
    def granting():
        return {name: {"grants": random.choices(GRANTS, k=3)} for name in random.sample(NAMES, 2)}

    spell = {"tradition": "Elementalism", "type": "augment", "gives": [{"kind": "roll", "flat": 1}]}
    items = [{"weapon": "hand", "power": 2}, {"armor": "light", "weight": 0}, {"choose": "skill"}, {"metal": False}]
    sections = {
        "talents": granting() | {"Alert": {"effects": [{"kind": "ignore", "what": ["gaining-conditions"]}]}},
        "merits": granting() | {"Alert": {"grants": [random.choice(GRANTS)]}},
        "flaws": granting(),
        "spells": dict.fromkeys(random.sample(NAMES, 3), spell),
        "items": dict(zip(random.sample(NAMES, 4), items, strict=True)),
    }
    return tomli_w.dumps(sections).encode()


def campaign_with(content, seed=1):
    game = Game(seed)
    homebrew.add_homebrew(game.scene, read_homebrew(game.scene.book, content))
    return game


class Life:
    """The things that can happen to a sheet, each with values drawn by chance."""

    def __init__(self, game, random):
        self.scene, self.random, self.character = game.scene, random, game.adventurer(Power=random.randint(1, 5))
        self.things = [each for each in named_things.all_things(self.scene.catalogue) if each.kind != "item"]

    def set_a_number(self):
        field = self.random.choice(editing.sheet_numbers(self.scene.catalogue))
        editing.set_number(self.scene, self.character, field.name, self.random.randint(0, 7))

    def add_a_thing(self):
        named_things.add_thing(self.scene, self.character, self.random.choice(self.things))

    def add_homebrew(self):
        own = [each for each in self.things if each.title in (*NAMES, "Alert")]
        thing = self.random.choice(own)
        self.random.choice([lambda *both: named_things.add_thing(self.scene, *both), named_things.write_thing])(
            self.character, thing
        )

    def remove_a_thing(self):
        if own := named_things.things_on_sheet(self.scene.catalogue, self.character):
            named_things.remove_thing(self.scene, self.character, self.random.choice(own).name)

    def answer_a_question(self):
        if questions := grant_questions(self.scene, self.character):
            question = self.random.choice(questions)
            picks = self.random.sample(question.picks, max(question.least, 1))
            Interview(self.scene, self.character).answer(question.key, [pick.value for pick in picks])

    def get_an_item(self):
        name = self.random.choice([*NAMES, self.random.choice([*self.scene.book.items.values()]).name])
        kind, quality = self.random.choice([None, self.random.choice(gear.KINDS)]), self.random.choice([*Quality])
        item = gear.make_item(self.scene.catalogue, name, quality, self.random.randint(1, 3), kind=kind)
        gear.equip(self.character, gear.receive_item(self.character, item))

    def find_a_magic_item(self):
        magic_items.receive_under_free_name(
            self.character, magic_items.random_item(self.scene, self.random.randint(1, 5)).item
        )

    def enchant_an_item(self):
        catalogue = self.scene.catalogue
        choosing = [each for each in catalogue.abilities.values() if magic_items.ability_options(catalogue, each)]
        ability = self.random.choice(choosing)
        own = [each.name for each in magic_items.ability_options(catalogue, ability) if each.name in NAMES]
        if self.character.gear:
            boon = magic_items.read_ability(self.scene, ability.name, own[0] if own else None)
            magic_items.enchant(self.scene, self.character, self.random.choice(self.character.gear), boon, None)

    def prepare_spells(self):
        spells = [*self.scene.catalogue.spells]
        self.character.prepared, self.character.spellbook = self.character.spells[::-1], spells[-4:]

    def fall_ill(self):
        add_condition(self.scene, self.character, self.random.choice(["Seasick", "Dazed", "Hungry"]))
        add_malady(self.scene, self.character, "Marsh fever", "Tired")

    def live(self):
        events = [self.set_a_number, self.add_a_thing, self.add_homebrew, self.answer_a_question] * 2
        events += [self.remove_a_thing, self.get_an_item, self.find_a_magic_item, self.enchant_an_item]
        for event in self.random.choices([*events, self.prepare_spells, self.fall_ill], k=50):
            with suppress(RuleError):
                event()
        return self.character


def carried_to(target, source, character):
    file = read_character_file(write_sheet(source.scene, character, None).encode())
    return import_sheet(target.scene, PLAYER, file, replace=True)


def described(character):
    """A grant of which nothing was taken can be stored as an empty list, or not at all."""
    taken = {key: values for key, values in character.choices.items() if values}
    return character.model_dump(exclude={"id"}) | {"choices": taken}


def questions(game, character):
    return {question.key: question.least for question in grant_questions(game.scene, character)}


@pytest.mark.parametrize("seed", range(40))
def test_a_character_is_the_same_in_an_empty_campaign_and_back_at_home(seed):
    random = Random(seed)
    content = random_homebrew(random)
    home, empty, twin = campaign_with(content, seed), Game(), campaign_with(content)
    mara = Life(home, random).live()

    assert described(carried_to(twin, home, mara)) == described(mara)
    abroad = carried_to(empty, home, mara)
    assert described(abroad) == described(mara)
    back = carried_to(twin, empty, abroad)
    assert described(back) == described(mara)
    assert questions(twin, back) == questions(home, mara)
