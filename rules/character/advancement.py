"""Earning and spending experience."""

from functools import partial
from typing import Literal, assert_never, get_args

from rules.character.grants import rank_cap
from rules.character.questions import Pick, Question, check_room, emphasis_picks, spell_picks
from rules.errors import RuleError
from rules.model.catalogue import Catalogue
from rules.model.creatures import Character
from rules.model.traits import TOP_RANK, Attribute
from rules.modifiers.amounts import natural_rank

XP_FOR_POWER = 30
EMPHASIS_PRICE = 2
SPELL_PRICE = 5
XP_LIMIT = 10_000

PurchaseKind = Literal["ranks", "emphases", "spells"]
"""What XP can buy."""
PURCHASE_KINDS: tuple[PurchaseKind, ...] = get_args(PurchaseKind)


def earn_xp(character: Character, xp: int) -> None:
    """Add XP to what the character has earned and can spend, and raise their Power to match."""
    character.earned = min(character.earned + xp, XP_LIMIT)
    character.unspent = min(character.unspent + xp, XP_LIMIT)
    character.power = power_at(character.earned)


def power_at(earned: int) -> int:
    """Return the Power of a character who has earned that much XP in all."""
    return min(1 + earned // XP_FOR_POWER, TOP_RANK)


def rank_price(character: Character, trait: str) -> int:
    """Return the XP that the next rank of an attribute or skill costs."""
    next_rank = natural_rank(character, trait) + 1
    return 3 * next_rank if trait in tuple(Attribute) else 1 + next_rank


def purchases_on_offer(catalogue: Catalogue, character: Character) -> list[Question]:
    """Return a question for each kind of thing that the character may buy with XP and can afford."""
    trained_first = sorted(catalogue.skills, key=lambda skill: skill not in character.skills)
    menus: dict[PurchaseKind, tuple[str, list[Pick]]] = {
        "ranks": ("Raise by one rank", _rank_picks(catalogue, character)),
        "emphases": (f"Emphases, {EMPHASIS_PRICE} XP each", emphasis_picks(catalogue, character, trained_first)),
        "spells": (f"Spells, {SPELL_PRICE} XP each", spell_picks(catalogue, character)),
    }
    questions = []
    for kind, (title, picks) in menus.items():
        if affordable := [pick for pick in picks if xp_price(character, kind, pick.value) <= character.unspent]:
            questions.append(Question(kind, title, affordable, 0, len(affordable), partial(_buy, character, kind)))
    return questions


def xp_price(character: Character, kind: PurchaseKind, value: str) -> int:
    """Return the XP that one purchase costs. For a rank, `value` is the attribute or skill to raise."""
    match kind:
        case "ranks":
            return rank_price(character, value)
        case "emphases":
            return EMPHASIS_PRICE
        case "spells":
            return SPELL_PRICE
        case _:
            assert_never(kind)


def _rank_picks(catalogue: Catalogue, character: Character) -> list[Pick]:
    """Return a pick for each attribute and skill that is below the character's rank cap."""
    picks = []
    for trait in (*Attribute, *catalogue.skills):
        next_rank = natural_rank(character, trait) + 1
        if next_rank > rank_cap(character):
            continue
        if isinstance(trait, Attribute):
            name, note = trait.label, "+1k1 on its tests and skills"
        else:
            gained = next((mastery for _, mastery in catalogue.masteries_of[trait] if mastery.rank == next_rank), None)
            name = catalogue.skills[trait].name
            note = f"+1k0. Mastery: {gained.summary}" if gained else "+1k0 on its tests"
        picks.append(Pick(trait, f"{name} {next_rank} ({rank_price(character, trait)} XP)", note))
    return picks


def _buy(character: Character, kind: PurchaseKind, values: list[str]) -> None:
    """Pay XP for the chosen ranks, emphases or spells, and write them on the sheet."""
    total = sum(xp_price(character, kind, value) for value in values)
    if total > character.unspent:
        raise RuleError(f"Together those cost {total} XP, and {character.name} has {character.unspent}. Choose fewer.")
    match kind:
        case "ranks":
            for trait in values:
                _raise_rank(character, trait)
        case "emphases":
            character.emphases.extend(values)
        case "spells":
            check_room(character, "spells", len(values))
            character.spells.extend(values)
        case _:
            assert_never(kind)
    character.unspent -= total


def _raise_rank(character: Character, trait: str) -> None:
    if trait in tuple(Attribute):
        character.attributes[Attribute(trait)] += 1
    else:
        character.skills[trait] = character.skills.get(trait, 0) + 1


def xp_for_next_power(character: Character) -> int | None:
    """Return the earned XP at which a character's Power next rises, or None if it is at the top."""
    return character.power * XP_FOR_POWER if character.power < TOP_RANK else None
