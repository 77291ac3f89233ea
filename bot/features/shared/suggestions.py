"""Choices and autocomplete that several commands share."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from discord import app_commands

from bot.gate.routing import completes, matching, suggests, suggests_several
from bot.gate.table import Table
from rules.access.actors import PARTY, creatures_here, find_controlled_character
from rules.access.permissions import controls
from rules.campaign.challenges import active_challenges, known_challenges
from rules.campaign.macros import macros_of, read_roll
from rules.checks.pools import read_check
from rules.checks.rolling import declared_pool
from rules.content import load_catalogue
from rules.dice.notation import RollRequest
from rules.errors import RuleError
from rules.model.checks import Declaration
from rules.model.creatures import Character
from rules.model.fight import Fight
from rules.names import fold

WHO = "Who, if not your active character"
WHO_ALL = "Names with commas between, or party; your active character if left out"
WHO_OR_ASK = "Who; you are asked if it could be several"
ACTOR = "Who, if not your own combatant or, for a GM, whoever is up"


def choices_of(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Return fixed choices for an option. Each one's name is its value, since a pasted command sends the name."""
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


BACKGROUNDS = choices_of(load_catalogue().backgrounds)


def typed_character(table: Table) -> Character:
    """Return the character that a half-typed command is about."""
    return find_controlled_character(table.scene, table.caller, table.interaction.namespace.who)


def _test_names(table: Table) -> list[str]:
    """Return what the caller could test, with what is on their sheet first."""
    character, catalogue = table.scene.active(table.caller.id), table.scene.catalogue
    if character is None:
        return [*catalogue.vocabulary.values()] if table.caller.is_gm else []
    return [
        *character.emphases,
        *(catalogue.skills[key].name for key in character.skills),
        *catalogue.vocabulary.values(),
    ]


def _is_readable(table: Table, read: Callable[[str], RollRequest], typed: str, *, dice: bool) -> bool:
    """Return whether the text is a test that the caller can name or, where `dice` are taken, dice."""
    try:
        request = read(typed)
        if request.names:
            read_check(table.scene.catalogue, request)
    except RuleError:
        return False
    return bool(_test_names(table)) if request.names else dice


def _matching_tests(table: Table, names: list[str], typed: str, *, readable: bool) -> list[str]:
    """Return the names that match what was typed, also by another game's word for them.

    Text that is `readable` as it stands comes first, so that Enter sends it unchanged.
    """
    key, catalogue = fold(typed), table.scene.catalogue
    meant = (name for word, name in catalogue.other_words.items() if word.startswith(key) and name in names)
    found = [*matching(names, typed), *meant]
    if readable and key not in map(fold, names):
        found.insert(0, catalogue.rollable_name(typed) or typed)
    return list(dict.fromkeys(found))


def _called_tests(table: Table, typed: str) -> Iterator[tuple[str, str]]:
    readable = _is_readable(table, table.scene.catalogue.parse_roll, typed, dice=False)
    return ((name, name) for name in _matching_tests(table, _test_names(table), typed, readable=readable))


def _rolls_with_pools(table: Table, typed: str) -> Iterator[tuple[str, str]]:
    """Yield the label and value of each matching macro and test, with what it would roll in the label."""
    scene, macros = table.scene, macros_of(table.scene, table.caller.id)
    character = None if table.interaction.namespace.who else scene.active(table.caller.id)
    names = [*macros, *_test_names(table)]
    readable = _is_readable(table, partial(read_roll, scene, table.caller.id), typed, dice=True)
    for name in _matching_tests(table, names, typed, readable=readable):
        if name in macros:
            yield f"{name} [{macros[name]}]", name
        elif character and name in names:
            check = read_check(scene.catalogue, RollRequest([name]))
            pool = declared_pool(scene, Declaration(user=table.caller.id, character=character.id, check=check)).pool
            yield f"{name} [{pool.as_rolled()}]", name
        else:
            yield name, name


def _own_creature_names(table: Table) -> list[str]:
    scene = table.scene
    return [each.name for each in creatures_here(scene, table.channel) if controls(scene, table.caller, each)]


def _own_party(table: Table) -> list[str]:
    """Return the word for the party, if there are several in it and the caller may act for them all."""
    party = table.scene.party()
    return [PARTY] if len(party) > 1 and all(controls(table.scene, table.caller, each) for each in party) else []


suggest_own_rolls = completes(_rolls_with_pools)
suggest_tests = completes(_called_tests)
suggest_characters = suggests(lambda table: (each.name for each in table.scene[Character]))
suggest_own_characters = suggests(
    lambda table: (
        each.name for each in table.scene[Character] if controls(table.scene, table.caller, each) and not each.retired
    )
)
suggest_own_creatures = suggests(_own_creature_names)
suggest_several_own_creatures = suggests_several(lambda table: [*_own_party(table), *_own_creature_names(table)])
suggest_several_characters = suggests_several(
    lambda table: [*_own_party(table), *(each.name for each in table.scene[Character].read_all())]
)
suggest_challenges = suggests(
    lambda table: (each.name for each in (active_challenges if table.caller.is_gm else known_challenges)(table.scene))
)
suggest_combatants = suggests_several(
    lambda table: (
        table.scene.read(each.id).name
        for each in table.scene.combatants(table.scene[Fight].get_or_create(table.channel))
    )
)


suggest_attack_maneuvers = suggests_several(
    lambda table: (each.name for each in table.scene.catalogue.maneuvers.values() if each.tn)
)
suggest_spell_maneuvers = suggests(
    lambda table: (each.name for each in table.scene.catalogue.maneuvers.values() if each.tn and not each.needs_weapon),
    free_text=True,
)
