"""A fight as the whole table may see it. Public cards are drawn from this alone, so it holds no enemy's numbers."""

from typing import NamedTuple

from rules.character.conditions import ailment_names
from rules.character.usables import usables
from rules.combat.actions import allowed_actions
from rules.combat.order import in_order, is_down, up_next, up_now
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster, Summon, is_hazard
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.traits import Stance, Stat, State
from rules.modifiers.cache import read_only
from rules.modifiers.health import bodies_standing, full_health, state
from rules.modifiers.prepared import castable_spells
from rules.modifiers.stats import stat


class VisibleState(NamedTuple):
    """What the whole table may know about one creature."""

    name: str
    owner: int
    enemy: bool
    """The GM plays it."""
    role: str | None
    """“ally”, “hazard” or “summoned”."""
    state: State
    ailments: list[str]
    health: tuple[int, int] | None
    """The Health that is left, and full Health. Like Defense, it is given only for characters and their summons."""
    defense: int | None
    bodies: int | None
    """How many of a group of minions still stand."""


class Place(NamedTuple):
    """One combatant's row in the order of a fight."""

    who: VisibleState
    stance: Stance
    result: int | None
    acted: bool
    acting: bool
    away: bool
    standing: bool
    """They keep their stance, and have Battle tested for them every round."""


class TurnOptions(NamedTuple):
    """What the combatant whose turn it is can do."""

    actions: int
    used: int
    extra_moves: int
    attacks: bool
    maneuvers: bool
    spells: bool
    talents: bool
    only: list[str]
    """What each restricted action is for."""


class FightView(NamedTuple):
    """What the whole table may know about a fight."""

    round: int
    round_id: int
    turn_id: int
    places: list[Place]
    """In order, with those who have not rolled last."""
    following: str | None
    """The name of whoever is up next."""
    turn: TurnOptions | None

    @property
    def acting(self) -> Place | None:
        return next((place for place in self.places if place.acting), None)

    @property
    def waiting(self) -> list[Place]:
        """The places of those who have yet to test Battle, and who are neither down nor away."""
        return [
            place for place in self.places if place.result is None and place.who.state != State.DOWN and not place.away
        ]


@read_only
def visible_state(scene: Scene, creature: Creature) -> VisibleState:
    """Return what the whole table may know about a creature."""
    health = defense = bodies = None
    if isinstance(creature, Character | Summon):
        whole = full_health(scene, creature)
        health, defense = (max(0, whole - creature.damage), whole), stat(scene, creature, Stat.DEFENSE).value
    if isinstance(creature, Monster) and creature.bodies > 1:
        bodies = bodies_standing(scene, creature)
    is_enemy = isinstance(creature, Enemy)
    ailments = [*ailment_names(scene, creature), *dict.fromkeys(effect.name for effect in creature.effects)]
    return VisibleState(
        creature.name,
        creature.owner,
        is_enemy,
        _role(creature),
        state(scene, creature),
        ailments,
        health,
        defense,
        bodies,
    )


def _role(creature: Creature) -> str | None:
    if isinstance(creature, Enemy):
        if creature.hazard:
            return "hazard"
        return "ally" if creature.ally else None
    return "summoned" if isinstance(creature, Summon) else None


@read_only
def view(scene: Scene, fight: Fight) -> FightView:
    """Return what the whole table may know about a fight."""
    sharing = up_now(scene, fight)
    up = [each for each in sharing if not is_down(scene, each)] or sharing

    def place(combatant: Combatant) -> Place:
        result = combatant.battle.total if combatant.battle else None
        who, acting = visible_state(scene, scene.read(combatant.id)), any(each.id == combatant.id for each in up)
        return Place(
            who, combatant.stance, result, combatant.acted, acting, combatant.away, combatant.standing is not None
        )

    combatants = in_order(scene, fight) + [combatant for combatant in scene.combatants(fight) if not combatant.battle]
    following = up_next(scene, fight)
    name = scene.read(following.id).name if following else None
    able = next((each for each in up if not is_down(scene, each)), None)
    return FightView(
        fight.round,
        fight.round_id,
        fight.turn_id,
        [*map(place, combatants)],
        name,
        _turn_options(scene, able) if able else None,
    )


def _turn_options(scene: Scene, combatant: Combatant) -> TurnOptions:
    allowed, creature = allowed_actions(scene, combatant), scene.read(combatant.id)
    spells = bool(castable_spells(scene, creature))
    talents = any(not each.key.startswith("spell.") for each in usables(scene, creature))
    attacks = allowed.attacks and not isinstance(creature, Guest)
    maneuvers = not is_hazard(creature)
    return TurnOptions(
        allowed.actions, combatant.actions, allowed.moves, attacks, maneuvers, spells, talents, allowed.only
    )
