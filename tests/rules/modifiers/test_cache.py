"""Cached answers outlive their scene, but never what they were worked out from. Every scene here is stored."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from weakref import ref

import pytest

from rules.character import roster
from rules.content import load_catalogue
from rules.model.catalogue import BookEntry
from rules.model.creatures import Character
from rules.model.gear import Item
from rules.model.homebrew import Homebrew, overlay_catalogue
from rules.model.shared_copies import SharedCopy
from rules.model.timed_effects import Casting, TimedEffect
from rules.model.traits import Attribute
from rules.modifiers.amounts import rank
from rules.modifiers.cache import cached, read_only
from rules.modifiers.sources import sources
from tests.support.journal import Journalled


class Party(Journalled):
    def __init__(self):
        super().__init__(1)
        with self.act() as scene:
            mara, bram = roster.create(scene, 1, "Mara"), roster.create(scene, 2, "Bram")
            mara.merits.append("own-brawn")
        self.mara, self.bram = mara.id, bram.id

    @contextmanager
    def act(self):
        yield (scene := self.scene())
        self.commit(scene)

    def labels(self, creature_id):
        scene = self.scene()
        return [source.label for source in sources(scene, scene.read(creature_id))]

    def strength_of_mara(self):
        scene = self.scene()
        return rank(scene, scene.read(self.mara), Attribute.STRENGTH)

    def brew_brawn(self, amount):
        with self.act() as scene:
            scene[Homebrew].add(homebrew_with_brawn(amount))


def homebrew_with_brawn(amount):
    effects = [{"kind": "attribute", "attribute": "strength", "add": amount}]
    return Homebrew(id=0, merits={"own-brawn": BookEntry(name="Brawn", summary="", effects=effects)})


def ward(name, casting_id, caster, *, aura):
    casting = Casting(id=casting_id, caster=caster, key=name, name=name, type="warding", aura=aura)
    return TimedEffect(name=name, benefit=True, bond=casting)


@pytest.fixture
def party():
    return Party()


def test_an_answer_from_the_creature_alone_serves_later_scenes(party):
    asked = []

    @cached
    def name(_scene, creature):
        asked.append(creature.id)
        return creature.name

    assert [name(scene, scene.read(party.mara)) for scene in (party.scene(), party.scene())] == ["Mara", "Mara"]
    assert asked == [party.mara]


def test_an_answer_built_on_a_reused_one_from_the_scene_does_not_serve_later_scenes(party):
    day = cached(lambda scene, _: scene.campaign.day)
    tomorrow = cached(lambda scene, creature: day(scene, creature) + 1)
    both = read_only(lambda scene: [each(scene, scene.read(party.mara)) for each in (day, tomorrow)])
    assert both(party.scene()) == [1, 2]
    with party.act() as scene:
        scene.campaign.day = 5
    assert both(party.scene()) == [5, 6]


def test_an_answer_about_an_open_creature_follows_each_change(party):
    scene = party.scene()
    mara = scene.creature(party.mara)
    assert rank(scene, mara, Attribute.STRENGTH) == 2
    mara.effects.append(TimedEffect(effects=[{"kind": "attribute", "attribute": "strength", "add": 1}]))
    assert rank(scene, mara, Attribute.STRENGTH) == 3


def test_changed_homebrew_reaches_a_creature_that_has_not_changed(party):
    for amount in (1, 3, 1):
        party.brew_brawn(amount)
        assert party.strength_of_mara() == 2 + amount


def test_homebrew_that_changes_within_a_scene_counts_at_once(party):
    scene = party.scene()
    mara = scene.read(party.mara)
    assert rank(scene, mara, Attribute.STRENGTH) == 2
    scene.catalogue = overlay_catalogue(scene.book, homebrew_with_brawn(4))
    assert rank(scene, mara, Attribute.STRENGTH) == 6


def test_an_aura_waits_on_an_unchanged_ally_once_it_waits_on_its_caster(party):
    with party.act() as scene:
        for holder in scene[Character]:
            holder.effects.append(ward("Circle", 100, party.mara, aura=True))
    assert "Circle" in party.labels(party.bram)
    with party.act() as scene:
        scene.creature(party.mara).effects.append(ward("Blink", 101, party.mara, aura=False))
    assert "Circle" not in party.labels(party.bram)


def test_armor_follows_a_strength_that_rests_on_another_record(party):
    party.brew_brawn({"ruling": "starting_resources", "plus": -1})
    with party.act() as scene:
        scene.creature(party.mara).gear.append(Item(name="Plate", armor="heavy", equipped=True))
    assert "Plate" not in party.labels(party.mara)
    with party.act() as scene:
        scene.campaign.rulings.starting_resources = 9
    assert "Plate" in party.labels(party.mara)


def test_threads_with_different_homebrew_get_their_own_answers_about_one_record():
    parties = {amount: Party() for amount in (1, 2, 3)}
    for amount, party in parties.items():
        party.brew_brawn(amount)
    amounts = [*parties] * 500
    with ThreadPoolExecutor(4) as threads:
        assert [*threads.map(lambda amount: parties[amount].strength_of_mara() - 2, amounts)] == amounts


@pytest.fixture
def no_garbage_collection():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_garbage_collection")
def test_a_dropped_copy_is_freed_with_its_answers_at_once(party):
    party.brew_brawn(1)
    scene, shared = party.scene(), SharedCopy(Character, party.stored[Character.kind][party.mara])
    scene.shared_copies[id(shared.record)] = shared
    assert sources(scene, shared.record)[0].holder is shared.record
    record = ref(shared.record)
    del scene, shared
    assert record() is None


@pytest.mark.usefixtures("no_garbage_collection")
def test_answers_do_not_keep_homebrew_in_memory(party):
    scene = party.scene()
    scene.catalogue = overlay_catalogue(load_catalogue(), homebrew_with_brawn(1))
    entry = ref(sources(scene, scene.read(party.mara))[0].entry)
    del scene
    assert entry() is None
