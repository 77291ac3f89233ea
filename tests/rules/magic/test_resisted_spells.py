"""Attack spells that the target resists or opposes. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.errors import RuleError
from rules.model.effects import StatEffect
from rules.model.timed_effects import TimedEffect
from rules.model.when import When
from tests.support.coven import dice

FAILS, PASSES = dice(4, 5, 4), dice(4, 5, 5)
WINS = [9, 9, *dice(4)]
SWORD_DEALS_17 = [9, 9, *dice(5, 9, 8)]
TAKES_HOLD = {
    "Rune of Binding": WINS,
    "Rune of Torpor": WINS,
    "Rune of Frailty": dice(5, 9, 8),
    "Tangleroot": [*dice(3), *FAILS],
    "Charm Person": WINS,
    "Sleep": WINS,
    "Suggestion": WINS,
    "Baleful Polymorph": FAILS,
    "Bestow Curse": FAILS,
}


@pytest.fixture
def struck(fight):
    def struck(spell, **how):
        mara, ogre, bram = fight.gather(spell, **how)
        fight.work(mara, spell, ogre, faces=TAKES_HOLD[spell])
        return mara, ogre, bram

    return struck


@pytest.mark.parametrize(
    ("spell", "attribute", "before", "after", "effect"),
    [
        ("Read Thoughts", "Willpower", [], [], "Thoughts read"),
        ("Recall Pain", "Willpower", [], dice(4), "Frightened"),
        ("Bestow Curse", "Willpower", [], [], "Cursed"),
        ("Baleful Polymorph", "Willpower", [], [], "A harmless animal"),
        ("Tangleroot", "Strength", dice(3), [], "Held by roots"),
        ("Earthquake", "Dexterity", dice(3), [], "Knocked down"),
    ],
)
@pytest.mark.parametrize("fails", [True, False])
def test_the_target_needs_15_against_power_2(fight, spell, attribute, before, after, effect, fails):
    mara, ogre, _ = fight.gather(spell, power=2)
    fight.work(mara, spell, ogre, faces=[*before, *dice(4, 8 - fails, 7), *after * fails])
    roll = fight.last_roll(ogre)
    assert (roll.title, roll.tn, effect in fight.on(ogre)) == (attribute, 15, fails)


@pytest.mark.parametrize(("power", "tn"), [(1, 10), (2, 15), (3, 20), (4, 25), (5, 30)])
def test_an_adventurer_resists_at_the_casters_tn(fight, power, tn):
    _, ogre, bram = fight.gather(ogre={"power": power})
    fight.work(ogre, "Read Thoughts", bram, faces=[5, 4])
    assert (fight.last_roll(bram).tn, fight.on(bram)) == (tn, ["Thoughts read"])


@pytest.mark.parametrize(
    ("spell", "effect"),
    [
        ("Rune of Binding", "Bound in place"),
        ("Rune of Torpor", "Rune of Torpor"),
        ("Charm Person", "Charmed"),
        ("Sleep", "Asleep"),
        ("Suggestion", "Under Suggestion"),
    ],
)
@pytest.mark.parametrize(("theirs", "wins"), [(dice(4, 6, 5), True), (dice(4, 6, 6), False)])
def test_opposed_willpower_adds_prepared_spells_and_loses_a_tie(fight, spell, effect, theirs, wins):
    mara, ogre, _ = fight.gather(spell, kin=1, willpower=3)
    fight.work(mara, spell, ogre, faces=[5, 3, 2, *theirs])
    assert (str(fight.last_roll(mara).pool), fight.last_roll(ogre).title) == ("3k3+2", "Willpower")
    assert (fight.on(ogre), fight.maintains(mara)) == ([effect] * wins, [spell] * wins)


def test_recall_pain_hurts_and_frightens_for_one_battle_test(fight):
    mara, ogre, _ = fight.gather("Recall Pain")
    fight.work(mara, "Recall Pain", ogre, faces=[*FAILS, 9, 8, 7, 6])
    assert ogre.damage == 17
    assert [fight.new_round()["Ogre"] for _ in range(2)] == ["4k2-5", "4k2"]


def test_bestow_curse_hinders_only_tests_against_its_caster(fight, struck):
    mara, ogre, bram = struck("Bestow Curse")
    fight.new_round()
    for victim, pool in ((mara, "4k2-15"), (bram, "4k2")):
        fight.strike(ogre, victim, *dice(4))
        assert str(fight.last_roll(ogre).pool) == pool
    assert fight.would_roll(ogre, attribute="strength", contest="opposed", versus=mara.id) == "4k2-15"


@pytest.mark.parametrize(("kin", "pool"), [(0, "4k2-3"), (2, "4k2-9")])
def test_rune_of_torpor_hinders_all_tests(fight, struck, kin, pool):
    _, ogre, _ = struck("Rune of Torpor", kin=kin)
    assert [fight.new_round()["Ogre"], fight.would_roll(ogre, attack=True)] == [pool, pool]


@pytest.mark.parametrize(
    ("spell", "escape", "penalty"),
    [
        ("Rune of Binding", "Break the Rune of Binding", 0),
        ("Rune of Frailty", "Break the Rune of Frailty", 0),
        ("Rune of Torpor", "Break the Rune of Torpor", 3),
        ("Tangleroot", "Burst free of the roots", 0),
    ],
)
def test_a_strength_test_breaks_it(fight, struck, spell, escape, penalty):
    mara, ogre, _ = struck(spell)
    fight.attempt(ogre, escape, faces=dice(4, 5 + penalty, 4))
    assert (fight.last_roll(ogre).title, fight.maintains(mara)) == ("Strength", [spell])
    fight.attempt(ogre, escape, faces=dice(4, 5 + penalty, 5))
    assert (ogre.effects, fight.maintains(mara)) == ([], [])


@pytest.mark.parametrize(
    ("spell", "ends"),
    [("Charm Person", True), ("Sleep", True), ("Baleful Polymorph", True), ("Suggestion", False)],
)
def test_damage_ends_it_but_a_harmless_hit_does_not(fight, struck, spell, ends):
    mara, ogre, bram = struck(spell, ogre={"reduction": 5})
    fight.strike(bram, ogre, 9, 9, *dice(5))
    assert fight.maintains(mara) == [spell]
    fight.strike(bram, ogre, *SWORD_DEALS_17)
    assert (len(ogre.effects), fight.maintains(mara)) == ((0, []) if ends else (1, [spell]))


def test_a_sleeper_loses_their_turns_until_dawn(fight, struck):
    mara, ogre, bram = struck("Sleep")
    fight.end_turns()
    assert fight.fight.acting == bram.id
    with pytest.raises(RuleError, match="Asleep"):
        fight.attack(ogre, mara)
    fight.pass_days(1)
    assert ogre.effects == []


def test_a_polymorphed_creature_is_harmless(fight, struck):
    mara, ogre, _ = struck("Baleful Polymorph")
    with pytest.raises(RuleError, match="cannot attack"):
        fight.attack(ogre, mara)
    with pytest.raises(RuleError, match="cannot cast"):
        fight.cast(ogre, "Blink")


def test_tangleroot_hurts_everyone_and_holds_those_who_fail(fight):
    mara, ogre, bram = fight.gather("Tangleroot")
    fight.work(mara, "Tangleroot", ogre, bram, faces=[7, 6, 5, *FAILS, 4, 3, 2, 5, 5])
    fight.new_round()
    assert (ogre.damage, fight.on(ogre), bram.damage, fight.on(bram)) == (7, ["Held by roots"], 4, [])


def test_earthquake_strikes_each_turn_for_a_minute(fight):
    mara, ogre, _ = fight.gather("Earthquake")
    fight.work(mara, "Earthquake", ogre, faces=[4, 3, 2, *PASSES])
    for number in range(2, 11):
        falls = number == 5
        fight.new_round(4, 3, 2, *(FAILS if falls else PASSES))
        assert (ogre.damage, "Knocked down" in fight.on(ogre)) == (4 * number, falls)
        assert fight.last_roll(ogre).title == "Dexterity"
    fight.new_round()
    assert (ogre.damage, ogre.effects, fight.maintains(mara)) == (40, [], [])


@pytest.mark.parametrize(("retry", "holds"), [([9, 9], False), ([1, 1], True)])
def test_slippery_mind_tries_again_at_once_outside_a_fight(fight, retry, holds):
    mara, _, bram = fight.gather("Suggestion", fighting=False)
    fight.add(bram, "Slippery Mind")
    fight.cast(mara, "Suggestion", bram, faces=[5, 5])
    fight.answer("roll", 1, 1)
    fight.answer("Let it stand", 5, 5)
    fight.answer("roll", *retry)
    fight.answer("Let it stand")
    assert (bool(bram.effects), fight.prompt) == (holds, None)


def test_damage_with_no_attack_card_names_what_it_could_not_ask(fight):
    mara, _, bram = fight.gather("Shout")
    in_cover = StatEffect(kind="stat", stat="reduction", add=2, when=When(fact="The target is in cover"))
    bram.effects.append(TimedEffect(name="Wary", until="removed", effects=[in_cover]))
    fight.work(mara, "Shout", bram, faces=dice(5, 4, 3))
    assert "✋ Not counted, so adjust the damage if it is true: The target is in cover" in fight.said
