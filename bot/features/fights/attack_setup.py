"""The choices on an attack's set-up card, and the short codes by which its buttons hold them.

Nothing is stored until the dice are rolled, so the choices travel in the ids of the card's buttons and menus. Discord
allows an id 100 characters, too few for the keys of all maneuvers. A code is therefore a hash of the key, which stays
the same when content is added or reordered.
"""

import re
from collections import Counter
from string import ascii_lowercase
from typing import NamedTuple
from zlib import crc32

from rules.combat.maneuvers import STACK_LIMIT
from rules.errors import RuleError
from rules.model.catalogue import Catalogue
from rules.model.gear import Item

USUAL_WEAPON = 0
_WEAPON_CODES = range(1000, 10_000)
_ONE_MANEUVER = re.compile(r"([A-Z][a-z]{2})([0-9]{0,2})")
_OUT_OF_DATE = "That choice is not on offer. Run the card's command again."


class AttackSetup(NamedTuple):
    """What has been chosen for an attack so far, in the order of a tap's arguments."""

    turn_id: int
    actions_used: int
    """The actions that had been taken when the card was made, so that one card makes one attack."""
    maneuvers: str = ""
    """The maneuvers, as `encode_maneuvers` writes them."""
    weapon: int = USUAL_WEAPON
    """A key of `weapons_by_code`, or `USUAL_WEAPON`."""
    order: int = 0
    """1 if Order is Invoked."""


def maneuver_code(key: str) -> str:
    """Return the three letters that stand for a maneuver. Cards that are already posted rely on this formula."""
    number = crc32(key.encode())
    return "".join(ascii_lowercase[number // 26**place % 26] for place in range(3)).capitalize()


def encode_maneuvers(keys: list[str]) -> str:
    """Return each maneuver's code, followed by its count if it is stacked, as in "AbcDef3"."""
    return "".join(maneuver_code(key) + (str(times) if times > 1 else "") for key, times in Counter(keys).items())


def decode_maneuvers(catalogue: Catalogue, text: str) -> list[str]:
    """Return a key for each time that a maneuver is taken, or refuse if the text fits no attack maneuvers."""
    keys = {maneuver_code(key): key for key, maneuver in catalogue.maneuvers.items() if maneuver.tn is not None}
    parts = _ONE_MANEUVER.findall(text)
    if _ONE_MANEUVER.sub("", text) or any(code not in keys for code, _ in parts):
        raise RuleError(_OUT_OF_DATE)
    chosen = [keys[code] for code, times in parts for _ in range(int(times or 1))]
    if any(times > (STACK_LIMIT if catalogue.maneuvers[key].stacks else 1) for key, times in Counter(chosen).items()):
        raise RuleError(_OUT_OF_DATE)
    return chosen


def weapons_by_code(weapons: list[Item]) -> dict[int, Item]:
    """Return the weapons under hashes of their labels, which stay the same when other gear comes and goes."""
    by_code: dict[int, Item] = {}
    for weapon in weapons:
        code = _WEAPON_CODES[crc32(weapon.label.encode()) % len(_WEAPON_CODES)]
        while code in by_code:
            code += 1
        by_code[code] = weapon
    return by_code


def chosen_weapon(weapons: list[Item], code: int) -> Item | None:
    """Return the weapon that a code stands for, or None if it is no longer among them."""
    return weapons[0] if code == USUAL_WEAPON else weapons_by_code(weapons).get(code)
