"""How each pair in a fight is likely to fare: one plain attack a turn, as everyone stands now."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from rules.character.wounds import reduction_of
from rules.combat.actions import allowed_actions
from rules.combat.attacks import aim_at, check_of, needs_a_test, situation_in, weapons_of
from rules.combat.battle import COMBATANT_LIMIT
from rules.combat.creature_checks import pool_for
from rules.combat.hits import damage_in, is_piercing
from rules.combat.order import is_down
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
"""By how many times longer the enemies need than the party."""


class AttackOdds(NamedTuple):
    """One's best attack on another."""

    weapon: str
    hit: float
    damage: float
    """On average for a hit, after reduction."""
    turns: float
    """On average, until the target is down."""
    fells: float
    """The chance that one attack does it."""


class Pairing(NamedTuple):
    name: str
    gives: AttackOdds
    takes: AttackOdds


class Opposition(NamedTuple):
    """Enemies that are alike."""

    names: list[str]
    pairings: list[Pairing]


class FightOdds(NamedTuple):
    oppositions: list[Opposition]
    to_win: float
    to_lose: float
    """Rounds, with each side's attacks on one target at a time."""
    verdict: str
    left_out: list[str]


def fight_odds(scene: Scene, fight: Fight) -> FightOdds:
    """The scene must be a rehearsal: those whose stance forbids attacks become Focused."""
    for each in scene.combatants(fight):
        if each.battle and not allowed_actions(scene, each).attacks:
            scene[Combatant].get_or_create(each.id).stance = Stance.FOCUSED
    return _compare_sides(scene, fight)


@read_only
def _compare_sides(scene: Scene, fight: Fight) -> FightOdds:
    everyone = [scene.read(each.id) for each in scene.combatants(fight) if not (each.away or is_down(scene, each))]
    could_join = [
        each for each in scene.party() if not (scene[Combatant].read_or_none(each.id) or each.felled or each.dead)
    ]
    room = max(0, COMBATANT_LIMIT - len(scene.combatants(fight)))
    everyone += could_join[:room]
    known = [each for each in everyone if not (isinstance(each, Guest) or is_hazard(each))]
    party = [each for each in known if not is_foe(scene, each.id)]
    kinds = defaultdict(list)
    for foe in (each for each in known if is_foe(scene, each.id)):
        kinds[foe.model_dump_json(exclude={"id", "name"}), scene[Combatant].get_or_create(foe.id).stance].append(foe)
    if not (party and kinds):
        raise RuleError("That needs an adventurer with a sheet and an enemy, both standing.", Hint.SHOW_FIGHT)
    oppositions = [
        Opposition(
            [each.name for each in foes],
            [
                Pairing(each.name, _best_attack(scene, each, foes[0]), _best_attack(scene, foes[0], each))
                for each in party
            ],
        )
        for foes in kinds.values()
    ]
    to_win = sum(len(kind.names) * _turns_together(pair.gives.turns for pair in kind.pairings) for kind in oppositions)
    to_lose = sum(
        _turns_together(kind.pairings[n].takes.turns / len(kind.names) for kind in oppositions)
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
    """It is an attack against Defense, with damage dice."""
    return bool(spell.attack and spell.attack.damage)


def _turns_together(turns: Iterable[float]) -> float:
    rate = sum(1 / each for each in turns)
    return 1 / rate if rate else inf


def _best_attack(scene: Scene, attacker: Creature, target: Creature) -> AttackOdds:
    spells = (scene.catalogue.spells[key] for key in castable_spells(scene, attacker))
    ways: list[tuple[Item, Spell | None]] = [(weapons_of(scene, attacker)[0], None)]
    ways += ((spell_as_weapon(each), each) for each in spells if _is_plain_attack(each))
    return min((_attack_odds(scene, attacker, target, *way) for way in ways), key=lambda each: each.turns)


def _attack_odds(scene: Scene, attacker: Creature, target: Creature, weapon: Item, spell: Spell | None) -> AttackOdds:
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
    body, left = max(1, health(scene, target).value), full_health(scene, target) - target.damage
    through, needed = _damage_odds(terms_of(damage.pool, damage.influence), halved, reduction, body)
    # A hit fells one minion at most.
    turns = (needed[body] * (left // body) + needed[left % body]) / hit if hit > _HARMLESS and needed else inf
    return AttackOdds(weapon.name, hit, through.mean, turns, hit * through.at_least(left) * (left <= body))


@lru_cache(maxsize=64)
def _damage_odds(terms: ThrowTerms, halved: bool, reduction: int, body: int) -> tuple[Distribution, list[float]]:
    rolled = odds_of(terms._replace(floor=0))
    through = (rolled.halved() if halved else rolled).plus(-reduction).no_less_than(0)
    return through, hits_to_fell(through, body)


def hits_to_fell(damage: Distribution, most: int) -> list[float]:
    """The mean number for each amount of Health up to that. Empty if no hit can hurt."""
    hurts = damage.at_least(1)
    if hurts < _HARMLESS:
        return []
    chances, means = np.concatenate((np.zeros(damage.low), damage.chances)), np.zeros(most + 1)
    for left in range(1, most + 1):
        reach = min(left, len(chances) - 1)
        means[left] = (1 + chances[reach:0:-1] @ means[left - reach : left]) / hurts
    return [*map(float, means)]
