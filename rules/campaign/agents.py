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
    """Add an Agent to a Challenge, numbering their name if it is taken, and return the Agent."""
    check_room(len(challenge.agents) + 1, "Agents")
    [agent.name] = unused_names(agent.name, (each.name for each in challenge.agents.values()))
    challenge.agents[scene.new_id()] = agent
    return agent


def set_power_and_role(scene: Scene, agent: Agent, power: int, role: Role | None) -> None:
    """Change an Agent's Power and role, and roll or remove talents to match.

    Each rank of Power is worth one talent of their role, and one more of an Aberrant's extra role. Other talents stay.
    """
    nature = agent.nature
    for talent_role in ROLES:
        due = power * (role, agent.extra_role).count(talent_role)
        gained = due - agent.power * (nature.role, agent.extra_role).count(talent_role)
        role_talents = {*scene.catalogue.role_talents[talent_role]} - {resurrection_of(nature)}
        held = [key for key in nature.talents if key in role_talents]
        lost = held[max(due, len(held) + gained) :]
        kept = [key for key in nature.talents if key not in lost]
        nature.talents = roll_talents(TableRoller(scene), talent_role, gained, kept)
    agent.power, nature.role = power, role


def edit_agent(
    scene: Scene, challenge: Challenge, agent: Agent, talents: str, about: str, origin: Origin | None
) -> str | None:
    """Set an Agent's talents, which are typed one to a line, and their description and origin.

    An undead without a Resurrection is given one, whose key is returned. Otherwise the result is None.
    """
    nature, shared = agent.nature, shared_resurrection(scene, challenge, agent.asset)
    names = ", ".join(filter(None, map(tidy, talents.splitlines())))
    nature.talents = read_talents(scene, names) if names else []
    nature.origin = origin
    agent.about = clean(about, "An Agent's description", Hint.SHOW_CHALLENGE, TEXT_LIMIT) if tidy(about) else ""
    if origin != Origin.ABERRANT:
        agent.extra_role = None
    if origin != Origin.UNDEAD or resurrection_of(nature):
        return None
    give_resurrection(TableRoller(scene), nature, shared)
    return resurrection_of(nature)


def shared_resurrection(scene: Scene, challenge: Challenge, asset_key: str | None) -> str | None:
    """Return the Resurrection that the undead Agents of an Asset share, or None if it has raised none."""
    if asset_key is None or scene.catalogue.assets[asset_key].reactive.agent != Origin.UNDEAD:
        return None
    kin = (resurrection_of(each.nature) for each in challenge.agents.values() if each.asset == asset_key)
    return next(filter(None, kin), None)


def agent_of(challenge: Challenge, agent_id: int) -> Agent:
    """Return the Challenge's Agent with that id, or refuse if they are gone."""
    if agent_id not in challenge.agents:
        raise RuleError(f"{challenge.name} no longer has that Agent.", Hint.SHOW_CHALLENGE)
    return challenge.agents[agent_id]


def _retinues(scene: Scene, challenge: Challenge, agent: Agent) -> list[Retinue]:
    """Return what the Agent's Asset gives them. An Agent who serves no single Asset has what all active Assets give."""
    served = (key for key in challenge.active_assets if agent.asset in (None, key))
    return [retinue for key in served if (retinue := scene.catalogue.assets[key].retinue)]


def granted_talents(scene: Scene, challenge: Challenge, agent: Agent) -> list[str]:
    """Return the talents that have been rolled for an Agent from their Asset, and that they still have a right to."""
    role = agent.nature.role
    if role is None or role not in ROLES or not any(each.talents for each in _retinues(scene, challenge, agent)):
        return []
    keys = {*scene.catalogue.role_talents[role]} - {*agent.nature.talents}
    return [key for key in agent.granted if key in keys][: challenge.power]


def enemy_groups_of(scene: Scene, challenge: Challenge, agent: Agent) -> list[EnemyGroup]:
    """Return the enemies that an Agent brings to a fight: the Agent, then any minions from their Asset.

    Talents that the Asset still owes the Agent are rolled now, and kept for later fights.
    """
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
