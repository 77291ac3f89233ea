"""A Challenge's Assets: gaining them, and using their reactive talents against the party."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.campaign.agents import (
    add_agent,
    shared_resurrection,
)
from rules.campaign.challenges import check_room, set_signs
from rules.campaign.generators import (
    TableRoller,
    roll_agent,
)
from rules.character.magic_items import roll_d100
from rules.character.timed_effects import apply_effect
from rules.character.tracks import mark_track, track_in_words
from rules.checks.called_tests import ASK_LIMIT, open_ask
from rules.errors import RuleError, offered_choice
from rules.hints import Hint
from rules.model.catalogue import Asset
from rules.model.challenge import Agent, Challenge, Generated, HeldAsset
from rules.model.checks import Ask, Check
from rules.model.creatures import Character
from rules.model.deed_state import DeedState
from rules.model.deeds import LastingEffect
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.tables import Reactive
from rules.model.traits import Origin, TrackName
from rules.modifiers.amounts import track

SPY_TN = 10
"""The TN of the test against a Challenge's spies, for each rank of its Power."""
SKILLS_AGAINST_SPIES = ("stealth", "sleight-of-hand")
_MENTAL_AND_SOCIAL_FLAWS = slice(20, 60)


class AssetReaction(NamedTuple):
    """What an Asset's reactive talent did: the tracks that it lowered, its news, and any Agent that it raised."""

    marks: list[TrackChange]
    news: list[str]
    """Lines about the reaction that the players may read."""
    agent: Agent | None


def add_asset(scene: Scene, challenge: Challenge, key: str) -> Asset:
    """Give a Challenge the Asset with that key, and return its entry in the catalogue."""
    asset = offered_choice(scene.catalogue.assets, key)
    if key in challenge.assets:
        raise RuleError(f"{challenge.name} has the {asset.name} already.", Hint.SHOW_CHALLENGE)
    check_room(len(challenge.assets) + 1, "Assets")
    challenge.assets[key] = HeldAsset()
    if asset.special == "rivals":
        set_signs(challenge, [*(sign.text for sign in challenge.signs), scene.catalogue.watched_signs["opposed-one"]])
    return asset


def held_asset(challenge: Challenge, key: str) -> HeldAsset:
    """Return the state of one of a Challenge's Assets, or refuse if the Challenge no longer has it."""
    if key not in challenge.assets:
        raise RuleError(f"{challenge.name} no longer has that Asset.", Hint.SHOW_CHALLENGE)
    return challenge.assets[key]


def use_reactive_talent(scene: Scene, challenge: Challenge, key: str, payers: Sequence[int] = ()) -> AssetReaction:
    """Use an Asset's reactive talent on the characters whose ids are in `payers`, or by default on the whole party."""
    held, reactive = held_asset(challenge, key), scene.catalogue.assets[key].reactive
    if held.neutralized:
        raise RuleError("That Asset is neutralized.", Hint.SHOW_CHALLENGE)
    victims = [each for each in scene.party() if not payers or each.id in payers]
    challenge.reacts, challenge.react_id = False, scene.new_id()
    if reactive.days:
        held.until = reaction_last_day(scene, reactive)
    marks = _take_losses(victims, reactive, reactive.costs, challenge.power) if reactive.costs else []
    news = [_inflict_flaw(scene, each) for each in victims] if reactive.flaw else []
    agent = None
    if reactive.agent:
        roller = TableRoller(scene)
        origin = Origin(roller.on("origin").lower()) if reactive.agent == "any" else reactive.agent
        shared = shared_resurrection(scene, challenge, key)
        agent = add_agent(scene, challenge, roll_agent(roller, challenge.power, origin, reactive.role, shared))
        agent.asset = key
    return AssetReaction(marks, news, agent)


def _take_losses(victims: list[Character], reactive: Reactive, track_name: TrackName, power: int) -> list[TrackChange]:
    """Lower a track by the Challenge's Power: for each victim, or shared out from the highest rank down."""
    if reactive.each and reactive.boxes:
        return [mark_track(victim, track_name, -power) for victim in victims]
    if reactive.each:
        return [mark_track(victim, track_name, 0, ranks=-power) for victim in victims]
    if not victims:
        return []
    shares: Counter[int] = Counter()
    for _ in range(power):
        highest = max(victims, key=lambda victim: track(victim, track_name).rank - shares[victim.id])
        shares[highest.id] += 1
    return [mark_track(victim, track_name, 0, ranks=-shares[victim.id]) for victim in victims if shares[victim.id]]


def _inflict_flaw(scene: Scene, character: Character) -> str:
    """Give a character a random mental or social Flaw for a week, and return a line that says so."""
    flaw = scene.catalogue.flaws[scene.dice.random.choice(list(scene.book.flaws)[_MENTAL_AND_SOCIAL_FLAWS])]
    lasting = LastingEffect(name=flaw.name, until="removed", days=7, effects=flaw.effects)
    apply_effect(
        scene, character, lasting, DeedState(name=flaw.name, actor=character.id, source=character.id), by_gm=True
    )
    return f"{character.name} has the Flaw {flaw.name} for a week."


def steal_a_box(character: Character, rank: int | None = None) -> str:
    """Lower a character's Treasure of that rank by one, and return a line that says so.

    By default it is their smallest Treasure. If they have no such Treasure, they lose a box of Resources.
    """
    rank = rank or min(character.treasure, default=0)
    if rank not in character.treasure:
        left = mark_track(character, TrackName.RESOURCES, -1).after
        return f"{character.name} loses a box of Resources, and is at {track_in_words(left)}."
    character.treasure.remove(rank)
    if rank <= 1:
        return f"{character.name}’s Treasure of rank {rank} is gone."
    character.treasure.append(rank - 1)
    return f"{character.name}’s Treasure of rank {rank} falls to {rank - 1}."


def visit_market(scene: Scene) -> list[str]:
    """Roll once for pickpockets at a market, who rob one random adventurer half of the time. Return any losses."""
    party = scene.party()
    return [steal_a_box(scene.dice.random.choice(party))] if party and roll_d100(scene) <= 50 else []


def keep_in_challenge(scene: Scene, challenge: Challenge, result: Generated) -> Challenge:
    """Add a generated Agent, Asset or Goal to a Challenge, and return the Challenge. A Goal replaces the old one."""
    if result.agent:
        add_agent(scene, challenge, result.agent)
    elif result.asset:
        add_asset(scene, challenge, result.asset)
    elif result.goal:
        challenge.goal, challenge.accomplished = result.goal, False
    return challenge


def reaction_last_day(scene: Scene, reactive: Reactive) -> int:
    """Return the last game day of a lasting reactive talent that is used today."""
    return scene.campaign.day + reactive.days - 1


def spy_tn(challenge: Challenge) -> int:
    """Return the TN to go unobserved by a Challenge's Spy Network."""
    return SPY_TN * challenge.power


def call_test_against_spies(scene: Scene, challenge: Challenge, skill: str) -> list[Ask]:
    """Call for the whole party's test to go unobserved, in as many called tests as the party needs."""
    offered_choice(scene.catalogue.skills, skill)
    party = scene.party()
    # An empty party is still passed on once, to be refused.
    groups = [party[start : start + ASK_LIMIT] for start in range(0, len(party), ASK_LIMIT)] or [[]]
    return [
        open_ask(scene, group, Check(skill=skill), label="going unobserved", tn=spy_tn(challenge), extended=False)
        for group in groups
    ]
