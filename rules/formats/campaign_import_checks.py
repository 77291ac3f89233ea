"""Checking that an imported campaign keeps to the game's limits.

Anyone can recompute a file's checksum, so the checksum proves only that the file was not damaged by accident.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from rules.campaign.challenges import CHALLENGE_LIMIT, LIST_LIMIT, TOP_POWER
from rules.campaign.homebrew import ENTRY_LIMIT, homebrew_entries
from rules.character.gear import GEAR_LIMIT
from rules.character.roster import CHARACTER_LIMIT, NOTES_LIMIT, ROSTER_LIMIT
from rules.character.timed_effects import TIMED_EFFECT_LIMIT
from rules.character.treasure import TREASURE_LIMIT
from rules.combat.battle import COMBATANT_LIMIT, FIGHT_LIMIT
from rules.combat.enemies import BESTIARY_LIMIT
from rules.errors import RuleError
from rules.hints import Hint
from rules.magic.summons import SUMMON_LIMIT
from rules.model.catalogue import Catalogue
from rules.model.challenge import Challenge
from rules.model.creatures import BestiaryEntry, Character, Creature, Enemy, Summon
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.traits import TOP_RANK, Attribute, TrackName
from rules.names import TEXT_LIMIT, tidy

Findings = Iterator[tuple[str, bool]]
"""Pairs of what was checked, in words for an error, and whether it is sound."""


def check_imported_campaign(scene: Scene) -> None:
    """Refuse a campaign that is over a limit, has a number off its scale, or names what the catalogue lacks."""
    for what, sound in _findings(scene):
        if not sound:
            raise RuleError(f"That file is wrong at {what}. Attach it just as it was exported.", Hint.EXPORT_CAMPAIGN)


def _findings(scene: Scene) -> Findings:
    catalogue, characters, combatants = scene.catalogue, scene[Character].read_all(), scene[Combatant].read_all()
    challenges, bestiary = scene[Challenge].read_all(), scene[BestiaryEntry].read_all()
    fights, owners = Counter(each.fight for each in combatants), Counter(each.owner for each in characters)
    counts = (
        ("characters", [len(characters)], ROSTER_LIMIT),
        ("characters", owners.values(), CHARACTER_LIMIT),
        ("fights", [len(fights)], FIGHT_LIMIT),
        ("combatants", fights.values(), COMBATANT_LIMIT),
        ("summons", [len(scene[Summon].read_all())], SUMMON_LIMIT),
        ("Challenges", [sum(not each.ended for each in challenges)], CHALLENGE_LIMIT),
        ("homebrew entries", [len(homebrew_entries(scene))], ENTRY_LIMIT),
        ("saved enemies", [len(bestiary)], BESTIARY_LIMIT),
    )
    # Undoing a removal can take an honest campaign past a limit.
    yield from ((f"the number of {what}", _all_between(numbers, 0, 2 * limit)) for what, numbers, limit in counts)
    yield "the bestiary", _all_valid_names(each.name for each in bestiary)
    yield "a fight", all(scene.read_or_none(each.id) for each in combatants)
    powers = [each.power for each in scene[Enemy].read_all()] + [each.power for each in bestiary]
    powers += (agent.power for each in challenges for agent in each.agents.values())
    yield "an enemy's Power", _all_between(powers, 0, len(catalogue.enemies) - 1)
    for creature in scene.everyone():
        yield from _creature_findings(catalogue, creature)
    for character in characters:
        yield from _character_findings(catalogue, character)
    for challenge in challenges:
        yield from _challenge_findings(catalogue, challenge)


def _creature_findings(catalogue: Catalogue, creature: Creature) -> Findings:
    yield "a name", _all_valid_names([creature.name, *creature.conditions])
    yield f"{creature.name}'s Power", 0 <= creature.power <= TOP_RANK
    yield f"{creature.name}'s damage", creature.damage >= 0
    yield f"{creature.name}'s conditions", len(creature.conditions) <= len(catalogue.burdens)
    yield f"{creature.name}'s afflictions", _all_known(creature.afflictions, catalogue.afflictions)
    # One who joins a fight from a paper sheet keeps the effects of both.
    yield f"{creature.name}'s effects", len(creature.effects) <= 2 * TIMED_EFFECT_LIMIT


def _character_findings(catalogue: Catalogue, character: Character) -> Findings:
    """Check a character's ranks, origins, gear and notes.

    Talents, spells, Merits and Flaws are not checked, since a sheet keeps those whose homebrew has been removed.
    """
    whose, gear = f"{character.name}'s", character.gear
    tracks = (number for track_name in TrackName for number in getattr(character, track_name))
    ranks = (*character.attributes.values(), *character.skills.values(), *tracks)
    yield f"{whose} ranks", len(character.attributes) == len(Attribute) and _all_between(ranks, 0, TOP_RANK)
    yield (
        f"{whose} skills",
        _all_known(character.skills, catalogue.skills) and _all_known(character.emphases, catalogue.skill_ids),
    )
    yield f"{whose} career", _all_known([character.career], catalogue.careers)
    yield f"{whose} family", _all_known([character.family], catalogue.families)
    yield f"{whose} history", _all_known([character.history], catalogue.histories)
    yield f"{whose} background", _all_known([character.background], catalogue.backgrounds)
    yield f"{whose} experiences", _all_known(character.experiences, catalogue.experiences)
    yield f"{whose} gear", len(gear) <= GEAR_LIMIT and _all_valid_names(item.name for item in gear)
    yield f"{whose} weapons", _all_known((item.skill for item in gear), catalogue.skills)
    yield f"{whose} Treasure", len(character.treasure) <= TREASURE_LIMIT
    yield f"{whose} notes", len(character.notes) <= NOTES_LIMIT


def _challenge_findings(catalogue: Catalogue, challenge: Challenge) -> Findings:
    agents, signs = challenge.agents.values(), [sign.text for sign in challenge.signs]
    yield (
        "a Challenge's text",
        _all_valid_names([challenge.name, *challenge.obstacles, *signs, *(each.name for each in agents)]),
    )
    yield f"the Power of {challenge.name}", _all_between((challenge.power, challenge.original_power), 1, TOP_POWER)
    yield f"the Portents of {challenge.name}", 0 <= challenge.ticks <= LIST_LIMIT
    yield (
        f"the Assets of {challenge.name}",
        _all_known([*challenge.assets, *(each.asset for each in agents)], catalogue.assets),
    )
    yield f"the lists of {challenge.name}", max(len(agents), len(signs)) <= LIST_LIMIT


def _all_between(numbers: Iterable[int], low: int, high: int) -> bool:
    return all(low <= number <= high for number in numbers)


def _all_known(keys: Iterable[str | None], section: Container[str]) -> bool:
    """Return whether every key is in that section of the catalogue, or is None."""
    return all(key is None or key in section for key in keys)


def _all_valid_names(names: Iterable[str]) -> bool:
    return all(tidy(name) and len(name) <= TEXT_LIMIT for name in names)
