"""The rules alone, on a scene in memory."""

from rules.character import editing, roster
from rules.checks.rolling import make_roll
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
        self.scene = Scene({}, 0, load_catalogue(), Dice(self.dice))

    @property
    def fight(self):
        return self.scene[Fight].of(CHANNEL)

    def adventurer(self, name="Mara", owner=PLAYER.id, **ranks):
        character = roster.create(self.scene, owner, name)
        for trait, value in ranks.items():
            editing.set_number(self.scene.catalogue, character, trait, value)
        return character

    def roll(self, character, what, *faces):
        self.dice.will_show(*faces)
        return make_roll(self.scene, PLAYER, character, parse(what, self.scene.catalogue.vocabulary))
