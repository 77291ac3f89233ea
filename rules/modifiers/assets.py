"""What the Challenges' Assets do to the adventurers. This is where a hidden one loses its name."""

from collections.abc import Iterator

from rules.model.catalogue import Asset
from rules.model.challenge import Challenge
from rules.model.creatures import Creature
from rules.model.scene import Scene
from rules.model.when import Tag
from rules.modifiers.held_entries import Source

CIRCUMSTANCES = "circumstances"


def asset_sources(scene: Scene, creature: Creature) -> Iterator[Source]:
    for challenge in scene[Challenge].read_all():
        for key, holding in challenge.active_assets.items():
            asset = scene.catalogue.assets[key]
            label = asset.name if challenge.visibility == "public" else CIRCUMSTANCES
            if holding.until >= scene.campaign.day:
                asset = asset.model_copy(update={"effects": [*asset.effects, *asset.reactive.effects]})
            if asset.effects:
                yield Source(label, asset, creature, "effects", (), challenge.power, holding)


def is_in_reach(source: Source, tag: Tag, background: str | None) -> bool:
    holding, asset = source.holding, source.entry
    if not (holding and isinstance(asset, Asset)):
        return False
    if tag == "refused":
        return holding.refused and is_in_reach(source, "reach", background)
    return holding.near or (tag == "reach" and asset.reach in ("any", background))
