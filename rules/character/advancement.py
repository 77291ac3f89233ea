"""Earning and spending experience."""

from functools import partial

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


def earn_xp(character: Character, xp: int) -> None:
    character.earned = min(character.earned + xp, XP_LIMIT)
    character.unspent = min(character.unspent + xp, XP_LIMIT)
    character.power = power_at(character.earned)


def power_at(earned: int) -> int:
    return min(1 + earned // XP_FOR_POWER, TOP_RANK)


def rank_price(character: Character, trait: str) -> int:
    following = natural_rank(character, trait) + 1
    return 3 * following if trait in tuple(Attribute) else 1 + following


def purchases_on_offer(catalogue: Catalogue, character: Character) -> list[Question]:
    """What is both legal and affordable, with its price."""
    trained_first = sorted(catalogue.skills, key=lambda key: key not in character.skills)
    lists = {
        "ranks": ("Raise by one rank", _rank_picks(catalogue, character)),
        "emphases": (f"Emphases, {EMPHASIS_PRICE} XP each", emphasis_picks(catalogue, character, trained_first)),
        "spells": (f"Spells, {SPELL_PRICE} XP each", spell_picks(catalogue, character)),
    }
    questions = []
    for key, (title, picks) in lists.items():
        if affordable := [pick for pick in picks if xp_price(character, key, pick.value) <= character.unspent]:
            questions.append(Question(key, title, affordable, 0, len(affordable), partial(_buy, character, key)))
    return questions


def xp_price(character: Character, offer: str, value: str) -> int:
    return {"emphases": EMPHASIS_PRICE, "spells": SPELL_PRICE}.get(offer) or rank_price(character, value)


def _rank_picks(catalogue: Catalogue, character: Character) -> list[Pick]:
    picks = []
    for key in (*Attribute, *catalogue.skills):
        following = natural_rank(character, key) + 1
        if following > rank_cap(character):
            continue
        if isinstance(key, Attribute):
            name, note = key.label, "+1k1 on its tests and skills"
        else:
            gained = next((m for _, m in catalogue.masteries_of[key] if m.rank == following), None)
            name, note = (
                catalogue.skills[key].name,
                f"+1k0. Mastery: {gained.summary}" if gained else "+1k0 on its tests",
            )
        picks.append(Pick(key, f"{name} {following} ({rank_price(character, key)} XP)", note))
    return picks


def _buy(character: Character, offer: str, values: list[str]) -> None:
    total = sum(xp_price(character, offer, value) for value in values)
    if total > character.unspent:
        raise RuleError(f"Together those cost {total} XP, and {character.name} has {character.unspent}. Choose fewer.")
    if offer == "spells":
        check_room(character, offer, len(values))
    character.unspent -= total
    if offer != "ranks":
        getattr(character, offer).extend(values)
        return
    for value in values:
        if value in tuple(Attribute):
            character.attributes[Attribute(value)] += 1
        else:
            character.skills[value] = character.skills.get(value, 0) + 1
