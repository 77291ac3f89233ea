"""Boxes and ranks of Resources, Reputation, Order and Chaos."""

from rules.model.creatures import Character, Track
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.traits import TOP_RANK, TrackName
from rules.modifiers.amounts import track
from rules.plurals import counted


def with_boxes(start: Track, boxes: int) -> Track:
    """Return a track after that many boxes are marked or, for a negative number, erased.

    Marking one box more than the rank raises the rank. Erasing a box where none is marked lowers it.
    """
    rank, marked = start
    for _ in range(abs(boxes)):
        marked += 1 if boxes > 0 else -1
        if marked > rank:
            rank, marked = min(rank + 1, TOP_RANK), 0
        elif marked < 0:
            rank = marked = max(rank - 1, 0)
    return Track(rank, marked)


def with_ranks(start: Track, ranks: int) -> Track:
    """Return a track after it gains or loses that many ranks. It keeps the boxes that still fit."""
    rank = max(0, min(start.rank + ranks, TOP_RANK))
    return Track(rank, min(start.boxes, rank))


def set_track(character: Character, track_name: TrackName, after: Track) -> TrackChange:
    """Put one of a character's tracks at a new position, and return the change."""
    before = track(character, track_name)
    setattr(character, track_name, after)
    return TrackChange(character.mention, track_name, before, after)


def mark_track(character: Character, track_name: TrackName, boxes: int = 1, *, ranks: int = 0) -> TrackChange:
    """Add ranks and then boxes to one of a character's tracks, and return the change. Either can be negative."""
    return set_track(character, track_name, with_boxes(with_ranks(track(character, track_name), ranks), boxes))


def track_in_words(position: Track) -> str:
    """Return a track's position as text, such as "rank 2 with 1 box"."""
    marked = f" with {counted(position.boxes, 'box', 'boxes')}" if position.boxes else ""
    return f"rank {position.rank}{marked}"


def invoking_cost_label(character: Character, track_name: TrackName, times: int = 1) -> str:
    """Return the cost of Invoking Order or Chaos, as the end of a button's label: " · 1 box → rank 2"."""
    before = track(character, track_name)
    rank = with_boxes(before, times).rank
    rise = f" → rank {rank}" if rank > before.rank else ""
    return f" · {counted(times, 'box', 'boxes')}{rise}"


def invoke(scene: Scene, character: Character, track_name: TrackName, times: int = 1) -> TrackChange:
    """Mark a box of Order or Chaos for each time that it is Invoked, and restart the track's wait for decay."""
    character.idle.pop(track_name, None)
    scene.sightings.add("order" if track_name == TrackName.ORDER else "chaos")
    return mark_track(character, track_name, times)
