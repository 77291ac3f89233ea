import pytest

from rules.character import roster
from rules.content import load_catalogue
from rules.dice.throw import Die
from rules.model.campaign import Campaign, HeldCommand
from rules.model.catalogue import BookEntry
from rules.model.creatures import Character, Portrait
from rules.model.frozen import FrozenError, freeze
from rules.model.gear import HeldAbility, Item, Magic
from rules.model.homebrew import Homebrew
from rules.model.record_set import NotFetchedError
from rules.model.scene import Scene
from tests.support.journal import Journalled

MARA = 1


@pytest.fixture
def campaign():
    game = Journalled(1)
    scene = game.scene()
    mara = roster.create(scene, 9001, "Mara")
    mara.gear = [Item(name="Ring", magic=Magic(power=1, boons=[HeldAbility(ability="flight", chosen=["x"])]))]
    scene[Homebrew].add(Homebrew(id=0, merits={"own-luck": BookEntry(name="Luck", summary="")}))
    game.commit(scene)
    return game


CHANGES = {
    "a field": lambda mara: setattr(mara, "damage", 5),
    "an empty list": lambda mara: mara.conditions.append("Tired"),
    "a list in place": lambda mara: mara.gear.__iadd__(mara.gear),
    "a dict": lambda mara: mara.skills.update(melee=3),
    "a nested model": lambda mara: setattr(mara.gear[0], "count", 2),
    "a deeply nested list": lambda mara: mara.gear[0].magic.boons[0].chosen.clear(),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_record_that_was_only_read_cannot_be_changed(campaign, change):
    with pytest.raises(FrozenError):
        change(campaign.scene().read(MARA))
    assert campaign.scene().read(MARA).model_dump_json() == campaign.stored[Character.kind][MARA]


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_an_open_record_or_a_deep_copy_can_be_changed_and_no_other_scene_sees_it(campaign, change):
    scene = campaign.scene()
    change(scene.read(MARA).model_copy(deep=True))
    change(scene.creature(MARA))
    assert campaign.scene().read(MARA).model_dump_json() == campaign.stored[Character.kind][MARA]


def test_a_field_cannot_be_deleted(campaign):
    with pytest.raises(TypeError):
        del campaign.scene().read(MARA).damage


def test_a_frozen_record_keeps_its_class_and_equals_an_open_one(campaign):
    frozen = campaign.scene().read(MARA)
    assert type(frozen) is Character
    assert frozen == campaign.scene().creature(MARA)


def test_shared_homebrew_and_default_records_are_frozen_too(campaign):
    scene = campaign.scene()
    with pytest.raises(FrozenError):
        scene.catalogue.merits["own-luck"].effects.append(None)
    with pytest.raises(FrozenError):
        Journalled(1).scene()[Campaign].read_single().rulings.month = 7


def test_what_cannot_be_frozen_is_not_shared_in_silence():
    with pytest.raises(TypeError, match="Die cannot be frozen"):
        freeze([Die([1], 1)])


@pytest.fixture
def scene():
    """A scene as the bot makes it, without the archive, in a campaign that has used the ids up to 10."""
    return Scene({}, 10, load_catalogue(), None)


@pytest.mark.parametrize("method", ["get", "read_or_none", "get_or_create", "remove"])
def test_an_archived_record_cannot_be_read_before_it_is_fetched(scene, method):
    with pytest.raises(NotFetchedError, match="Portrait 7"):
        getattr(scene[Portrait], method)(7)


def test_archived_records_cannot_be_listed_until_all_are_fetched(scene):
    with pytest.raises(NotFetchedError):
        list(scene[HeldCommand])
    scene[HeldCommand].mark_complete()
    assert list(scene[HeldCommand]) == []


def test_an_archived_record_can_be_read_once_it_has_been_looked_for(scene):
    scene[Portrait].admit(7, Portrait(id=7, image="x").model_dump_json())
    scene[Portrait].mark_missing([8])
    assert (scene[Portrait].get(7).image, scene[Portrait].get(8)) == ("x", None)


def test_what_this_act_made_needs_no_fetch(scene):
    new_id = scene.new_id()
    assert scene[Portrait].get(new_id) is None
    portrait = scene[Portrait].add(Portrait(id=new_id, image="x"))
    assert scene[Portrait].get(new_id) is portrait
