import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.pool import Pool


@pytest.mark.parametrize(
    ("raw", "rolled"),
    [
        (Pool(14, 2), "10k4"),
        (Pool(10, 14), "10k10+20"),
        (Pool(12, 10), "10k10+5"),
        (Pool(11, 4), "10k4"),
        (Pool(13, 4), "10k5"),
        (Pool(5, 12), "5k5"),
        (Pool(5, 0), "5k1"),
        (Pool(-1, -1, -5), "1k1-5"),
        (Pool(7, 3, 2), "7k3+2"),
    ],
)
def test_the_ten_dice_rule_and_the_floors(raw, rolled):
    assert str(raw.as_rolled()) == rolled


@given(st.integers(-5, 60), st.integers(-5, 60))
def test_the_rule_agrees_with_moving_dice_one_at_a_time(rolled, kept):
    pool, flat = Pool(rolled, kept), 0
    while rolled >= 12:
        rolled, kept = rolled - 2, kept + 1
    rolled = max(1, min(rolled, 10))
    while rolled == 10 and kept > 10:
        kept, flat = kept - 1, flat + 5
    assert pool.as_rolled() == (rolled, max(1, min(kept, rolled)), flat)


@pytest.mark.parametrize(
    ("pool", "text"),
    [(Pool(1, 0), "+1k0"), (Pool(-1, -1, -5), "-1k1-5"), (Pool(0, 0, -10), "-10"), (Pool(2, -1), "+2k0-0k1")],
)
def test_a_modifier_is_written_as_it_would_be_typed(pool, text):
    assert pool.signed() == text
