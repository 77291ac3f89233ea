"""What the Challenges' Assets do to the adventurers. A hidden Asset loses its name here."""

from collections.abc import Iterator
from typing import assert_never

from rules.model.campaign import Campaign
from rules.model.catalogue import Asset
from rules.model.challenge import Challenge
from rules.model.creatures import Creature
from rules.model.scene import Scene
from rules.model.when import ReachTag
from rules.modifiers.held_entries import Source

CIRCUMSTANCES = "circumstances"
"""The label of an Asset whose Challenge is not public."""


def asset_sources(scene: Scene, creature: Creature) -> Iterator[Source]:
    """Yield a source for each active Asset that has effects, with those of its reactive talent while that lasts."""
    for challenge in scene[Challenge].read_all():
        for key, holding in challenge.active_assets.items():
            asset = scene.catalogue.assets[key]
            label = asset.name if challenge.visibility == "public" else CIRCUMSTANCES
            if holding.until >= scene[Campaign].read_single().day:
                asset = asset.model_copy(update={"effects": [*asset.effects, *asset.reactive.effects]})
            if asset.effects:
                yield Source(label, asset, creature, "effects", (), challenge.power, holding)


def is_in_reach(source: Source, tag: ReachTag, background: str | None) -> bool:
    """Return whether the tag holds of the source's Asset, for a test that deals with people of that background."""
    holding, asset = source.holding, source.entry
    if not (holding and isinstance(asset, Asset)):
        return False
    in_reach = holding.near or asset.reach in ("any", background)
    match tag:
        case "within":
            return holding.near
        case "reach":
            return in_reach
        case "refused":
            return holding.refused and in_reach
        case _:
            assert_never(tag)
