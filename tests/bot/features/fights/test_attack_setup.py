"""The ids on an attack's set-up card."""

import pytest

from bot.features.fights.attack_setup import (
    AttackSetup,
    chosen_weapon,
    decode_maneuvers,
    encode_maneuvers,
    maneuver_code,
    weapons_by_code,
)
from bot.features.fights.turn_cards import attack_setup_card
from bot.ui.message_components import CardView
from rules.combat.maneuvers import STACK_LIMIT
from rules.combat.weapon_choice import weapons_of
from rules.content import load_catalogue
from rules.errors import RuleError
from rules.model.gear import Item
from tests.support.components import walk
from tests.support.skirmish import Skirmish

BOOK = load_catalogue()
ATTACK_MANEUVERS = {key: maneuver for key, maneuver in BOOK.maneuvers.items() if maneuver.tn is not None}
EVERYTHING = [key for key, maneuver in ATTACK_MANEUVERS.items() for _ in range(STACK_LIMIT if maneuver.stacks else 1)]


def with_maneuvers(maneuvers):
    return BOOK.model_copy(update={"maneuvers": maneuvers})


def test_no_two_maneuvers_share_a_code():
    assert len({*map(maneuver_code, ATTACK_MANEUVERS)}) == len(ATTACK_MANEUVERS)


def test_the_codes_on_posted_cards_keep_their_meaning():
    assert decode_maneuvers(BOOK, "GidFkz2") == ["feint", "increased-damage", "increased-damage"]


def test_codes_survive_reordered_and_inserted_content():
    edited = with_maneuvers({"headbutt": BOOK.maneuvers["stun"], **dict(reversed(BOOK.maneuvers.items()))})
    for keys in (EVERYTHING, *([key] for key in ATTACK_MANEUVERS)):
        assert decode_maneuvers(edited, encode_maneuvers(keys)) == keys


@pytest.mark.parametrize("text", ["h", "fff", "3", encode_maneuvers(["stun"]), encode_maneuvers(["feint", "feint"])])
def test_a_letter_from_an_older_card_or_a_removed_maneuver_is_refused(text):
    edited = with_maneuvers({key: maneuver for key, maneuver in BOOK.maneuvers.items() if key != "stun"})
    with pytest.raises(RuleError, match="not on offer"):
        decode_maneuvers(edited, text)


def test_a_weapons_code_survives_other_gear():
    axe, dagger, second_dagger = Item(name="Axe"), Item(name="Dagger"), Item(name="Dagger")
    [code] = weapons_by_code([dagger])
    assert chosen_weapon([axe, dagger], code) is dagger
    assert chosen_weapon([axe], code) is None
    assert len(weapons_by_code([dagger, second_dagger])) == 2


async def test_every_id_fits_with_every_maneuver_chosen():
    fight = Skirmish()
    mara = fight.hero("Mara", "aggressive", 30, "Dagger")
    for number in range(30):
        fight.foe(f"Wolf {number}", 10)
    fight.begin()
    weapon = max(weapons_by_code(weapons_of(fight.scene, mara)))
    setup = AttackSetup(9_999_999_999, 99, encode_maneuvers(EVERYTHING), weapon, 1)
    view = CardView(attack_setup_card(fight.scene, [mara], setup), "s1234567890123456789-25~10")
    ids = [item["custom_id"] for item in walk(view.to_components()) if "custom_id" in item]
    assert len(ids) == 5
    assert max(map(len, ids)) <= 100
