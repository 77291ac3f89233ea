"""Choices and autocomplete that several commands share."""

from collections.abc import Iterable

from discord import app_commands

from bot.gate.entrances import suggests
from bot.gate.table import Table
from rules.campaign.challenges import active_challenges, known_challenges
from rules.content import load_catalogue
from rules.model.creatures import Character
from rules.model.fight import Fight
from rules.play.who import controls, nearby, own_character

WHO = "Who, if not your active character"
ACTOR = "Who, if not your own combatant or, for a GM, whoever is up"


def choices_of(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Each name is its value, since a pasted command sends the name."""
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


BACKGROUNDS = choices_of(load_catalogue().backgrounds)


def subject(table: Table) -> Character:
    """The character that a half-typed command is about."""
    return own_character(table.scene, table.caller, table.interaction.namespace.who)


def _rollable(table: Table) -> list[str]:
    character, catalogue = table.scene.active(table.caller.id), table.scene.catalogue
    if character is None:
        return [*catalogue.vocabulary.values()] if table.caller.is_gm else []
    return [
        *character.emphases,
        *(catalogue.skills[key].name for key in character.skills),
        *catalogue.vocabulary.values(),
    ]


rollable = suggests(_rollable, free_text=True)
all_characters = suggests(lambda t: (c.name for c in t.scene[Character]))
own_characters = suggests(
    lambda t: (c.name for c in t.scene[Character] if controls(t.scene, t.caller, c) and not c.retired)
)
own_creatures = suggests(lambda t: (c.name for c in nearby(t.scene, t.channel) if controls(t.scene, t.caller, c)))
challenges = suggests(
    lambda t: (each.name for each in (active_challenges if t.caller.is_gm else known_challenges)(t.scene))
)
fighters = suggests(
    lambda t: (t.scene.glance(c.id).name for c in t.scene.combatants(t.scene[Fight].of(t.channel))), free_text=True
)


attack_maneuvers = suggests(
    lambda t: (each.name for each in t.scene.catalogue.maneuvers.values() if each.tn), free_text=True
)
