"""Finding people through Reputation, and how they react."""

from typing import NamedTuple

from rules.model.checks import Check, Declaration, Search
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.model.traits import Stat, TrackName
from rules.modifiers.circumstances import Situation
from rules.modifiers.stats import stat

FINDING_TN = 15
TN_PER_DIFFERENCE = 5
RECOGNITION_TN = 30
ATTITUDES = ("Hostile", "Disliked", "Neutral", "Friendly", "Allied")
_FRIENDLY = ATTITUDES.index("Friendly")


class NpcReaction(NamedTuple):
    """How a non-player character feels about the party, with the working of the roll."""

    attitude: str
    working: str


def declare_search(
    user: int, character: Character, label: str, family: str | None, background: str | None
) -> Declaration:
    """Return the Reputation test to find a person.

    The TN rises if their Family differs from the character's, and again if their Background does. One that is not given
    is taken to be the character's own.
    """
    differences = (family not in (None, character.family)) + (background not in (None, character.background))
    tn = FINDING_TN + TN_PER_DIFFERENCE * differences
    background = background or character.background
    check = Check(attribute=TrackName.REPUTATION, background=background)
    return Declaration(
        user=user,
        character=character.id,
        check=check,
        label=f"finding {label}",
        tn=tn,
        purpose=Search(background=background),
    )


def roll_npc_reaction(
    scene: Scene,
    character: Character | None,
    *,
    animal: bool = False,
    sway: tuple[Stat, int] | None = None,
    background: str | None = None,
) -> NpcReaction:
    """Roll the attitude of a person or an animal toward a character, or toward the party if none is given.

    `sway` is Glory, Status or Wealth, with 1 where it helps and -1 where it harms. `background` is the person's.
    """
    [total] = scene.dice.roll(1, 100)
    working = [f"d100 {total}"]
    if character and sway:
        swaying_stat, sign = sway
        amount = sign * stat(scene, character, swaying_stat).value
        total += amount
        working.append(f"{swaying_stat.label} {amount:+}")
    met = character or next(iter(scene.party()), None)
    if met and not animal:
        for modifier in stat(scene, met, Stat.REACTION_ROLL, Situation(background=background)).modifiers:
            total += modifier.pool.flat
            working.append(f"{modifier.label} {modifier.pool.signed()}")
    rulings = scene.rulings
    step = sum(total > top for top in (rulings.hostile, rulings.disliked, rulings.neutral, rulings.friendly))
    if character:
        situation = Situation(facts=["animals" if animal else "people"])
        for modifier in stat(scene, character, Stat.REACTION, situation).modifiers:
            if step < _FRIENDLY:
                step = min(step + modifier.pool.flat, _FRIENDLY)
                working.append(f"one step for {modifier.label}")
    return NpcReaction(ATTITUDES[step], f"{', '.join(working)}; the table is house")


def recognition_tn(threshold: int) -> int:
    """Return the TN to recognize someone of that Status, or to read the aura of someone of that Glory."""
    return max(0, RECOGNITION_TN - threshold)
