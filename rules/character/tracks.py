"""Boxes and ranks of Resources, Reputation, Order and Chaos."""

from rules.model.creatures import Character, Track
from rules.model.roll import Mark
from rules.model.traits import TOP_RANK, Standing
from rules.modifiers.amounts import track


def with_boxes(start: Track, boxes: int) -> Track:
    """Mark boxes one at a time. One more box than the rank clears them and raises it."""
    rank, marked = start
    for _ in range(boxes):
        marked += 1
        if marked > rank:
            rank, marked = min(rank + 1, TOP_RANK), 0
    return Track(rank, marked)


def mark(character: Character, standing: Standing, boxes: int = 1) -> Mark:
    before = track(character, standing)
    after = with_boxes(before, boxes)
    setattr(character, standing, after)
    return Mark(character.name, standing, before, after)
