"""A Challenge's Agents: adding and editing them, and bringing them into a fight."""

from rules.campaign.challenges import check_room
from rules.campaign.generators import (
    ROLES,
    TableRoller,
    give_resurrection,
    resurrection_of,
    roll_talents,
)
from rules.combat.enemies import EnemyGroup, read_talents
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.challenge import Agent, Challenge
from rules.model.creatures import Nature
from rules.model.scene import Scene
from rules.model.tables import Retinue
from rules.model.traits import Origin, Role
from rules.names import TEXT_LIMIT, clean, tidy, unused_names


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
    nature, shared = agent.nature, shared_resurrection(scene, challenge, agent.asset)
    names = ", ".join(filter(None, map(tidy, talents.splitlines())))
    nature.talents, nature.origin = read_talents(scene, names) if names else [], origin
    agent.about = tidy(about) and clean(about, "An Agent's description", Hint.SHOW_CHALLENGE, TEXT_LIMIT)
    agent.extra_role = agent.extra_role if origin == Origin.ABERRANT else None
    if origin != Origin.UNDEAD or resurrection_of(nature):
        return None
    give_resurrection(TableRoller(scene), nature, shared)
    return resurrection_of(nature)


def shared_resurrection(scene: Scene, challenge: Challenge, key: str | None) -> str | None:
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
