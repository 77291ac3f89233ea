"""The buttons for a Challenge's Assets and Agents."""

from collections.abc import Sequence
from typing import Annotated

from bot.features.challenges.agent_cards import agent_form, description_form
from bot.features.challenges.asset_cards import asset_card, misfortune_card, reaction_preview_card
from bot.features.challenges.challenge_cards import challenge_card
from bot.features.challenges.record_sheet import challenge_for_gm, show_edit
from bot.features.challenges.record_sheet_cards import record_sheet_card
from bot.features.fights.enemies import bring_into_fight
from bot.features.rolling.ask_cards import ask_card
from bot.gate.routing import on_tap
from bot.gate.table import Table
from bot.ui.parts import Card, Tap
from bot.ui.text import bold, lines, plain
from rules.campaign import assets
from rules.campaign import record_sheet as edits
from rules.campaign.agents import add_agent, agent_of, edit_agent, enemy_groups_of
from rules.campaign.challenges import active_challenge
from rules.campaign.generators import TableRoller, roll_agent, roll_asset
from rules.errors import RuleError
from rules.model.challenge import Agent, Challenge
from rules.model.traits import Origin, Role, Stance

_Switch = Annotated[str, ("removed", "neutralized", "near")]
_Role = Annotated[str, ("", *Role)]
_Origin = Annotated[str, ("", *Origin)]


@on_tap(Tap.ASSET_ADD)
async def add_assets(table: Table, challenge_id: int, *chosen: str) -> None:
    """Add the Assets that were chosen from a menu, or a random one.

    A menu's choices follow a marker, which gives the menu another id than the button that rolls one.
    """
    scene, challenge = table.scene, challenge_for_gm(table, challenge_id)
    added = [
        assets.add_asset(scene, challenge, each)
        for each in chosen[1:] or [roll_asset(TableRoller(scene), challenge.assets)]
    ]
    show_edit(table, challenge, "assets", f"it gains {', '.join(each.name for each in added)}")


@on_tap(Tap.ASSET_SHOW, writes=False)
async def show_asset(table: Table, challenge_id: int, asset: str) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    assets.held_asset(challenge, asset)
    table.update(asset_card(table.scene, challenge, asset))


@on_tap(Tap.ASSET_SET)
async def set_asset(table: Table, challenge_id: int, asset: str, field: _Switch, value: int) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    if field == "removed":
        edits.remove_asset(challenge, asset)
        show_edit(table, challenge, "assets", f"it loses the {table.scene.catalogue.assets[asset].name}")
        return
    if field == "neutralized":
        edits.set_neutralized(challenge, asset, neutralized=bool(value))
    else:
        edits.set_party_in_reach(challenge, asset, in_reach=bool(value))
    table.record(None, f"{challenge.name}: the {table.scene.catalogue.assets[asset].name} was changed")
    table.update(asset_card(table.scene, challenge, asset))


@on_tap(Tap.ASSET_SPECIAL)
async def use_passive(table: Table, challenge_id: int, asset: str, skill: str) -> None:
    """Use a passive talent that has a button: the spies' test, or a visit to the pickpockets."""
    scene, challenge = table.scene, challenge_for_gm(table, challenge_id)
    assets.held_asset(challenge, asset)
    if scene.catalogue.assets[asset].special == "spies":
        for called in assets.call_test_against_spies(scene, challenge, skill):
            table.post(ask_card(scene, called))
        table.record(f"A test of {scene.catalogue.skills[skill].name} was called for")
        table.update(asset_card(scene, challenge, asset, "The test is posted."))
        return
    losses = assets.visit_market(scene)
    table.record("A pocket was picked" if losses else None, "The party visited the Night Market")
    table.update(asset_card(scene, challenge, asset, plain(losses[0]) if losses else "Nothing is stolen."))
    table.posts += [misfortune_card("Pickpockets", [], losses)] if losses else []


def _preview(table: Table, challenge: Challenge, asset: str, payers: Sequence[int]) -> Card:
    trial = table.scene.rehearsal()
    outcome = assets.use_reactive_talent(trial, active_challenge(trial, challenge.id), asset, payers)
    return reaction_preview_card(table.scene, challenge, asset, outcome, payers)


@on_tap(Tap.REACT_PREVIEW, writes=False)
async def preview_reaction(table: Table, challenge_id: int, asset: str, *payers: int) -> None:
    table.update(_preview(table, challenge_for_gm(table, challenge_id), asset, payers))


@on_tap(Tap.REACT)
async def apply_reaction(table: Table, challenge_id: int, asset: str, react_id: int, first: int, bits: int) -> None:
    """Use the reactive talent that was previewed.

    Those who pay come as `first`, a place in the party, and `bits`, which has a bit for each place from there on.
    """
    scene, challenge = table.scene, challenge_for_gm(table, challenge_id)
    if react_id != challenge.react_id:
        raise RuleError("That preview is out of date.", "/challenge show")
    payers = [each.id for place, each in enumerate(scene.party()[first:]) if bits >> place & 1]
    if not table.confirms(_preview(table, challenge, asset, payers)):
        return
    outcome = assets.use_reactive_talent(scene, challenge, asset, payers)
    name, party_felt_it = scene.catalogue.assets[asset].name, outcome.marks or outcome.news
    table.record(
        "The party suffered a misfortune" if party_felt_it else None, f"The {name} of {challenge.name} reacted"
    )
    gained = outcome.agent and f"It gains an Agent: {bold(outcome.agent.name)}."
    table.update(challenge_card(scene, challenge, lines(f"The {name} reacted.", gained or None)))
    if party_felt_it:
        title = (
            f"A blow from the {name}" if challenge.visibility == "public" else "Circumstances turn against the party"
        )
        table.post(misfortune_card(title, outcome.marks, outcome.news))


@on_tap(Tap.AGENTS, writes=False)
async def show_agents_page(table: Table, challenge_id: int, page: int) -> None:
    table.update(record_sheet_card(table.scene, challenge_for_gm(table, challenge_id), "agents", page_of_agents=page))


@on_tap(Tap.AGENT_ROLL)
async def add_random_agent(table: Table, challenge_id: int) -> None:
    scene, challenge = table.scene, challenge_for_gm(table, challenge_id)
    agent = add_agent(scene, challenge, roll_agent(TableRoller(scene), challenge.power))
    show_edit(table, challenge, "agents", f"it gains {agent.name}")


@on_tap(Tap.AGENT_FORM, writes=False)
async def open_form(table: Table, challenge_id: int, agent_id: int) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    agent = agent_of(challenge, agent_id) if agent_id else Agent(name="", power=challenge.power)
    table.form = agent_form(table.scene, challenge, agent_id, agent)


@on_tap(Tap.AGENT_SAVE)
async def save_agent(
    table: Table, challenge_id: int, agent_id: int, name: str, power: int, role: _Role, stance: Stance, *serves: str
) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    edits.save_agent(
        table.scene,
        challenge,
        agent_id or None,
        name=name,
        power=power,
        role=Role(role) if role else None,
        stance=stance,
        asset=serves[0] if serves else None,
    )
    show_edit(table, challenge, "agents")


@on_tap(Tap.AGENT_DESCRIBE, writes=False)
async def open_description(table: Table, challenge_id: int, agent_id: int) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    table.form = description_form(table.scene, challenge, agent_id, agent_of(challenge, agent_id))


@on_tap(Tap.AGENT_DESCRIPTION)
async def save_description(
    table: Table, challenge_id: int, agent_id: int, talents: str, about: str, origin: _Origin
) -> None:
    scene, challenge = table.scene, challenge_for_gm(table, challenge_id)
    agent = agent_of(challenge, agent_id)
    given = edit_agent(scene, challenge, agent, talents, about, Origin(origin) if origin else None)
    news = given and f"as an undead, {agent.name} gains {scene.catalogue.monster_talents[given].name}"
    show_edit(table, challenge, "agents", news)


@on_tap(Tap.AGENT_DO)
async def act_on_agent(table: Table, challenge_id: int, action: str, agent_id: int) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    agent = agent_of(challenge, agent_id)
    if action == "remove":
        edits.remove_agent(challenge, agent_id)
        show_edit(table, challenge, "agents", f"it loses {agent.name}")
    else:
        groups = enemy_groups_of(table.scene, challenge, agent)
        table.update(record_sheet_card(table.scene, challenge, "agents"))
        bring_into_fight(table, groups)
