"""The page of a Challenge's Agents, and the forms that edit them."""

from collections.abc import Iterable

from bot.features.fights.fight_cards import enemy_kind_line
from bot.ui.parts import Block, Button, Choice, Form, Input, Selection, Tap, menus, paged
from bot.ui.text import bold, dotted, lines, plain, small
from rules.campaign.agents import granted_talents
from rules.campaign.challenges import TOP_POWER
from rules.model.challenge import Agent, Challenge
from rules.model.scene import Scene
from rules.model.traits import Origin, Role, Stance
from rules.names import NAME_LIMIT, TEXT_LIMIT


def agent_lines(scene: Scene, agent: Agent) -> str:
    """Return an Agent's kind, tactics and description, in small text."""
    serves = agent.asset and f"of the {scene.catalogue.assets[agent.asset].name}"
    return small(
        dotted(enemy_kind_line(scene, agent.power, agent.nature), agent.stance.label, serves), plain(agent.about)
    )


def _talent_names(scene: Scene, keys: Iterable[str]) -> str:
    return ", ".join(scene.catalogue.monster_talents[key].name for key in keys)


def _agent_row(scene: Scene, challenge: Challenge, agent: Agent) -> str:
    granted = _talent_names(scene, granted_talents(scene, challenge, agent))
    return lines(bold(agent.name), agent_lines(scene, agent), small(granted and f"From an Asset: {plain(granted)}"))


def agents_page(scene: Scene, challenge: Challenge, page: int = 0) -> list[Block]:
    challenge_id = challenge.id
    rows = [_agent_row(scene, challenge, agent) for agent in challenge.agents.values()]
    choices = [Choice(agent.name, agent_id) for agent_id, agent in challenge.agents.items()]
    return [
        *paged(rows or [small("None yet.")], page, 8, Tap.AGENTS, challenge_id),
        small("Rolled names, motivations, sway and Resurrections are from house tables."),
        *menus("Into the fight in this channel…", Tap.AGENT_DO, (challenge_id, "fight"), choices),
        *menus("Edit…", Tap.AGENT_FORM, (challenge_id,), choices),
        *menus("Talents and details…", Tap.AGENT_DESCRIBE, (challenge_id,), choices),
        *menus("Remove…", Tap.AGENT_DO, (challenge_id, "remove"), choices),
        [
            Button("Roll one", Tap.AGENT_ROLL, (challenge_id,), "primary"),
            Button("Write one", Tap.AGENT_FORM, (challenge_id, 0)),
        ],
    ]


def agent_form(scene: Scene, challenge: Challenge, agent_id: int, agent: Agent) -> Form:
    """Return the form that edits an Agent, or writes a new one if the id is 0."""

    def one_of(label: str, options: Iterable[tuple[str, str]], chosen: object, least: int = 1) -> Selection:
        return Selection(
            label,
            "Choose 1" if least else "Or none",
            [Choice(name, value, None, value == chosen) for name, value in options],
            least,
            1,
        )

    inputs: list[Input | Selection] = [
        Input("Name", "Ysolde the Pale", NAME_LIMIT, agent.name or None),
        one_of("Power", ((str(power), str(power)) for power in range(TOP_POWER + 1)), str(agent.power)),
        one_of("Role", ((role.label, role) for role in Role), agent.nature.role, 0),
        one_of("Tactics", ((stance.label, stance) for stance in Stance), agent.stance),
    ]
    if challenge.assets:
        inputs.append(
            one_of(
                "The Asset that they serve",
                ((scene.catalogue.assets[each].name, each) for each in challenge.assets),
                agent.asset,
                0,
            )
        )
    return Form("An Agent", Tap.AGENT_SAVE, (challenge.id, agent_id), inputs)


def description_form(scene: Scene, challenge: Challenge, agent_id: int, agent: Agent) -> Form:
    """Return the form for an Agent's talents, description and origin."""
    talents = _talent_names(scene, agent.nature.talents)
    origins = [Choice(each.label, each, None, each == agent.nature.origin) for each in Origin]
    inputs: list[Input | Selection] = [
        Input("Talents, with commas between", "Dead Nerves, Thorns", 3000, talents or None, long=True),
        Input(
            "Description", "Who they are, and what they want", TEXT_LIMIT, agent.about[:TEXT_LIMIT] or None, long=True
        ),
        Selection("Origin", "Or none", origins, 0, 1),
    ]
    return Form("More about an Agent", Tap.AGENT_DESCRIPTION, (challenge.id, agent_id), inputs)
