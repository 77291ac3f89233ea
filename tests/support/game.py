"""The rules alone, on a scene in memory."""

from rules.character import editing, gear, roster
from rules.character.adding import ItemDetails, read_additions, write_meaning
from rules.checks.rolling import declare_test, roll_declared, roll_typed
from rules.content import load_catalogue
from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.model.fight import Fight
from rules.model.scene import Caller, Scene
from tests.support.dice import Loaded

PLAYER = Caller(9001, "Ann", is_gm=False)
GM = Caller(9000, "Gwen", is_gm=True)
CHANNEL = 7000


class Game:
    def __init__(self, seed=1):
        self.dice = Loaded(seed)
        self.scene = Scene({}, 0, load_catalogue(), Dice(self.dice), has_archive=True)

    @property
    def fight(self):
        return self.scene[Fight].get_or_create(CHANNEL)

    def adventurer(self, name="Mara", owner=PLAYER.id, **ranks):
        character = roster.create(self.scene, owner, name)
        for trait, value in ranks.items():
            editing.set_number(self.scene, character, trait, value)
        return character

    def add(self, character, *names):
        for name in names:
            for reading in read_additions(self.scene.catalogue, name, ItemDetails()):
                exact = [each for each in reading.options if getattr(each, "title", each.name) == name]
                write_meaning(self.scene, character, (exact or reading.options)[-1])
        return character

    def equip(self, character, name, **how):
        item = gear.receive_item(character, gear.make_item(self.scene.catalogue, name, **how))
        gear.equip(character, item)
        return item

    def declare(self, character, what, *facts):
        declaration = declare_test(self.scene, PLAYER, character, parse(what, self.scene.catalogue.vocabulary))
        declaration.check.facts = list(facts)
        return declaration

    def roll(self, character, what, *faces):
        self.dice.will_show(*faces)
        request = parse(what, self.scene.catalogue.vocabulary)
        if request.names:
            return roll_declared(self.scene, self.declare(character, what))
        return roll_typed(self.scene, PLAYER, character, request)

    def pool(self, character, what, *facts):
        return roll_declared(self.scene, self.declare(character, what, *facts)).throws[0].notation
