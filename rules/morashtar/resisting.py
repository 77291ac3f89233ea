"""What stands against each kind of power."""

from typing import NamedTuple


class Resistance(NamedTuple):
    """What protects against one kind of power, and the checks that are opposed to resist it."""

    protection: str | None
    checks: str | None = None
    boost: str | None = None
    """The check that can boost the power's roll."""


RESISTANCES = {
    "Arcane": Resistance("MR. Some races also resist one arcane path.", boost="Intelligence"),
    "Limited": Resistance("MR, if the spell is direct. Otherwise only valid checks or saves.", boost="Intelligence"),
    "Inborn": Resistance("Only saves."),
    "Chaos": Resistance(
        "MR, against its arcane aspects only. Otherwise saves, valid checks, or a resistance to Chaos won in play."
    ),
    "Elemental": Resistance("A resistance to that one element, inborn or acquired.", boost="Intelligence"),
    "Domination or dementia": Resistance(None, "Willpower against WP", "Willpower"),
    "Presence": Resistance(None, "Willpower against Charisma", "Charisma"),
    "Bard or story telling": Resistance(None, boost="Charisma"),
    "Quantum or illusion": Resistance(None, "Logic and Intelligence against Logic and Willpower", "Logic"),
    "Pain": Resistance(None, "Willpower and Constitution against the level of pain"),
    "Distraction": Resistance(None, "Constitution, as focus, against the distraction"),
    "Holding": Resistance(None, "Strength against Intelligence"),
    "Taking knowledge": Resistance(None, "Wisdom against Logic"),
    "Attack out of haste": Resistance(None, "Reflexes against Dexterity"),
    "Contest of speed": Resistance(None, "Movement against Movement + Haste"),
    "Fate, form or levels": Resistance(None, "Base Level against Power"),
}
