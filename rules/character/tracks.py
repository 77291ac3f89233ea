"""Boxes and ranks of Resources, Reputation, Order and Chaos."""

from rules.model.creatures import Character, Track
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.traits import TOP_RANK, TrackName
from rules.modifiers.amounts import track


def with_boxes(start: Track, boxes: int) -> Track:
    """Mark or erase boxes one at a time. One more than the rank raises it; one owed where there is none lowers it."""
    rank, marked = start
    for _ in range(abs(boxes)):
        marked += 1 if boxes > 0 else -1
        if marked > rank:
            rank, marked = min(rank + 1, TOP_RANK), 0
        elif marked < 0:
            rank = marked = max(rank - 1, 0)
    return Track(rank, marked)


def with_ranks(start: Track, ranks: int) -> Track:
    rank = max(0, min(start.rank + ranks, TOP_RANK))
    return Track(rank, min(start.boxes, rank))


def set_track(character: Character, standing: TrackName, after: Track) -> TrackChange:
    before = track(character, standing)
    setattr(character, standing, after)
    return TrackChange(character.mention, standing, before, after)


def mark_track(character: Character, standing: TrackName, boxes: int = 1, *, ranks: int = 0) -> TrackChange:
    return set_track(character, standing, with_boxes(with_ranks(track(character, standing), ranks), boxes))


def track_in_words(position: Track) -> str:
    marked = f" with {position.boxes} {'box' if position.boxes == 1 else 'boxes'}" if position.boxes else ""
    return f"rank {position.rank}{marked}"


def invoking_cost_label(character: Character, standing: TrackName, times: int = 1) -> str:
    """What a button that Invokes adds to its label."""
    before = track(character, standing)
    rank = with_boxes(before, times).rank
    return f" · {times} {'box' if times == 1 else 'boxes'}" + (f" → rank {rank}" if rank > before.rank else "")


def invoke(scene: Scene, character: Character, standing: TrackName, times: int = 1) -> TrackChange:
    character.idle.pop(standing, None)
    scene.sightings.add("order" if standing == TrackName.ORDER else "chaos")
    return mark_track(character, standing, times)
