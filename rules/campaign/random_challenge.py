"""Rolling up a whole Challenge."""

from itertools import chain

from rules.campaign.agents import add_agent
from rules.campaign.assets import add_asset
from rules.campaign.challenges import active_challenges, create_challenge, set_signs, signs_wanted
from rules.campaign.generators import (
    TableRoller,
    roll_agent,
    roll_asset,
    roll_goal,
)
from rules.model.challenge import Challenge
from rules.model.scene import Scene
from rules.names import unused_names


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
