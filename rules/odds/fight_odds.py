"""How each pair in a fight is likely to fare: one plain attack a turn, as everyone stands now."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from rules.character.wounds import reduction_of
from rules.combat.actions import allowed_actions
from rules.combat.attacks import aim_at, check_of, needs_a_test, situation_in
from rules.combat.battle import COMBATANT_LIMIT
from rules.combat.creature_checks import pool_for
from rules.combat.hits import damage_in, is_piercing
from rules.combat.order import is_down
from rules.combat.weapon_choice import weapons_of
from rules.dice.distribution import Distribution
from rules.dice.odds import ThrowTerms, odds_of
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.attack import Attack, Strike
from rules.model.catalogue import Spell
from rules.model.creatures import Creature, Guest, is_hazard
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item
from rules.model.scene import Scene
from rules.model.traits import Stance, Stat
from rules.modifiers.applicable import special_rule
from rules.modifiers.cache import read_only
from rules.modifiers.health import full_health, health
from rules.modifiers.prepared import castable_spells
from rules.modifiers.sources import is_foe
from rules.modifiers.stats import stat
from rules.modifiers.weapons import spell_as_weapon
from rules.odds.check_odds import forecast_sheet_pool, terms_of

_HARMLESS = 1e-6
_VERDICTS = ((0.5, "Deadly"), (1, "Dangerous"), (2, "Close"), (4, "Favorable"), (inf, "Easy"))
"""Each verdict, with the highest ratio of rounds to lose to rounds to win that earns it."""


class AttackOdds(NamedTuple):
    """How one creature's attack on another is likely to go."""

    weapon: str
    hit: float
    """The chance to hit."""
    damage: float
    """The mean damage of a hit, after reduction."""
    turns: float
    """The mean number of turns until the target is down."""
    fells: float
    """The chance that a single attack brings the target down."""


class Pairing(NamedTuple):
    """The best attack that the named adventurer `gives` to one kind of enemy, and the one that they take from it."""

    name: str
    gives: AttackOdds
    takes: AttackOdds


class Opposition(NamedTuple):
    """A group of enemies that are alike, and how each adventurer fares against one of them."""

    names: list[str]
    pairings: list[Pairing]


class FightOdds(NamedTuple):
    """How a whole fight is likely to go."""

    oppositions: list[Opposition]
    to_win: float
    """The mean rounds that the party needs to fell all enemies, attacking one at a time."""
    to_lose: float
    """The mean rounds that the enemies need to fell the whole party, attacking one at a time."""
    verdict: str
    left_out: list[str]
    """The names of the creatures and attack spells that were not counted."""


def fight_odds(scene: Scene, fight: Fight) -> FightOdds:
    """Return how a fight is likely to go, counting adventurers who could still join it.

    Call it only on a scene that will be thrown away, since it makes Focused anyone whose stance forbids attacks.
    """
    for combatant in scene.combatants(fight):
        if combatant.battle and not allowed_actions(scene, combatant).attacks:
            scene[Combatant].get_or_create(combatant.id).stance = Stance.FOCUSED
    return _compare_sides(scene, fight)


@read_only
def _compare_sides(scene: Scene, fight: Fight) -> FightOdds:
    """Pair each adventurer with each kind of enemy, and add up how long each side needs to fell the other."""
    everyone = [scene.read(each.id) for each in scene.combatants(fight) if not (each.away or is_down(scene, each))]
    could_join = [
        each for each in scene.party() if not (scene[Combatant].read_or_none(each.id) or each.felled or each.dead)
    ]
    room = max(0, COMBATANT_LIMIT - len(scene.combatants(fight)))
    everyone += could_join[:room]
    with_numbers = [each for each in everyone if not (isinstance(each, Guest) or is_hazard(each))]
    party = [each for each in with_numbers if not is_foe(scene, each.id)]
    alike_foes = defaultdict(list)
    for foe in (each for each in with_numbers if is_foe(scene, each.id)):
        alike_foes[foe.model_dump_json(exclude={"id", "name"}), scene[Combatant].get_or_create(foe.id).stance].append(
            foe
        )
    if not (party and alike_foes):
        raise RuleError("That needs an adventurer with a sheet and an enemy, both standing.", Hint.SHOW_FIGHT)
    oppositions = [
        Opposition(
            [each.name for each in foes],
            [
                Pairing(each.name, _best_attack(scene, each, foes[0]), _best_attack(scene, foes[0], each))
                for each in party
            ],
        )
        for foes in alike_foes.values()
    ]
    to_win = sum(
        len(group.names) * _turns_together(pair.gives.turns for pair in group.pairings) for group in oppositions
    )
    to_lose = sum(
        _turns_together(group.pairings[n].takes.turns / len(group.names) for group in oppositions)
        for n in range(len(party))
    )
    verdict = (
        "Stalemate" if to_win == to_lose == inf else next(word for most, word in _VERDICTS if to_lose <= most * to_win)
    )
    left_out = [each.name for each in everyone if isinstance(each, Guest) or is_hazard(each)]
    left_out += (each.name for each in could_join[room:])
    spells = ((each, scene.catalogue.spells[key]) for each in party for key in castable_spells(scene, each))
    left_out += (
        f"{each.name}’s {spell.name}"
        for each, spell in spells
        if spell.type == "attack" and not _is_plain_attack(spell)
    )
    return FightOdds(oppositions, to_win, to_lose, verdict, left_out)


def _is_plain_attack(spell: Spell) -> bool:
    """Return whether a spell is an attack against Defense with damage dice, whose odds are like a weapon's."""
    return bool(spell.attack and spell.attack.damage)


def _turns_together(turns: Iterable[float]) -> float:
    """Return the turns that several attackers need together, given the turns that each would need alone."""
    rate = sum(1 / each for each in turns)
    return 1 / rate if rate else inf


def _best_attack(scene: Scene, attacker: Creature, target: Creature) -> AttackOdds:
    """Return the odds of the attack that fells the target soonest, of the attacker's first weapon and their spells."""
    spells = (scene.catalogue.spells[key] for key in castable_spells(scene, attacker))
    ways: list[tuple[Item, Spell | None]] = [(weapons_of(scene, attacker)[0], None)]
    ways += ((spell_as_weapon(each), each) for each in spells if _is_plain_attack(each))
    return min((_attack_odds(scene, attacker, target, *way) for way in ways), key=lambda each: each.turns)


def _attack_odds(scene: Scene, attacker: Creature, target: Creature, weapon: Item, spell: Spell | None) -> AttackOdds:
    """Return the odds of one attack on a target, made with a weapon or with a spell that stands in for one."""
    aim = aim_at(target)
    strike = Strike(attacker=attacker.id, name=attacker.name, hidden=False, aims=[aim])
    attack = Attack(id=0, user=0, fight=None, turn_id=0, strikes=[strike], weapon=weapon, spell=spell)
    defending, hit = situation_in(scene, attack, strike, aim, defending=True), 1.0
    if needs_a_test(attack):
        test = forecast_sheet_pool(pool_for(scene, attacker, check_of(scene, attack, strike)), invokes=False)
        hit = test.totals().at_least(stat(scene, target, Stat.DEFENSE, defending).value)
    damage = damage_in(scene, attack, strike, aim)
    assert damage is not None
    halved = bool(special_rule(scene, target, "half-damage", defending))
    reduction = 0 if is_piercing(scene, attack, strike, aim) else reduction_of(scene, target, defending)
    body_health, health_left = max(1, health(scene, target).value), full_health(scene, target) - target.damage
    through, hits_needed = _damage_odds(terms_of(damage.pool, damage.influence), halved, reduction, body_health)
    # A hit fells one minion at most.
    turns = (
        (hits_needed[body_health] * (health_left // body_health) + hits_needed[health_left % body_health]) / hit
        if hit > _HARMLESS and hits_needed
        else inf
    )
    fells = hit * through.at_least(health_left) if health_left <= body_health else 0.0
    return AttackOdds(weapon.name, hit, through.mean, turns, fells)


@lru_cache(maxsize=64)
def _damage_odds(terms: ThrowTerms, halved: bool, reduction: int, body_health: int) -> tuple[Distribution, list[float]]:
    """Return the distribution of the damage that gets through, and the mean hits to fell each amount of Health."""
    rolled = odds_of(terms._replace(floor=0))
    through = (rolled.halved() if halved else rolled).plus(-reduction).no_less_than(0)
    return through, hits_to_fell(through, body_health)


def hits_to_fell(damage: Distribution, most: int) -> list[float]:
    """Return the mean number of hits that fell a creature, for each amount of Health from 0 to `most`.

    The list is empty if no hit can hurt.
    """
    hurts = damage.at_least(1)
    if hurts < _HARMLESS:
        return []
    chances, means = np.concatenate((np.zeros(damage.low), damage.chances)), np.zeros(most + 1)
    for left in range(1, most + 1):
        reach = min(left, len(chances) - 1)
        means[left] = (1 + chances[reach:0:-1] @ means[left - reach : left]) / hurts
    return [*map(float, means)]
