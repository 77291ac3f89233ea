import pytest

from rules.character import creation, roster
from rules.character.advancement import earn_xp
from rules.character.creation import Creation, Interview
from rules.content import load_catalogue
from rules.errors import RuleError
from rules.formats.character_file import import_sheet, read_character_file, write_sheet
from tests.support.game import PLAYER, Game

CAREERS = list(load_catalogue().careers)


def xp_in(ranks, start, price):
    return sum(price(rank) for rank in range(start + 1, ranks + 1))


def check_legal(catalogue, character, power):
    """Recounts the sheet by the book's prices, apart from the code that made it."""
    career = catalogue.careers[character.career]
    assert character.power == power
    assert len(character.talents) == power
    assert set(character.talents) <= set(career.talents)
    assert max(*character.attributes.values(), *character.skills.values()) <= power + 2
    for names in (character.emphases, character.spells, character.talents):
        assert len(set(names)) == len(names)
    magic_items = sum(bool(item.magic) for item in character.gear)
    assert character.resources.rank + character.reputation.rank + magic_items == 2 + 2 * (power - 1)
    assert len(character.flaws) == (len(character.merits) == 2)
    assert catalogue.backgrounds[character.background].experience in character.experiences
    assert len(character.experiences) == 2

    item_grants = {f"career.{character.career}.{n}" for n, grant in enumerate(career.grants) if grant.what == "item"}
    given = [
        value
        for key, values in character.choices.items()
        if not key.startswith(
            ("mastery.battle", "mastery.melee", "mastery.strike", "mastery.crafting", "talent.guild-training")
        )
        for value in values
        if key not in item_grants
    ]
    free_ranks = {skill: given.count(skill) for skill in character.skills}
    assert sum(free_ranks.values()) - 5 in ((0, 1) if "esoteric-lore" in character.talents else (0,))
    cheapest = sum(xp_in(rank, 2, lambda n: 3 * n) for rank in character.attributes.values())
    cheapest += sum(xp_in(rank, free_ranks[skill], lambda n: n + 1) for skill, rank in character.skills.items())
    cheapest += 2 * len(set(character.emphases) - set(given)) + 5 * len(set(character.spells) - set(given))
    assert cheapest + character.unspent == 10 + 30 * (power - 1)
    assert character.unspent in (0, 1)


@pytest.mark.parametrize("career", CAREERS)
@pytest.mark.parametrize(("seed", "power"), [(1, 1), (2, 1), (3, 2), (4, 5)])
def test_a_random_adventurer_is_legal_and_survives_a_round_trip(career, seed, power):
    game = Game(f"{career} {seed}")
    character = roster.create(game.scene, PLAYER.id, "Mara", power)
    creation.make_at_random(game.scene, character, career)
    check_legal(game.scene.catalogue, character, power)
    assert Interview(game.scene, character).required() == []
    text = write_sheet(game.scene, character, None)
    assert import_sheet(Game().scene, PLAYER, read_character_file(text.encode()), replace=False) == character


@pytest.mark.parametrize(("career", "spells"), [("wizard", 4), ("artificer", 2), ("knight", 0)])
def test_a_career_gives_its_ranks_emphases_and_spells(game, career, spells):
    character = game.adventurer()
    making = Creation(game.scene, character)
    making.answer("career", [career])
    assert character.skills["battle"] == 1
    making.follow_build(["family", "history", "background", "experience"])
    questions = [question for question in making.required() if question.key.startswith("career")]
    assert sum(question.most for question in questions if question.title.endswith("spell")) == spells
    assert sum(question.title.endswith("emphasis") for question in questions) == 3


def test_a_second_merit_needs_a_flaw(game):
    making = Creation(game.scene, game.adventurer())
    making.complete(spend=False)
    making.answer("merits", ["alert", "tough"])
    assert [question.key for question in making.required()] == ["flaws"]


@pytest.mark.parametrize(
    ("ranks", "offer", "value", "price"),
    [
        ({}, "ranks", "strength", 9),
        ({"Power": 2, "Lore": 3}, "ranks", "lore", 5),
        ({}, "ranks", "lore", 2),
        ({}, "emphases", "Sword", 2),
        ({}, "spells", "blink", 5),
    ],
)
def test_the_books_prices(game, ranks, offer, value, price):
    character = game.adventurer(**ranks, **{"Unspent XP": price - 1})
    interview = Interview(game.scene, character)
    with pytest.raises(RuleError):
        interview.answer(offer, [value])
    character.unspent += 1
    interview.answer(offer, [value])
    assert character.unspent == 0


def test_ranks_stop_at_power_plus_two_until_30_earned_xp_raise_it(game):
    character = game.add(game.adventurer(Lore=3), "Knight", "Iron Will (talent)")
    interview = Interview(game.scene, character)
    earn_xp(character, 29)
    with pytest.raises(RuleError):
        interview.answer("ranks", ["lore"])
    assert interview.required() == []
    earn_xp(character, 1)
    interview.answer("ranks", ["lore"])
    [talent] = interview.required()
    assert (character.power, talent.most, len(talent.picks)) == (2, 1, 4)


def test_with_no_talent_left_the_pick_is_skipped(game):
    character = game.add(game.adventurer(Power=6), "Knight")
    interview = Interview(game.scene, character)
    interview.answer("talent", game.scene.catalogue.careers["knight"].talents)
    assert "talent" not in [question.key for question in interview.required()]


def test_a_guildmage_gains_an_emphasis_with_each_spell(game):
    character = game.add(game.adventurer(**{"Unspent XP": 5}), "Blink", "Guildmage")
    interview = Interview(game.scene, character)
    assert interview.required() == []
    interview.answer("spells", ["haste"])
    assert [(question.title, question.most) for question in interview.required()] == [("Guildmage: emphasis", 1)]


def test_a_paper_sheet_is_owed_its_choices_but_not_its_grants(game):
    character = game.add(game.adventurer(Spellcraft=3, Battle=3), "Soldier", "Veteran")
    assert [question.title for question in Interview(game.scene, character).required()] == ["Battle 3: stance"]
