"""The list of a campaign's GMs."""

from collections.abc import Callable

from rules.errors import RuleError
from rules.hints import Hint
from rules.model.campaign import Seats

SEAT_LIMIT = 20


def is_gm(seats: Seats, user: int, has_role: Callable[[int], bool]) -> bool:
    return user in seats.users or any(map(has_role, seats.roles))


def seat(seats: Seats, key: int, *, role: bool = False) -> None:
    holders = seats.roles if role else seats.users
    if key in holders:
        raise RuleError("They are on the list of GMs already.", Hint.LIST_GMS)
    if len(seats.users) + len(seats.roles) >= SEAT_LIMIT:
        raise RuleError(f"The list of GMs holds at most {SEAT_LIMIT} members and roles.", Hint.LIST_GMS)
    holders.append(key)
    seats.ever_filled = True


def unseat(seats: Seats, key: int, *, role: bool = False) -> None:
    holders = seats.roles if role else seats.users
    if key not in holders:
        raise RuleError("They are not on the list of GMs.", Hint.LIST_GMS)
    holders.remove(key)
