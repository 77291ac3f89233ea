"""A generator's result, with the ways to keep it."""

from bot.features.challenges.agent_cards import agent_lines
from bot.features.challenges.asset_cards import asset_lines
from bot.features.challenges.challenge_cards import gm_card
from bot.features.gear.gear_cards import magic_lines
from bot.ui.parts import Block, Button, Card, Choice, Tap, menus
from bot.ui.text import lines, plain, small
from rules.campaign.challenges import active_challenges
from rules.model.challenge import Generated
from rules.model.scene import Scene


def generated_card(scene: Scene, result: Generated, news: str | None = None) -> Card:
    """Return a generator's result, with the ways to keep it unless `news` says where it has been kept."""
    body: list[str | None] = [*map(plain, result.lines)]
    body += [agent_lines(scene, result.agent)] if result.agent else []
    body += asset_lines(scene.catalogue.assets[result.asset]) if result.asset else []
    body += [small(*magic_lines(scene, result.item))] if result.item else []
    house = f"From house tables: {', '.join(result.house).lower()}" if result.house else None
    text = lines(f"### {plain(result.title)}", *body, small(house), news)
    return gm_card(text, *([] if news else _ways_to_keep(scene, result)))


def _ways_to_keep(scene: Scene, result: Generated) -> list[Block]:
    blocks: list[Block] = []
    if result.agent or result.asset or result.goal:
        choices = [Choice(each.name, each.id) for each in active_challenges(scene)]
        blocks += menus("Into a Challenge…", Tap.KEEP, (result.id, "challenge"), choices)
    if result.item:
        choices = [Choice(each.name, each.id) for each in scene.party()]
        blocks += menus("Into the pack of…", Tap.KEEP, (result.id, "pack"), choices)
    if result.agent:
        places = (("Into the bestiary", "bestiary"), ("Into the fight", "fight"))
        blocks.append([Button(label, Tap.KEEP, (result.id, place, 0)) for label, place in places])
    return blocks
