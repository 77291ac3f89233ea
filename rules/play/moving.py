"""Settling an imported campaign into its new place."""

from rules.campaign.homebrew import brewed
from rules.combat import order
from rules.model.campaign import Seats
from rules.model.challenge import Challenge
from rules.model.creatures import Beast, Character
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.play.seats import SEAT_LIMIT


def is_unused(scene: Scene) -> bool:
    models = (Character, Challenge, Beast, Combatant)
    return not (any(scene[model].glance_all() for model in models) or brewed(scene))


def settle_in(scene: Scene, here: Seats, channel: int, *, same_server: bool) -> None:
    """The GMs of both stay. Another server's roles and channels mean nothing here: one fight moves, others end."""
    seats = scene.seats
    seats.users = list(dict.fromkeys([*here.users, *seats.users]))[:SEAT_LIMIT]
    seats.roles = list(dict.fromkeys([*here.roles, *(seats.roles if same_server else ())]))[:SEAT_LIMIT]
    seats.ever_filled = True
    fights = [] if same_server else [fight for fight in scene[Fight] if scene.combatants(fight)]
    for fight in fights[1:]:
        order.end(scene, fight)
    for fight in fights[:1]:
        for combatant in scene.combatants(fight):
            scene[Combatant].of(combatant.id).fight = channel
        scene[Fight].remove(fight.id)
        scene[Fight].add(fight.model_copy(update={"id": channel}))
