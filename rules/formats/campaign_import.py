"""Settling an imported campaign into its new place."""

from rules.access.seats import SEAT_LIMIT
from rules.combat import order
from rules.model.campaign import Seats
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene


def adopt_imported_campaign(scene: Scene, here: Seats, channel: int, ours: set[int], *, same_server: bool) -> None:
    """The GMs of both stay. Of the fights in channels that are not `ours`, one moves here and the others end."""
    seats = scene.seats
    seats.users = list(dict.fromkeys([*here.users, *seats.users]))[:SEAT_LIMIT]
    seats.roles = list(dict.fromkeys([*here.roles, *(seats.roles if same_server else ())]))[:SEAT_LIMIT]
    seats.ever_filled = True
    fights = [fight for fight in order.all_fights(scene) if fight.id not in ours]
    room = 0 if channel in ours and scene.combatants(scene[Fight].get_or_create(channel)) else 1
    for fight in fights[room:]:
        order.end(scene, fight)
    for fight in fights[:room]:
        for combatant in scene.combatants(fight):
            scene[Combatant].get_or_create(combatant.id).fight = channel
        scene[Fight].remove(fight.id)
        scene[Fight].add(fight.model_copy(update={"id": channel}))
