"""What stands against each kind of power."""

from typing import NamedTuple


class Resistance(NamedTuple):
    protection: str
    checks: str | None = None
    """The defender's, against the user's."""
    boost: str | None = None
    """The check that can boost it."""


_BY_PATH = "That of its path: Arcane, Limited, Inborn, Chaos or Elemental."

RESISTANCES = {
    "Arcane": Resistance("MR. Some races also resist one arcane path.", boost="Intelligence"),
    "Limited": Resistance("MR, if the spell is direct. Otherwise only valid checks or saves.", boost="Intelligence"),
    "Inborn": Resistance("Only saves."),
    "Chaos": Resistance(
        "MR, against its arcane aspects only. Otherwise saves, valid checks, or a resistance to Chaos won in play."
    ),
    "Elemental": Resistance("A resistance to that one element, inborn or acquired.", boost="Intelligence"),
    "Domination or dementia": Resistance(_BY_PATH, "Willpower against WP", "Willpower"),
    "Presence": Resistance(_BY_PATH, "Willpower against Charisma", "Charisma"),
    "Quantum or illusion": Resistance(_BY_PATH, "Logic and Intelligence against Logic and Willpower", "Logic"),
    "Pain": Resistance(_BY_PATH, "Willpower and Constitution against the level of pain"),
    "Distraction": Resistance(_BY_PATH, "Constitution, as focus, against the distraction"),
    "Holding": Resistance(_BY_PATH, "Strength against Intelligence"),
    "Taking knowledge": Resistance(_BY_PATH, "Wisdom against Logic"),
    "Attack out of haste": Resistance(_BY_PATH, "Reflexes against Dexterity"),
    "Contest of speed": Resistance(_BY_PATH, "Movement against Movement + Haste"),
    "Fate, form or levels": Resistance(_BY_PATH, "Base Level against Power"),
}
