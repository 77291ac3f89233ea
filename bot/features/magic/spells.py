"""/spells."""

from collections.abc import Sequence

from discord import app_commands

from bot.features.characters.character_cards import news_card
from bot.features.magic.spell_cards import spells_card
from bot.features.shared.options import Text
from bot.features.shared.replies import show_aftermath
from bot.features.shared.suggestions import WHO, suggest_own_creatures
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import plain
from rules.access.actors import find_controlled_creature
from rules.access.permissions import require_control
from rules.magic import maintaining, preparing
from rules.magic.summons import summons_of
from rules.model.creatures import Creature, Enemy, Summon
from rules.plurals import counted


@app_commands.command(description="Prepare spells, learn them, and stop maintaining them")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggest_own_creatures)
@reads
async def spells(table: Table, who: Text | None = None) -> None:
    table.reply(spells_card(table.scene, find_controlled_creature(table.scene, table.caller, table.channel, who)))


def _own(table: Table, key: int) -> Creature:
    creature = table.scene.creature(key)
    require_control(table.scene, table.caller, creature)
    return creature


def _announce_change(table: Table, creature: Creature, news: str, *notes: str) -> None:
    table.record(f"{creature.mention} {news}")
    table.reply(news_card(creature.name, f"{plain(news)}.", *map(plain, notes)))
    show_aftermath(table)
    table.update(spells_card(table.scene, creature))


def _spell_names(table: Table, keys: Sequence[str]) -> str:
    return ", ".join(table.scene.catalogue.spells[key].name for key in keys)


@on_tap(Tap.PREPARE)
async def prepare(table: Table, key: int, *keys: str) -> None:
    character = table.scene.character(_own(table, key).id)
    notes = preparing.prepare(table.scene, character, list(keys), by_gm=table.caller.is_gm)
    _announce_change(
        table, character, f"prepares {_spell_names(table, keys)}", f"It takes {counted(len(keys), 'hour')}.", *notes
    )


@on_tap(Tap.SET_ASIDE)
async def set_aside(table: Table, key: int, *keys: str) -> None:
    character = table.scene.character(_own(table, key).id)
    preparing.set_aside(table.scene, character, list(keys), by_gm=table.caller.is_gm)
    _announce_change(table, character, f"sets aside {_spell_names(table, keys)}")


@on_tap(Tap.STOP)
async def stop(table: Table, key: int, *bonds: int) -> None:
    creature = _own(table, key)
    ended = [maintaining.stop_maintaining(table.scene, creature, bond, by_gm=table.caller.is_gm) for bond in bonds]
    _announce_change(table, creature, f"stops maintaining {', '.join(bond.name for bond in ended)}")


@on_tap(Tap.PREFER)
async def prefer(table: Table, key: int, bond: int) -> None:
    creature = _own(table, key)
    if not bond:
        table.scene.character(key).armor_first = True
    _announce_change(table, creature, f"relies on {maintaining.prefer(creature, bond).name if bond else 'worn armor'}")


@on_tap(Tap.SHARE_BATTLE)
async def share_battle(table: Table, key: int, shares: int) -> None:
    creature = _own(table, key)
    for each in summons_of(table.scene, key):
        (table.scene[Summon].get(each.id) or table.scene[Enemy].get_or_create(each.id)).shares_battle = bool(shares)
    _announce_change(
        table, creature, f"has their summons {'share their Battle test' if shares else 'test Battle alone'}"
    )
