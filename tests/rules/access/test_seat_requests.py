"""Asking for the first GM's seat, and changing the list of GMs."""

import pytest

from rules.access import seats as seating
from rules.errors import RuleError
from rules.model.campaign import HeldCommand, Seats
from rules.model.scene import Caller
from tests.support.game import GM, PLAYER

OTHER = Caller(9002, "Bob", is_gm=False)
NOON = 1_000_000


@pytest.fixture
def asked():
    request = HeldCommand(id=PLAYER.id)
    assert seating.request_seat(request, NOON, 7, keep_command=False)
    return request


@pytest.mark.parametrize(
    ("caller", "manages_server", "had_played", "allowed"),
    [
        (OTHER, False, True, True),
        (OTHER, True, False, True),
        (OTHER, False, False, False),
        (PLAYER, False, True, False),
    ],
)
def test_who_can_agree(asked, caller, manages_server, had_played, allowed):
    seats, how = Seats(id=0), {"agrees": True, "manages_server": manages_server, "had_played": had_played}
    if allowed:
        seating.answer_seat_request(seats, seating.open_request(seats, asked, NOON), caller, **how)
        with pytest.raises(RuleError, match="settled"):
            seating.open_request(seats, asked, NOON)
    else:
        with pytest.raises(RuleError, match="another player"):
            seating.answer_seat_request(seats, asked, caller, **how)
    assert seats.users == ([PLAYER.id] if allowed else [])


def test_a_request_is_posted_at_most_once_in_ten_minutes(asked):
    assert not seating.request_seat(asked, NOON + 1, 8, keep_command=False)
    seating.answer_seat_request(Seats(id=0), asked, PLAYER, agrees=False, manages_server=False, had_played=False)
    with pytest.raises(RuleError, match="just said no"):
        seating.request_seat(asked, NOON + 599, 8, keep_command=False)
    assert seating.request_seat(asked, NOON + 600, 8, keep_command=False)


def test_a_filled_seat_is_changed_only_by_a_gm_or_a_manager():
    seats = Seats(id=0)
    assert not seating.may_change_seats(seats, PLAYER, manages_server=False)
    assert [seating.needs_agreement(seats, manages_server=each) for each in (False, True)] == [True, False]
    seating.seat(seats, GM.id)
    assert seating.may_change_seats(seats, GM, manages_server=False)
    assert seating.may_change_seats(seats, PLAYER, manages_server=True)
    with pytest.raises(RuleError, match="Only a GM"):
        seating.may_change_seats(seats, PLAYER, manages_server=False)
    with pytest.raises(RuleError, match="has been taken"):
        seating.require_seat_free_or_own(seats, PLAYER)


def test_the_list_is_not_left_without_a_gm():
    seats = Seats(id=0, roles=[1, 2])
    seating.drop_deleted_roles(seats, lambda role: role == 2)
    assert seats.roles == [2]
    seating.require_a_gm_remains(seats, caller_can_name_one=True)
    with pytest.raises(RuleError, match="no GM"):
        seating.require_a_gm_remains(seats, caller_can_name_one=False)
