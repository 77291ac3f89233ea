"""A fight as the whole table may see it. Public cards are drawn from this alone, so it holds no enemy's numbers."""

from typing import NamedTuple

from rules.character.conditions import ailments
from rules.combat.order import in_order, up_next
from rules.model.creatures import Character, Creature, Enemy
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.traits import Stance, Stat, State
from rules.modifiers.stats import bodies_standing, full_health, stat, state


class Seen(NamedTuple):
    name: str
    owner: int
    enemy: bool
    state: State
    ailments: list[str]
    health: tuple[int, int] | None
    """What is left, and the whole. Only for adventurers with a sheet, as is Defense."""
    defense: int | None
    bodies: int | None
    """How many of a group of minions still stand."""


class Place(NamedTuple):
    who: Seen
    stance: Stance
    result: int | None
    acted: bool
    acting: bool


class FightView(NamedTuple):
    round: int
    round_id: int
    turn_id: int
    places: list[Place]
    """In order, with those who have not rolled last."""
    following: str | None

    @property
    def acting(self) -> Place | None:
        return next((place for place in self.places if place.acting), None)

    @property
    def waiting(self) -> list[Place]:
        return [place for place in self.places if place.result is None and place.who.state != State.DOWN]


def see(scene: Scene, creature: Creature) -> Seen:
    health = defense = bodies = None
    if isinstance(creature, Character):
        whole = full_health(scene, creature)
        health, defense = (max(0, whole - creature.damage), whole), stat(scene, creature, Stat.DEFENSE).value
    elif isinstance(creature, Enemy) and creature.bodies > 1:
        bodies = bodies_standing(scene, creature)
    is_enemy = isinstance(creature, Enemy)
    return Seen(
        creature.name,
        creature.owner,
        is_enemy,
        state(scene, creature),
        ailments(scene, creature),
        health,
        defense,
        bodies,
    )


def view(scene: Scene, fight: Fight) -> FightView:
    def place(combatant: Combatant) -> Place:
        result = combatant.battle.total if combatant.battle else None
        who = see(scene, scene.creature(combatant.id))
        return Place(who, combatant.stance, result, combatant.acted, combatant.id == fight.acting)

    combatants = in_order(scene, fight) + [combatant for combatant in scene.combatants(fight) if not combatant.battle]
    following = up_next(scene, fight)
    name = scene.creature(following.id).name if following else None
    return FightView(fight.round, fight.round_id, fight.turn_id, [place(c) for c in combatants], name)
