"""A Challenge's Assets and Agents: gaining them, their reactive talents, and bringing Agents into a fight."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rules.campaign.challenges import active_challenges, check_room, create_challenge, set_signs, signs_wanted
from rules.campaign.generators import (
    ROLES,
    TableRoller,
    give_resurrection,
    resurrection_of,
    roll_agent,
    roll_asset,
    roll_goal,
    roll_talents,
)
from rules.character.magic_items import roll_d100
from rules.character.timed_effects import apply_effect
from rules.character.tracks import mark_track, track_in_words
from rules.combat.enemies import EnemyGroup, read_talents
from rules.errors import RuleError, offered_choice
from rules.hints import Hint
from rules.model.catalogue import Asset
from rules.model.challenge import Agent, Challenge, Generated, HeldAsset
from rules.model.creatures import Character, Nature
from rules.model.deed_state import DeedState
from rules.model.deeds import LastingEffect
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.tables import Reactive, Retinue
from rules.model.traits import Origin, Role, TrackName
from rules.modifiers.amounts import track
from rules.names import TEXT_LIMIT, clean, list_checksum, tidy, unused_names

SPY_TN = 10
"""For each rank of Power."""
_MENTAL_AND_SOCIAL_FLAWS = slice(20, 60)


class AssetReaction(NamedTuple):
    marks: list[TrackChange]
    news: list[str]
    """What the table may hear."""
    agent: Agent | None


def add_asset(scene: Scene, challenge: Challenge, key: str) -> Asset:
    asset = offered_choice(scene.catalogue.assets, key)
    if key in challenge.assets:
        raise RuleError(f"{challenge.name} has the {asset.name} already.", Hint.SHOW_CHALLENGE)
    check_room(len(challenge.assets) + 1, "Assets")
    challenge.assets[key] = HeldAsset()
    if asset.special == "rivals":
        set_signs(challenge, [*(sign.text for sign in challenge.signs), scene.catalogue.watched_signs["opposed-one"]])
    return asset


def held_asset(challenge: Challenge, key: str) -> HeldAsset:
    if key not in challenge.assets:
        raise RuleError(f"{challenge.name} no longer has that Asset.", Hint.SHOW_CHALLENGE)
    return challenge.assets[key]


def add_agent(scene: Scene, challenge: Challenge, agent: Agent) -> Agent:
    check_room(len(challenge.agents) + 1, "Agents")
    [agent.name] = unused_names(agent.name, (each.name for each in challenge.agents.values()))
    challenge.agents[scene.new_id()] = agent
    return agent


def set_power_and_role(scene: Scene, agent: Agent, power: int, role: Role | None) -> None:
    """A rank of Power is worth a talent of its role, and one of an Aberrant's extra role. All its others stay."""
    nature = agent.nature
    for each in ROLES:
        due = power * (role, agent.extra_role).count(each)
        gained = due - agent.power * (nature.role, agent.extra_role).count(each)
        keys = {*scene.catalogue.role_talents[each]} - {resurrection_of(nature)}
        held = [key for key in nature.talents if key in keys]
        lost = held[max(due, len(held) + gained) :]
        nature.talents = roll_talents(
            TableRoller(scene), each, gained, [key for key in nature.talents if key not in lost]
        )
    agent.power, nature.role = power, role


def edit_agent(
    scene: Scene, challenge: Challenge, agent: Agent, talents: str, about: str, origin: Origin | None
) -> str | None:
    """Returns the Resurrection that an undead was given for lack of one."""
    nature, shared = agent.nature, _shared_resurrection(scene, challenge, agent.asset)
    names = ", ".join(filter(None, map(tidy, talents.splitlines())))
    nature.talents, nature.origin = read_talents(scene, names) if names else [], origin
    agent.about = tidy(about) and clean(about, "An Agent's description", Hint.SHOW_CHALLENGE, TEXT_LIMIT)
    agent.extra_role = agent.extra_role if origin == Origin.ABERRANT else None
    if origin != Origin.UNDEAD or resurrection_of(nature):
        return None
    give_resurrection(TableRoller(scene), nature, shared)
    return resurrection_of(nature)


def _shared_resurrection(scene: Scene, challenge: Challenge, key: str | None) -> str | None:
    """The undead of an Asset that raises them are all of one kind."""
    if key is None or scene.catalogue.assets[key].reactive.agent != Origin.UNDEAD:
        return None
    kin = (resurrection_of(each.nature) for each in challenge.agents.values() if each.asset == key)
    return next(filter(None, kin), None)


def agent_of(challenge: Challenge, key: int) -> Agent:
    if key not in challenge.agents:
        raise RuleError(f"{challenge.name} no longer has that Agent.", Hint.SHOW_CHALLENGE)
    return challenge.agents[key]


def _retinues(scene: Scene, challenge: Challenge, agent: Agent) -> list[Retinue]:
    """One who serves no single Asset has what all of them give."""
    served = (key for key in challenge.active_assets if agent.asset in (None, key))
    return [retinue for key in served if (retinue := scene.catalogue.assets[key].retinue)]


def granted_talents(scene: Scene, challenge: Challenge, agent: Agent) -> list[str]:
    """Those of its Asset's talents that have been rolled, and that it still has a right to."""
    role = agent.nature.role
    if role is None or role not in ROLES or not any(each.talents for each in _retinues(scene, challenge, agent)):
        return []
    keys = {*scene.catalogue.role_talents[role]} - {*agent.nature.talents}
    return [key for key in agent.granted if key in keys][: challenge.power]


def enemy_groups_of(scene: Scene, challenge: Challenge, agent: Agent) -> list[EnemyGroup]:
    """The Agent, with what their Asset gives them. Talents that it still owes them are rolled now, and kept."""
    retinues, nature = _retinues(scene, challenge, agent), agent.nature.model_copy(deep=True)
    if any(each.morale for each in retinues):
        nature.morale = challenge.influence
    if any(each.talents for each in retinues) and nature.role in ROLES and nature.role:
        kept = granted_talents(scene, challenge, agent)
        nature.talents = roll_talents(
            TableRoller(scene), nature.role, challenge.power - len(kept), nature.talents + kept
        )
        agent.granted = nature.talents[len(agent.nature.talents) :]
    origins = dict.fromkeys(each.minions for each in retinues if each.minions)
    minions = (
        EnemyGroup(
            "Warriors" if origin == Origin.HUMAN else f"{origin.label} minions",
            agent.power,
            Nature(role=Role.MINION, origin=origin),
        )
        for origin in origins
    )
    return [EnemyGroup(agent.name, agent.power, nature, stance=agent.stance), *minions]


def use_reactive_talent(scene: Scene, challenge: Challenge, key: str, payers: Sequence[int] = ()) -> AssetReaction:
    """Use an Asset's reactive talent. By default it falls on the whole party."""
    holding, reactive = held_asset(challenge, key), scene.catalogue.assets[key].reactive
    if holding.neutralized:
        raise RuleError("That Asset is neutralized.", Hint.SHOW_CHALLENGE)
    victims = [each for each in scene.party() if not payers or each.id in payers]
    challenge.reacts, challenge.react_id = False, scene.new_id()
    if reactive.days:
        holding.until = scene.campaign.day + reactive.days - 1
    marks = _take_losses(victims, reactive, reactive.costs, challenge.power) if reactive.costs else []
    news = [_inflict_flaw(scene, each) for each in victims] if reactive.flaw else []
    agent = None
    if reactive.agent:
        roller = TableRoller(scene)
        origin = Origin(roller.on("origin").lower()) if reactive.agent == "any" else reactive.agent
        shared = _shared_resurrection(scene, challenge, key)
        agent = add_agent(scene, challenge, roll_agent(roller, challenge.power, origin, reactive.role, shared))
        agent.asset = key
    return AssetReaction(marks, news, agent)


def reaction_stamp(scene: Scene, challenge: Challenge) -> int:
    """Changes with all that a preview's losses depend on."""
    return list_checksum(
        str((each.id, challenge.power, [track(each, one) for one in TrackName])) for each in scene.party()
    )


def _take_losses(victims: list[Character], reactive: Reactive, standing: TrackName, power: int) -> list[TrackChange]:
    if reactive.each:
        return [
            mark_track(each, standing, -power) if reactive.boxes else mark_track(each, standing, 0, ranks=-power)
            for each in victims
        ]
    shares: Counter[int] = Counter()
    for _ in range(power if victims else 0):
        shares[max(victims, key=lambda each: track(each, standing).rank - shares[each.id]).id] += 1
    return [mark_track(each, standing, 0, ranks=-shares[each.id]) for each in victims if shares[each.id]]


def _inflict_flaw(scene: Scene, character: Character) -> str:
    flaw = scene.catalogue.flaws[scene.dice.random.choice(list(scene.book.flaws)[_MENTAL_AND_SOCIAL_FLAWS])]
    lasting = LastingEffect(name=flaw.name, until="removed", days=7, effects=flaw.effects)
    apply_effect(
        scene, character, lasting, DeedState(name=flaw.name, actor=character.id, source=character.id), by_gm=True
    )
    return f"{character.name} has the Flaw {flaw.name} for a week."


def steal_a_box(character: Character, rank: int | None = None) -> str:
    """From the Treasure of that rank, by default the least. Where it is gone, from Resources."""
    rank = rank or min(character.treasure, default=0)
    if rank not in character.treasure:
        left = mark_track(character, TrackName.RESOURCES, -1).after
        return f"{character.name} loses a box of Resources, and is at {track_in_words(left)}."
    character.treasure.remove(rank)
    character.treasure += [rank - 1] if rank > 1 else []
    return f"{character.name}’s Treasure of rank {rank} {f'falls to {rank - 1}' if rank > 1 else 'is gone'}."


def visit_market(scene: Scene) -> list[str]:
    """One roll for the visit. The pickpockets choose one adventurer."""
    party = scene.party()
    return [steal_a_box(scene.dice.random.choice(party))] if party and roll_d100(scene) <= 50 else []


def keep_in_challenge(scene: Scene, challenge: Challenge, result: Generated) -> Challenge:
    if result.agent:
        add_agent(scene, challenge, result.agent)
    elif result.asset:
        add_asset(scene, challenge, result.asset)
    elif result.goal:
        challenge.goal, challenge.accomplished = result.goal, False
    return challenge


def random_challenge(scene: Scene, power: int) -> Challenge:
    """Complete: an Obstacle for each rank of Power, Assets and Agents, and as many Signs as the book asks."""
    roller = TableRoller(scene)
    [name] = unused_names(
        f"The {roller.on('faction-adjective')} {roller.on('faction-noun')}", (c.name for c in active_challenges(scene))
    )
    made = create_challenge(scene, name, power)
    made.location, made.goal = roller.on("location"), roll_goal(roller)
    made.success, made.failure, made.obstacles = roller.on("success"), roller.on("failure"), []
    while len(made.obstacles) < power:
        made.obstacles = list(dict.fromkeys([*made.obstacles, roller.on("obstacle")]))
    for _ in range((power + 1) // 2):
        key = roll_asset(roller, made.assets)
        add_asset(scene, made, key)
        add_agent(scene, made, roll_agent(roller, power)).asset = key
    least, most = signs_wanted(made)
    lists = [scene.dice.random.sample(scene.catalogue.assets[key].signs, 5) for key in made.assets]
    first, *rest = zip(*lists, strict=True)
    texts = [*(sign.text for sign in made.signs), *first, scene.catalogue.watched_signs["session"], *chain(*rest)]
    set_signs(made, list(dict.fromkeys(texts))[: (least + most + 1) // 2])
    return made
