"""The list of a campaign's GMs, and how its first GM is agreed on."""

from collections.abc import Callable, Iterable

from rules.errors import RuleError
from rules.hints import Hint
from rules.model.campaign import HeldCommand, Seats
from rules.model.scene import Caller

SEAT_LIMIT = 20
ASK_AGAIN_AFTER = 600
"""Seconds between two requests for the seat by one user, since each is posted in the table's channels."""


def is_gm(seats: Seats, user: int, has_role: Callable[[int], bool]) -> bool:
    """Return whether the user is on the list of GMs, in person or through a role."""
    return user in seats.users or any(map(has_role, seats.roles))


def seat(seats: Seats, holder: int, *, role: bool = False) -> None:
    """Put a member or a role on the list of GMs."""
    holders = seats.roles if role else seats.users
    if holder in holders:
        raise RuleError("They are on the list of GMs already.", Hint.LIST_GMS)
    if len(seats.users) + len(seats.roles) >= SEAT_LIMIT:
        raise RuleError(f"The list of GMs holds at most {SEAT_LIMIT} members and roles.", Hint.LIST_GMS)
    holders.append(holder)
    seats.ever_filled = True


def unseat(seats: Seats, holder: int, *, role: bool = False) -> None:
    """Take a member or a role off the list of GMs."""
    holders = seats.roles if role else seats.users
    if holder not in holders:
        raise RuleError("They are not on the list of GMs.", Hint.LIST_GMS)
    holders.remove(holder)


def drop_deleted_roles(seats: Seats, exists: Callable[[int], object]) -> None:
    """Take roles that no longer exist off the list. A deleted role cannot be named, so nobody else could."""
    seats.roles = [role for role in seats.roles if exists(role)]


def require_a_gm_remains(seats: Seats, *, caller_can_name_one: bool) -> None:
    """Refuse a changed list that names no member, unless whoever changed it could still name one."""
    if not (seats.users or caller_can_name_one):
        raise RuleError(
            "That could leave the campaign with no GM, and only Manage Server could then name one. "
            "Name the next GM first.",
            Hint.NAME_GM,
        )


def may_change_seats(seats: Seats, caller: Caller, *, manages_server: bool) -> bool:
    """Return whether the caller may change the list outright, as a GM or a manager of the server may.

    Anyone else is refused once the campaign has had a GM. Until then, they can ask for the first seat.
    """
    if caller.is_gm or manages_server:
        return True
    if seats.ever_filled:
        raise RuleError("Only a GM, or someone with Manage Server, can change who the GMs are.", Hint.LIST_GMS)
    return False


def require_seat_free_or_own(seats: Seats, caller: Caller) -> None:
    """Refuse to hand out the first seat once it has been taken, unless the caller is a GM already."""
    if seats.ever_filled and not caller.is_gm:
        raise RuleError("The GM's seat has been taken.", Hint.LIST_GMS)


def needs_agreement(seats: Seats, *, manages_server: bool) -> bool:
    """Return whether taking the first seat needs the agreement of another player, if others have played."""
    return not (seats.ever_filled or manages_server)


def request_seat(request: HeldCommand, now: int, seq: int, *, keep_command: bool) -> bool:
    """Open a request for the first seat. Return whether it is new, and so must be put to the table.

    `now` is in seconds since 1970, and `seq` is the last journal entry. A recent request stays as it is, and a recent
    refusal stands.
    """
    if not keep_command:
        request.command = {}
    if now >= request.asked_at + ASK_AGAIN_AFTER:
        request.asked_at, request.asked_after = now, seq
        return True
    if not is_unanswered(request):
        raise RuleError("The table has just said no. Talk to them, and ask again in ten minutes.", Hint.LIST_GMS)
    return False


def is_unanswered(request: HeldCommand) -> bool:
    """Return whether the seat has been asked for, and nobody has agreed or refused."""
    return bool(request.asked_after)


def open_request(seats: Seats, request: HeldCommand | None, asked_at: int) -> HeldCommand:
    """Return the request that was made at that time, or refuse if it no longer waits for an answer."""
    if seats.ever_filled or request is None or not is_unanswered(request) or request.asked_at != asked_at:
        raise RuleError("That request has been settled, or replaced by a newer one.", Hint.LIST_GMS)
    return request


def answer_seat_request(
    seats: Seats, request: HeldCommand, caller: Caller, *, agrees: bool, manages_server: bool, had_played: bool
) -> None:
    """Close a request for the first seat, and seat the asker if the caller agrees.

    A manager of the server can decide, and so can another player who had played before it was asked. The asker can
    only withdraw it.
    """
    is_asker = request.id == caller.id
    may_decide = manages_server or (had_played and not is_asker)
    if not (may_decide or (is_asker and not agrees)):
        raise RuleError("That is for another player, who had played here before it was asked, or for Manage Server.")
    request.asked_after = 0
    if agrees:
        seat(seats, request.id)


def require_gm_of_each(is_gm_of_each: Iterable[bool], refusal: str, *, manages_server: bool) -> None:
    """Refuse an act that touches several campaigns, unless its user is a GM of all of them or manages the server."""
    if not (manages_server or all(is_gm_of_each)):
        raise RuleError(refusal, Hint.LIST_CAMPAIGNS)
