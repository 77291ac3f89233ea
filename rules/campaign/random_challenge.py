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
    """Add a complete Challenge of that Power, rolled on the tables, and return it.

    It has an Obstacle for each rank of Power, Assets with an Agent each, and as many Signs as the book asks for.
    """
    roller = TableRoller(scene)
    [name] = unused_names(
        f"The {roller.on('faction-adjective')} {roller.on('faction-noun')}", (c.name for c in active_challenges(scene))
    )
    challenge = create_challenge(scene, name, power)
    challenge.location, challenge.goal = roller.on("location"), roll_goal(roller)
    challenge.success, challenge.failure, challenge.obstacles = roller.on("success"), roller.on("failure"), []
    while len(challenge.obstacles) < power:
        challenge.obstacles = list(dict.fromkeys([*challenge.obstacles, roller.on("obstacle")]))
    for _ in range((power + 1) // 2):
        key = roll_asset(roller, challenge.assets)
        add_asset(scene, challenge, key)
        add_agent(scene, challenge, roll_agent(roller, power)).asset = key
    least, most = signs_wanted(challenge)
    signs_by_asset = [scene.dice.random.sample(scene.catalogue.assets[key].signs, 5) for key in challenge.assets]
    first, *rest = zip(*signs_by_asset, strict=True)
    texts = [*(sign.text for sign in challenge.signs), *first, scene.catalogue.watched_signs["session"], *chain(*rest)]
    set_signs(challenge, list(dict.fromkeys(texts))[: (least + most + 1) // 2])
    return challenge
