"""A GM's direct edits to a Challenge's record sheet."""

from rules.campaign.agents import add_agent, agent_of, set_power_and_role
from rules.campaign.assets import held_asset
from rules.campaign.challenges import edit_challenge
from rules.combat.enemies import check_power
from rules.hints import Hint
from rules.model.challenge import Agent, Challenge, Visibility
from rules.model.scene import Scene
from rules.model.traits import Role, Stance
from rules.names import clean


def set_details(scene: Scene, challenge: Challenge, name: str, **texts: str) -> None:
    """Set a Challenge's name, location, Goal and outcomes. A Goal that changes is no longer accomplished."""
    old_goal = challenge.goal
    edit_challenge(scene, challenge, name, **texts)
    if challenge.goal != old_goal:
        challenge.accomplished = False


def set_obstacles(challenge: Challenge, obstacles: list[str]) -> None:
    challenge.obstacles = obstacles


def set_visibility(challenge: Challenge, visibility: Visibility) -> None:
    challenge.visibility = visibility


def erase_tick(challenge: Challenge) -> None:
    """Erase one tick from the Portents, if there is one. The Reputation that it earned stays."""
    challenge.ticks = max(0, challenge.ticks - 1)


def skip_reaction(challenge: Challenge) -> None:
    """Pass up the reactive talent that the last full tracker allowed."""
    challenge.reacts = False


def remove_asset(challenge: Challenge, key: str) -> None:
    """Take an Asset from a Challenge. The Agents who served it stay, and serve no single Asset."""
    held_asset(challenge, key)
    del challenge.assets[key]
    for agent in challenge.agents.values():
        if agent.asset == key:
            agent.asset = None


def set_neutralized(challenge: Challenge, key: str, *, neutralized: bool) -> None:
    """Neutralize or repair one of a Challenge's Assets."""
    held_asset(challenge, key).neutralized = neutralized


def set_party_in_reach(challenge: Challenge, key: str, *, in_reach: bool) -> None:
    """Record whether the party is within the Reach of one of a Challenge's Assets."""
    held_asset(challenge, key).near = in_reach


def save_agent(
    scene: Scene,
    challenge: Challenge,
    agent_id: int | None,
    *,
    name: str,
    power: int,
    role: Role | None,
    stance: Stance,
    asset: str | None,
) -> Agent:
    """Change an Agent, or add one if there is no id. An Asset that the Challenge lacks counts as none."""
    name = clean(name, "An Agent's name", Hint.SHOW_CHALLENGE)
    check_power(scene, power)
    if agent_id:
        agent = agent_of(challenge, agent_id)
        agent.name = name
    else:
        agent = add_agent(scene, challenge, Agent(name=name, power=power))
    agent.stance = stance
    set_power_and_role(scene, agent, power, role)
    agent.asset = asset if asset in challenge.assets else None
    return agent


def remove_agent(challenge: Challenge, agent_id: int) -> Agent:
    """Take an Agent from a Challenge, and return them."""
    agent = agent_of(challenge, agent_id)
    del challenge.agents[agent_id]
    return agent
