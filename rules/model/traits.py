"""The closed sets of words that the engine itself must know."""

from enum import StrEnum


class Word(StrEnum):
    """A word that is stored in lower case, and shown with a capital."""

    @property
    def label(self) -> str:
        return self.value.capitalize()


class Attribute(Word):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    INTELLIGENCE = "intelligence"
    WILLPOWER = "willpower"


class TrackName(Word):
    """The four attributes that rise and fall by boxes."""

    RESOURCES = "resources"
    REPUTATION = "reputation"
    ORDER = "order"
    CHAOS = "chaos"


class Stance(Word):
    AGGRESSIVE = "aggressive"
    DEFENSIVE = "defensive"
    EVASIVE = "evasive"
    FOCUSED = "focused"


class Role(Word):
    CONTROLLER = "controller"
    DEFENDER = "defender"
    LEADER = "leader"
    MINION = "minion"
    STRIKER = "striker"


class Stat(Word):
    """A number that is derived from a sheet, and that a `stat` effect can change."""

    HEALTH = "health"
    DEFENSE = "defense"
    REDUCTION = "reduction"
    WEALTH = "wealth"
    STATUS = "status"
    GLORY = "glory"
    REACTION = "reaction"
    """Steps toward Friendly."""
    REACTION_ROLL = "reaction-roll"
    TN = "tn"
    DEATH_SAVE = "death-save"
    SLOWER_DECAY = "slower-decay"
    MANEUVERS = "maneuvers"
    """Comes off the TN that maneuvers add, once for an attack."""
    EACH_MANEUVER = "each-maneuver"
    """Comes off the TN that maneuvers add, once for each maneuver."""


class Origin(Word):
    ABERRANT = "aberrant"
    ANIMAL = "animal"
    CONSTRUCT = "construct"
    DEMON = "demon"
    ELEMENTAL = "elemental"
    HUMAN = "human"
    UNDEAD = "undead"


class Contest(Word):
    RESISTANCE = "resistance"
    OPPOSED = "opposed"


class State(Word):
    """How wounded someone is, in the words that players may hear of an enemy."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BLOODIED = "bloodied"
    DOWN = "down"


BATTLE = "battle"
TOP_RANK = 10
