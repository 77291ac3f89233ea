"""Numbers that our copy of the book lacks. Each is ours, and cards mark it as a house value."""

from pydantic import Field

from rules.model.record import StrictModel
from rules.model.traits import Stance


class Rulings(StrictModel):
    """A campaign's house values."""

    starting_attribute: int = Field(
        2, ge=1, le=10, description="Starting Strength, Dexterity, Intelligence and Willpower"
    )
    starting_resources: int = Field(1, ge=0, le=10, description="Starting Resources")
    starting_reputation: int = Field(1, ge=0, le=10, description="Starting Reputation")
    free_advance: int = Field(10, ge=0, le=200, description="XP to spend at creation")
    aggressive_attack: int = Field(
        1, ge=-10, le=10, description="Rolled dice that the Aggressive stance adds to attacks"
    )
    aggressive_defense: int = Field(-5, ge=-100, le=100, description="Defense in the Aggressive stance")
    surprised: int = Field(-10, ge=-100, le=100, description="Battle when Surprised")
    frightened: int = Field(-5, ge=-100, le=100, description="Battle when Frightened")
    dazed: int = Field(-5, ge=-100, le=100, description="Battle when Dazed")
    bloodied: int = Field(-5, ge=-100, le=100, description="Battle when Bloodied")
    death_save: int = Field(11, ge=1, le=100, description="The lowest death save that kills")
    poor: int = Field(5, ge=0, le=200, description="TN of a Poor Lifestyle")
    comfortable: int = Field(15, ge=0, le=200, description="TN of a Comfortable Lifestyle")
    wealthy: int = Field(40, ge=0, le=200, description="TN of a Wealthy Lifestyle")
    hostile: int = Field(10, ge=0, le=100, description="The highest Reaction roll that is Hostile")
    disliked: int = Field(35, ge=0, le=100, description="The highest that is Disliked")
    neutral: int = Field(65, ge=0, le=100, description="The highest that is Neutral")
    friendly: int = Field(90, ge=0, le=100, description="The highest that is Friendly; above it is Allied")
    portents: int = Field(10, ge=7, le=20, description="Boxes on a Portents tracker")
    obstacle_options: int = Field(2, ge=1, le=5, description="Times that a full tracker can remove an Obstacle")
    asset_options: int = Field(1, ge=0, le=5, description="Times that it can add or repair an Asset")
    agent_options: int = Field(1, ge=0, le=5, description="Times that it can add an Agent")
    further_save: int = Field(3, ge=0, le=20, description="Added to each further death save")
    month: int = Field(30, ge=7, le=100, description="Days in a month, of which a year has twelve")
    uncommon: int = Field(60, ge=20, le=140, description="The highest rarity roll that is Uncommon")
    rare: int = Field(100, ge=20, le=140, description="The highest that is Rare; above it is Legendary")
    maneuvers: dict[str, list[Stance]] = {}
    """The stances of each maneuver that the table has moved."""


NUMERIC_RULINGS = [name for name, field in Rulings.model_fields.items() if field.annotation is int]
