"""Time passing."""

import pytest

from rules.campaign.calendar import pass_time


def after(game, days, **ranks):
    mara = game.adventurer(**ranks)
    pass_time(game.scene, days)
    return mara


@pytest.mark.parametrize(
    ("days", "track"),
    [
        (29, (4, 4)),
        (90, (4, 1)),
        (120, (3, 3)),
        (210, (2, 2)),
        (217, (2, 1)),
        (224, (1, 1)),
        (230, (1, 1)),
        (231, (0, 0)),
    ],
)
def test_the_books_example_of_decay(game, days, track):
    assert after(game, days, **{"Order": 4, "Order boxes": 4}).order == track


def test_decay_is_the_same_a_day_at_a_time(game):
    mara = after(game, 1, **{"Chaos": 4, "Chaos boxes": 4})
    for _ in range(223):
        pass_time(game.scene, 1)
    assert mara.chaos == (1, 1)


@pytest.mark.parametrize(("rank", "days", "track"), [(6, 359, (6, 0)), (6, 360, (5, 5)), (8, 3650, (8, 0))])
def test_high_ranks_take_a_year_and_the_highest_stay(game, rank, days, track):
    assert after(game, days, Order=rank).order == track


def test_invoking_resets_only_its_own_clock(game):
    mara = after(game, 6, **{"Order": 2, "Order boxes": 1, "Chaos": 2, "Chaos boxes": 2})
    game.roll(mara, "willpower order")
    pass_time(game.scene, 6)
    assert (mara.order, mara.chaos) == ((2, 2), (2, 1))


@pytest.mark.parametrize(("days", "damage"), [(1, 19), (2, 0), (400, 0)])
def test_each_night_heals_half_of_health(game, days, damage):
    mara = game.adventurer()
    mara.damage, mara.conditions = 39, ["Cold"]
    pass_time(game.scene, days)
    assert (mara.damage, mara.conditions, game.scene.campaign.day) == (damage, [], 1 + days)
