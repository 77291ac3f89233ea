"""Events hold facts and say who may know them. The cards choose the words."""

from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest
from pydantic import BaseModel, TypeAdapter

from bot.features.shared.event_cards import event_in_full, event_line, event_summary
from bot.features.shared.event_wording import wording
from rules.dice.pool import Pool
from rules.engine.runner import aftermath
from rules.formats.versions.chain import Upgrade
from rules.mentions import Mention
from rules.model.attack import Attack
from rules.model.events import BaseEvent, Damaged, EffectPrevented, Event, Fell, Healed, HealthLeft
from rules.model.personal import EVERY_ITEM, Personal, PersonalField, personal_fields
from rules.model.roll import Modifier
from rules.model.traits import State
from tests.support.game import CHANNEL, Game
from tests.support.skirmish import Skirmish

EVENTS = get_args(get_args(Event)[0])
MARA = str(Mention("Mara", 7, 1))
DOWN = HealthLeft(state=State.DOWN, left=0, full=15)


def example(hint):
    """Return a value of that type, in which every name is Mara's."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return MARA if Personal.MENTIONS in arguments else example(arguments[0])
    if origin in (Union, UnionType):
        return example(arguments[0])
    if origin is Literal:
        return arguments[0]
    if origin is list:
        return []
    if issubclass(hint, BaseModel):
        hints = get_type_hints(hint, include_extras=True)
        return hint(**{name: example(hints[name]) for name, field in hint.model_fields.items() if field.is_required()})
    return hint()


def test_every_event_is_in_the_union():
    assert set(EVENTS) == set(BaseEvent.__subclasses__())


@pytest.mark.parametrize("model", EVENTS, ids=lambda model: model.__name__)
def test_an_event_is_stored_whole_and_can_be_worded_three_ways(model):
    event = example(model)
    assert TypeAdapter(Event).validate_json(event.model_dump_json()) == event
    line = event_line(event)
    assert line
    assert "\n" not in line
    assert event_in_full(Game().scene, event).startswith(line)
    assert ("Mara" in line) == (MARA in event_summary(event))


def test_an_erasure_finds_every_name_in_the_events_of_an_attack():
    names = {"who", "attacker", "target", "double", "caster", "toward", "whose_turn", "objection", "text"}
    for model in EVENTS:
        for name in names & model.model_fields.keys():
            assert PersonalField((name,), Personal.MENTIONS) in personal_fields(model)
            assert PersonalField(("news", EVERY_ITEM, name), Personal.MENTIONS) in personal_fields(Attack)


@pytest.mark.parametrize(
    ("source_hidden", "target_hidden", "note", "health"),
    [
        (False, False, "Intelligence 3, Focus +2, less 4", (0, 15)),
        (False, True, "Intelligence 3, Focus +2", None),
        (True, False, "less 4", (0, 15)),
        (True, True, "", None),
    ],
)
def test_an_enemys_numbers_in_damage_are_for_the_gms(source_hidden, target_hidden, note, health):
    event = Damaged(
        who="Ogre",
        cause="Fireball",
        amount=19,
        source_hidden=source_hidden,
        basis="Intelligence 3",
        modifiers=[Modifier("Focus", Pool(flat=2))],
        target_hidden=target_hidden,
        reduction=4,
        health=DOWN,
    )
    assert (wording(event).note, wording(event).health) == (note, health)
    assert wording(event, for_gm=True).note == "Intelligence 3, Focus +2, less 4"


@pytest.mark.parametrize(
    ("source_hidden", "target_hidden", "heals"),
    [(False, False, "heals 3"), (True, False, "heals 3"), (False, True, "heals up to 10"), (True, True, "heals")],
)
def test_what_an_enemy_really_healed_is_for_the_gms(source_hidden, target_hidden, heals):
    event = Healed(who="Ogre", cause="Cure", amount=10, healed=3, health=DOWN)
    event.source_hidden, event.target_hidden = source_hidden, target_hidden
    assert wording(event).sentence == f"Ogre {heals} from Cure."
    assert wording(event, for_gm=True).sentence == "Ogre heals 3 from Cure."


def test_what_makes_an_enemy_immune_is_for_the_gms():
    event = EffectPrevented(who="Ghoul", effect="Dazed", cause="Dead Nerves", cause_hidden=True)
    assert event_line(event) == "Ghoul is not Dazed."
    assert wording(event, for_gm=True).sentence == "Ghoul is not Dazed, thanks to Dead Nerves."


@pytest.mark.parametrize(("channel", "told"), [(CHANNEL, True), (CHANNEL + 1, False)])
def test_only_its_own_channel_is_told_of_an_enemy(channel, told):
    game = Skirmish()
    game.foe("Ogre", 10).damage = 15
    game.scene.audience = game.scene.audience._replace(channel=channel)
    progress, fell = aftermath(game.scene), [Fell(who="Ogre", save=None, channel=CHANNEL)]
    assert (progress.reports, progress.elsewhere) == ((fell, []) if told else ([], fell))


def test_a_sentence_that_release_1_stored_on_an_attack_still_shows():
    old = {"text": "Ogre takes 9 damage from Thorns.", "note": "less 2", "state": "down", "health": [0, 15]}
    attack = {"id": 1, "strikes": [], "notes": [], "news": [old]}
    Upgrade(1).apply("attack", attack)
    event = TypeAdapter(Event).validate_python(attack["news"][0])
    assert event_in_full(Game().scene, event) == "Ogre takes 9 damage from Thorns. · **Down** · 0/15\n-# less 2"
