"""/cast and /use, and the turn card's buttons for them."""

from typing import Any

from discord import app_commands

from bot.features.fights.attack import actions_used, whoever_is_up
from bot.features.fights.turn_cards import choice_card
from bot.features.magic.spell_cards import unprepared_note
from bot.features.shared.options import NameList, Text
from bot.features.shared.replies import show_in_place, show_progress
from bot.features.shared.suggestions import ACTOR, suggest_own_creatures, suggest_spell_maneuvers
from bot.gate.routing import acts, on_tap, suggests, suggests_several
from bot.gate.table import Table
from bot.ui.parts import Choice, Tap, menus
from rules.access.actors import creatures_here, find_caster, find_targets
from rules.character.usables import Usable, usables
from rules.combat.maneuvers import read_maneuvers
from rules.engine.runner import start
from rules.magic import casting
from rules.model.catalogue import Spell
from rules.model.creatures import Creature
from rules.model.steps import CastStep
from rules.names import pick

_TARGET = "On whom; several with commas between. You are asked if it is needed"
_CHOICE = "What it asks you to choose, such as an attribute, a skill or an item"
_ORDER = "Invoke Order on your test: one kept die is a 5"


def _typed_actor(table: Table) -> Creature:
    """Return the creature that a half-typed command is about."""
    return find_caster(table.scene, table.caller, table.channel, table.interaction.namespace.who)


def _usable_by(table: Table, actor: Creature, *, spells: bool) -> list[Usable]:
    """Return the spells that a creature can cast now, or else the talents and items that it can use."""
    return [each for each in usables(table.scene, actor) if isinstance(each.entry, Spell) == spells]


def _choice_names(table: Table) -> list[str]:
    """Return what could be chosen for the spell or talent that a half-typed command names."""
    scene, actor, name = table.scene, _typed_actor(table), table.interaction.namespace.name or ""
    entry = pick(
        name, [*casting.spells_to_name(scene, actor), *_usable_by(table, actor, spells=False)], "such thing", ""
    ).entry
    offered = scene.catalogue.items.values() if entry.choose == "item" else casting.choices_for(scene, actor, entry)
    return [each.name for each in offered]


_suggest_targets = suggests_several(lambda table: (each.name for each in creatures_here(table.scene, table.channel)))


def _begin(
    table: Table, actor: Creature, usable: Usable, target: str | None, choice: str | None, **options: Any
) -> None:
    """Start casting or using something, with the target and choice that were typed."""
    scene, entry = table.scene, usable.entry
    step = CastStep(user=table.caller.id, actor=actor.id, key=usable.key, by_gm=table.caller.is_gm, **options)
    if target is not None:
        step.targets = find_targets(target, creatures_here(scene, table.channel), "target")
    else:
        step.targets = casting.default_targets(actor, entry)
    if choice is not None:
        step.choice = casting.read_choice(scene, actor, entry, choice)
    show_progress(table, start(scene, [step]))


@app_commands.command(description="Cast a spell")
@app_commands.describe(
    name="A spell that you have prepared",
    target=_TARGET,
    choice=_CHOICE,
    maneuver="For an attack against Defense: charge. The others need a weapon",
    order=_ORDER,
    who=ACTOR,
)
@app_commands.autocomplete(
    name=suggests(lambda table: (each.name for each in casting.spells_to_name(table.scene, _typed_actor(table)))),
    target=_suggest_targets,
    choice=suggests(_choice_names),
    maneuver=suggest_spell_maneuvers,
    who=suggest_own_creatures,
)
@acts
async def cast(
    table: Table,
    name: Text,
    target: NameList | None = None,
    choice: Text | None = None,
    maneuver: Text | None = None,
    order: bool = False,
    who: Text | None = None,
) -> None:
    scene = table.scene
    actor = find_caster(scene, table.caller, table.channel, who)
    maneuvers = [] if maneuver is None else read_maneuvers(scene.catalogue, maneuver)
    _begin(table, actor, casting.spell_named(scene, actor, name), target, choice, maneuvers=maneuvers, order=order)


@app_commands.command(description="Use a talent or a magic item, or break free of a spell")
@app_commands.describe(name="Which one", target=_TARGET, choice=_CHOICE, order=_ORDER, who=ACTOR)
@app_commands.autocomplete(
    name=suggests(lambda table: (each.name for each in _usable_by(table, _typed_actor(table), spells=False))),
    target=_suggest_targets,
    choice=suggests(_choice_names),
    who=suggest_own_creatures,
)
@acts
async def use(
    table: Table,
    name: Text,
    target: NameList | None = None,
    choice: Text | None = None,
    order: bool = False,
    who: Text | None = None,
) -> None:
    actor = find_caster(table.scene, table.caller, table.channel, who)
    _begin(table, actor, casting.talent_named(table.scene, actor, name), target, choice, order=order)


@on_tap(Tap.ABILITIES, writes=False)
async def offer_abilities(table: Table, turn_id: int, kind: str) -> None:
    up = whoever_is_up(table, turn_id)
    offered = _usable_by(table, up[0], spells=kind == "spells")
    choices = [Choice(each.name, each.key, each.entry.summary or None) for each in offered]
    blocks = menus("Choose one", Tap.ABILITY, (turn_id, actions_used(table, up)), choices)
    verb, note = ("cast", unprepared_note(table.scene, up[0])) if kind == "spells" else ("use", None)
    table.update(choice_card(f"{up[0].name}: {verb}", blocks, note))


@on_tap(Tap.ABILITY)
async def choose_ability(table: Table, turn_id: int, used: int, usable_key: str) -> None:
    actor = whoever_is_up(table, turn_id, used)[0]
    step = CastStep(user=table.caller.id, actor=actor.id, key=usable_key, by_gm=table.caller.is_gm)
    show_in_place(table, start(table.scene, [step]))
