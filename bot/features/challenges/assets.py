"""A Challenge's Assets and Agents, from its card."""

from typing import Annotated

from bot.features.challenges import record_sheet_cards as cards
from bot.features.challenges.challenge_cards import challenge_card
from bot.features.challenges.record_sheet import challenge_for_gm, show_edit
from bot.features.fights.enemies import bring_into_fight
from bot.features.rolling.ask_cards import ask_card
from bot.gate.routing import on_tap
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import bold, lines, plain
from rules.campaign import assets
from rules.campaign.agents import add_agent, agent_of, edit_agent, enemy_groups_of, set_power_and_role
from rules.campaign.challenges import active_challenge
from rules.campaign.generators import TableRoller, roll_agent, roll_asset
from rules.checks.called_tests import ASK_LIMIT, open_ask
from rules.combat.enemies import check_power
from rules.errors import RuleError, offered_choice
from rules.model.challenge import Agent
from rules.model.checks import Check
from rules.model.traits import Origin, Role, Stance
from rules.names import clean

_Switch = Annotated[str, ("removed", "neutralized", "near")]
_Role = Annotated[str, ("", *Role)]
_Origin = Annotated[str, ("", *Origin)]


@on_tap(Tap.ASSET_ADD)
async def add_assets(table: Table, key: int, *chosen: str) -> None:
    """A menu's choices follow a marker, since the button that rolls one has none."""
    scene, challenge = table.scene, challenge_for_gm(table, key)
    added = [
        assets.add_asset(scene, challenge, each)
        for each in chosen[1:] or [roll_asset(TableRoller(scene), challenge.assets)]
    ]
    show_edit(table, challenge, "assets", f"it gains {', '.join(each.name for each in added)}")


@on_tap(Tap.ASSET_SHOW, writes=False)
async def show_asset(table: Table, key: int, asset: str) -> None:
    challenge = challenge_for_gm(table, key)
    assets.held_asset(challenge, asset)
    table.update(cards.asset_card(table.scene, challenge, asset))


@on_tap(Tap.ASSET_SET)
async def set_asset(table: Table, key: int, asset: str, field: _Switch, value: int) -> None:
    challenge = challenge_for_gm(table, key)
    holding, name = assets.held_asset(challenge, asset), table.scene.catalogue.assets[asset].name
    if field == "removed":
        del challenge.assets[asset]
        for agent in challenge.agents.values():
            agent.asset = None if agent.asset == asset else agent.asset
        show_edit(table, challenge, "assets", f"it loses the {name}")
        return
    setattr(holding, field, bool(value))
    table.record(None, f"{challenge.name}: the {name} was changed")
    table.update(cards.asset_card(table.scene, challenge, asset))


@on_tap(Tap.ASSET_SPECIAL)
async def use_passive(table: Table, key: int, asset: str, skill: str) -> None:
    scene, challenge = table.scene, challenge_for_gm(table, key)
    assets.held_asset(challenge, asset)
    if scene.catalogue.assets[asset].special == "spies":
        tn = assets.SPY_TN * challenge.power
        party, check = scene.party(), Check(skill=skill)
        tested = offered_choice(scene.catalogue.skills, skill)
        for start in range(0, len(party) or 1, ASK_LIMIT):
            called = open_ask(
                scene, party[start : start + ASK_LIMIT], check, label="going unobserved", tn=tn, extended=False
            )
            table.post(ask_card(scene, called))
        table.record(f"A test of {tested.name} was called for")
        table.update(cards.asset_card(scene, challenge, asset, "The test is posted."))
        return
    losses = assets.visit_market(scene)
    table.record("A pocket was picked" if losses else None, "The party visited the Night Market")
    table.update(cards.asset_card(scene, challenge, asset, plain(losses[0]) if losses else "Nothing is stolen."))
    table.posts += [cards.misfortune_card("Pickpockets", [], losses)] if losses else []


@on_tap(Tap.REACT_PREVIEW, writes=False)
async def preview_reaction(table: Table, key: int, asset: str, *payers: int) -> None:
    challenge, trial = challenge_for_gm(table, key), table.scene.rehearsal()
    outcome = assets.use_reactive_talent(trial, active_challenge(trial, key), asset, payers)
    table.update(cards.reaction_preview_card(table.scene, challenge, asset, outcome, payers))


@on_tap(Tap.REACT)
async def apply_reaction(table: Table, key: int, asset: str, react_id: int, stamp: int, first: int, bits: int) -> None:
    scene, challenge = table.scene, challenge_for_gm(table, key)
    party = scene.party()[first:]
    if react_id != challenge.react_id or stamp != assets.reaction_stamp(scene, challenge):
        raise RuleError("That preview is out of date.", "/challenge show")
    outcome = assets.use_reactive_talent(
        scene, challenge, asset, [each.id for place, each in enumerate(party) if bits >> place & 1]
    )
    name, felt = scene.catalogue.assets[asset].name, outcome.marks or outcome.news
    table.record("The party suffered a misfortune" if felt else None, f"The {name} of {challenge.name} reacted")
    gained = outcome.agent and f"It gains an Agent: {bold(outcome.agent.name)}."
    table.update(challenge_card(scene, challenge, lines(f"The {name} reacted.", gained or None)))
    if felt:
        title = (
            f"A blow from the {name}" if challenge.visibility == "public" else "Circumstances turn against the party"
        )
        table.post(cards.misfortune_card(title, outcome.marks, outcome.news))


@on_tap(Tap.AGENTS, writes=False)
async def show_agents_page(table: Table, key: int, leaf: int) -> None:
    table.update(cards.record_sheet_card(table.scene, challenge_for_gm(table, key), "agents", leaf=leaf))


@on_tap(Tap.AGENT_ROLL)
async def add_random_agent(table: Table, key: int) -> None:
    scene, challenge = table.scene, challenge_for_gm(table, key)
    agent = add_agent(scene, challenge, roll_agent(TableRoller(scene), challenge.power))
    show_edit(table, challenge, "agents", f"it gains {agent.name}")


@on_tap(Tap.AGENT_FORM, writes=False)
async def open_form(table: Table, key: int, number: int) -> None:
    challenge = challenge_for_gm(table, key)
    agent = agent_of(challenge, number) if number else Agent(name="", power=challenge.power)
    table.form = cards.agent_form(table.scene, challenge, number, agent)


@on_tap(Tap.AGENT_SAVE)
async def save_agent(
    table: Table, key: int, number: int, name: str, power: int, role: _Role, stance: Stance, *serves: str
) -> None:
    challenge = challenge_for_gm(table, key)
    name = clean(name, "An Agent's name", "/challenge show")
    check_power(table.scene, power)
    agent = agent_of(challenge, number) if number else add_agent(table.scene, challenge, Agent(name=name, power=power))
    agent.name = name if number else agent.name
    agent.stance = stance
    set_power_and_role(table.scene, agent, power, Role(role) if role else None)
    agent.asset = next((each for each in serves if each in challenge.assets), None)
    show_edit(table, challenge, "agents")


@on_tap(Tap.AGENT_DESCRIBE, writes=False)
async def open_description(table: Table, key: int, number: int) -> None:
    challenge = challenge_for_gm(table, key)
    table.form = cards.description_form(table.scene, challenge, number, agent_of(challenge, number))


@on_tap(Tap.AGENT_DESCRIPTION)
async def save_description(table: Table, key: int, number: int, talents: str, about: str, origin: _Origin) -> None:
    scene, challenge = table.scene, challenge_for_gm(table, key)
    agent = agent_of(challenge, number)
    given = edit_agent(scene, challenge, agent, talents, about, Origin(origin) if origin else None)
    news = given and f"as an undead, {agent.name} gains {scene.catalogue.monster_talents[given].name}"
    show_edit(table, challenge, "agents", news)


@on_tap(Tap.AGENT_DO)
async def act_on_agent(table: Table, key: int, action: str, number: int) -> None:
    challenge = challenge_for_gm(table, key)
    agent = agent_of(challenge, number)
    if action == "remove":
        del challenge.agents[number]
        show_edit(table, challenge, "agents", f"it loses {agent.name}")
    else:
        bands = enemy_groups_of(table.scene, challenge, agent)
        table.update(cards.record_sheet_card(table.scene, challenge, "agents"))
        bring_into_fight(table, bands)
