"""Fitting an imported campaign to the server and channel that it was imported into."""

from rules.access.seats import SEAT_LIMIT
from rules.combat import order
from rules.model.campaign import Seats
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene


def adopt_imported_campaign(
    scene: Scene, seats_here: Seats, channel: int, our_channels: set[int], *, same_server: bool
) -> None:
    """Merge the GMs of the replaced campaign with the imported ones, and rehouse the imported fights.

    Of the fights outside `our_channels`, one moves to `channel` if that has no fight, and the others end. Roles that
    hold the GM's seat are imported only on the same server.
    """
    seats = scene.seats
    seats.users = list(dict.fromkeys([*seats_here.users, *seats.users]))[:SEAT_LIMIT]
    seats.roles = list(dict.fromkeys([*seats_here.roles, *(seats.roles if same_server else ())]))[:SEAT_LIMIT]
    seats.ever_filled = True
    stranded = [fight for fight in order.all_fights(scene) if fight.id not in our_channels]
    channel_is_taken = channel in our_channels and scene.combatants(scene[Fight].get_or_create(channel))
    moving = stranded.pop(0) if stranded and not channel_is_taken else None
    for fight in stranded:
        order.end(scene, fight)
    if moving:
        for combatant in scene.combatants(moving):
            scene[Combatant].get_or_create(combatant.id).fight = channel
        scene[Fight].remove(moving.id)
        scene[Fight].add(moving.model_copy(update={"id": channel}))
