"""A build: one coherent way to play a Career. Builds are ours, and not the book's."""

from rules.model.record import StrictModel
from rules.model.traits import Attribute, Stance


class Build(StrictModel):
    """What to prefer among the choices of character creation. It gives nothing, and changes no price."""

    name: str
    summary: str
    attributes: tuple[Attribute, Attribute]
    """The key attribute, which is kept highest, and the one that is raised after it."""
    stance: Stance
    """The stance for Battle's emphasis and masteries."""
    skills: list[str]
    """The skills to train. The first is raised furthest."""
    talents: list[str]
    """The talents that are taken before the Career's others, in any order."""
    emphases: list[str]
    """The emphases to take, in order, after those of the character's weapons and stance."""
    spells: list[str] = []
    """The spells to learn and prepare, in order. The first is an Attack spell, since a beginner prepares only one."""
    gear: list[str] = []
    """The items that suit it, of those that the Career offers."""
