"""What holds for all the spells."""

import ast
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from rules.content import load_catalogue
from rules.errors import RuleError
from rules.model.creatures import Character
from rules.model.steps import Action
from tests.support.coven import Coven

SPELLS = {spell.name: spell for spell in load_catalogue().spells.values()}
NARRATIVE = {
    *("Astral Gate", "Flight", "Step Through", "Air Walk", "Control Weather"),
    *("Stone Shape", "Figment", "Glamour", "Shadow Walk", "Shapeshift"),
}
KINDS = ("adventurer", "enemy", "summons")
CHOICES = {"attribute": "Strength", "skill": "Melee", "item": "Torches"}


def test_the_book_has_twelve_in_each_of_eight_traditions():
    assert [*Counter(spell.tradition for spell in SPELLS.values()).values()] == [12] * 8


def test_ten_are_narrative():
    assert {name for name, spell in SPELLS.items() if spell.coverage == "narrative"} == NARRATIVE


def test_each_of_the_others_is_named_by_a_test_of_its_effect():
    """The general rules' tests borrow spells, and do not count."""
    named = set()
    for path in Path(__file__).parent.glob("test_*.py"):
        if path.stem not in ("test_every_spell", "test_maintaining"):
            module = ast.parse(path.read_text(encoding="utf-8"))
            tests = (each for each in module.body if getattr(each, "name", "").startswith("test_"))
            named |= {node.value for test in tests for node in ast.walk(test) if isinstance(node, ast.Constant)}
    assert SPELLS.keys() - NARRATIVE - named == set()


def crowd(seed):
    """A caster and a target of each kind."""
    fight = Coven(seed)
    mara, ogre, bram = fight.gather(ogre={"power": 1}, strength=5, willpower=3)
    for each in (mara, bram):
        fight.work(each, "Summon Dire Beast", by_gm=True)
    casters = (mara, ogre, *fight.summons(mara))
    targets = (bram, fight.foe("Wolf", 5, power=1, health=100), *fight.summons(bram))
    return fight, dict(zip(KINDS, casters, strict=True)), dict(zip(KINDS, targets, strict=True))


def can_fight(fight, creature):
    return fight.place(creature) and not creature.felled


def aim(fight, caster, spell, target, choice):
    """Assert any refusal, and return whom it can be cast at instead."""
    if spell.type == "summons" and fight.maintains(caster):
        fight.stop(caster, "Summon Dire Beast")
    if spell.target in ("self", "dead"):
        with pytest.raises(RuleError, match="works only on" if spell.target == "self" else "not dead"):
            fight.cast(caster, spell.name, target, choice=choice, by_gm=True)
    if spell.target == "dead":
        target.damage, target.felled = fight.health(target), True
        if isinstance(target, Character):
            target.dead = True
    return caster if spell.target == "self" else target


@pytest.mark.parametrize("name", SPELLS)
def test_anyone_can_cast_it_at_anyone_and_fight_on(name):
    spell = SPELLS[name]
    for seed, kinds in enumerate(product(KINDS, KINDS), 9 * [*SPELLS].index(name)):
        fight, casters, targets = crowd(seed)
        caster, target, choice = casters[kinds[0]], targets[kinds[1]], CHOICES.get(spell.choose)
        fight.cast(caster, name, aim(fight, caster, spell, target, choice), choice=choice, by_gm=True)
        fight.follow_through()
        for attacker, victim in ((caster, target), (target, caster)):
            if can_fight(fight, attacker) and can_fight(fight, victim):
                fight.attack(attacker, victim, by_gm=True)
                fight.follow_through()
        fight.finish_round()
        fight.begin()
        fight.settle()
        while fight.fight.acting:
            fight.end_turns()
            fight.settle()
        assert fight.fight.round == 3, kinds
        assert not [*fight.scene[Action]], kinds
