"""Numbers that our copy of the book lacks. Each is ours, and cards mark it as a house value."""

from pydantic import Field

from rules.model.record import Strict


class Rulings(Strict):
    starting_attribute: int = Field(2, description="Starting Strength, Dexterity, Intelligence and Willpower")
    starting_resources: int = Field(1, description="Starting Resources")
    starting_reputation: int = Field(1, description="Starting Reputation")
    free_advance: int = Field(10, description="XP to spend at creation")
    aggressive_attack: int = Field(1, description="Rolled dice that the Aggressive stance adds to attacks")
    aggressive_defense: int = Field(-5, description="Defense in the Aggressive stance")
    surprised: int = Field(-10, description="Battle when Surprised")
    frightened: int = Field(-5, description="Battle when Frightened")
    dazed: int = Field(-5, description="Battle when Dazed")
    bloodied: int = Field(-5, description="Battle when Bloodied")
    death_save: int = Field(11, description="The lowest death save that kills")
    poor: int = Field(5, description="TN of a Poor Lifestyle")
    comfortable: int = Field(15, description="TN of a Comfortable Lifestyle")
    wealthy: int = Field(40, description="TN of a Wealthy Lifestyle")
    hostile: int = Field(10, description="The highest Reaction roll that is Hostile")
    disliked: int = Field(35, description="The highest that is Disliked")
    neutral: int = Field(65, description="The highest that is Neutral")
    friendly: int = Field(90, description="The highest that is Friendly; above it is Allied")
    portents: int = Field(10, description="Boxes on a Portents tracker")
