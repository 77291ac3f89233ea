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
    attitude: str
    working: str


def declare_search(
    user: int, character: Character, label: str, family: str | None, background: str | None
) -> Declaration:
    """A Family or Background that is not given is taken to be the character's own."""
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
    """`sway` is Glory, Status or Wealth, with 1 where it helps and -1 where it harms."""
    [total] = scene.dice.roll(1, 100)
    working = f"d100 {total}"
    if character and sway:
        amount = stat(scene, character, sway[0]).value * sway[1]
        total, working = total + amount, f"{working}, {sway[0].label} {amount:+}"
    met = character or next(iter(scene.party()), None)
    for each in (
        stat(scene, met, Stat.REACTION_ROLL, Situation(background=background)).modifiers if met and not animal else ()
    ):
        total, working = total + each.pool.flat, f"{working}, {each.label} {each.pool.signed()}"
    rulings = scene.rulings
    step = sum(total > top for top in (rulings.hostile, rulings.disliked, rulings.neutral, rulings.friendly))
    for modifier in (
        stat(scene, character, Stat.REACTION, Situation(facts=["animals" if animal else "people"])).modifiers
        if character
        else ()
    ):
        if step < _FRIENDLY:
            step, working = min(step + modifier.pool.flat, _FRIENDLY), f"{working}, one step for {modifier.label}"
    return NpcReaction(ATTITUDES[step], f"{working}; the table is house")
