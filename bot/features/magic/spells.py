"""/spells."""

from collections.abc import Sequence

from discord import app_commands

from bot.features.characters.character_cards import news_card
from bot.features.magic.spell_cards import WORN_ARMOR, spells_card
from bot.features.shared.options import Text
from bot.features.shared.replies import show_aftermath
from bot.features.shared.suggestions import WHO, suggest_own_creatures
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import plain
from rules.access.actors import controlled_creature, find_controlled_creature
from rules.magic import maintaining, preparing
from rules.magic.summons import set_shares_battle
from rules.model.creatures import Creature
from rules.plurals import counted


@app_commands.command(description="Prepare spells, learn them, and stop maintaining them")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggest_own_creatures)
@reads
async def spells(table: Table, who: Text | None = None) -> None:
    table.reply(spells_card(table.scene, find_controlled_creature(table.scene, table.caller, table.channel, who)))


def _announce_change(table: Table, creature: Creature, news: str, *notes: str) -> None:
    """Tell the table of a change to a caster's spells, and redraw the caster's own card."""
    table.record(f"{creature.mention} {news}")
    table.reply(news_card(creature.name, f"{plain(news)}.", *map(plain, notes)))
    show_aftermath(table)
    table.update(spells_card(table.scene, creature))


def _spell_names(table: Table, keys: Sequence[str]) -> str:
    return ", ".join(table.scene.catalogue.spells[key].name for key in keys)


@on_tap(Tap.PREPARE)
async def prepare(table: Table, caster_id: int, *spell_keys: str) -> None:
    character = table.scene.character(controlled_creature(table.scene, table.caller, caster_id).id)
    notes = preparing.prepare(table.scene, character, list(spell_keys), by_gm=table.caller.is_gm)
    _announce_change(
        table,
        character,
        f"prepares {_spell_names(table, spell_keys)}",
        f"It takes {counted(len(spell_keys), 'hour')}.",
        *notes,
    )


@on_tap(Tap.SET_ASIDE)
async def set_aside(table: Table, caster_id: int, *spell_keys: str) -> None:
    character = table.scene.character(controlled_creature(table.scene, table.caller, caster_id).id)
    preparing.set_aside(table.scene, character, list(spell_keys), by_gm=table.caller.is_gm)
    _announce_change(table, character, f"sets aside {_spell_names(table, spell_keys)}")


@on_tap(Tap.STOP)
async def stop(table: Table, caster_id: int, *casting_ids: int) -> None:
    creature = controlled_creature(table.scene, table.caller, caster_id)
    ended = [
        maintaining.stop_maintaining(table.scene, creature, casting_id, by_gm=table.caller.is_gm)
        for casting_id in casting_ids
    ]
    _announce_change(table, creature, f"stops maintaining {', '.join(casting.name for casting in ended)}")


@on_tap(Tap.PREFER)
async def prefer(table: Table, caster_id: int, casting_id: int) -> None:
    creature = controlled_creature(table.scene, table.caller, caster_id)
    if casting_id == WORN_ARMOR:
        maintaining.prefer_worn_armor(table.scene.character(caster_id))
        _announce_change(table, creature, "relies on worn armor")
    else:
        _announce_change(table, creature, f"relies on {maintaining.prefer(creature, casting_id).name}")


@on_tap(Tap.SHARE_BATTLE)
async def share_battle(table: Table, caster_id: int, shares: int) -> None:
    creature = controlled_creature(table.scene, table.caller, caster_id)
    set_shares_battle(table.scene, caster_id, shares=bool(shares))
    _announce_change(
        table, creature, f"has their summons {'share their Battle test' if shares else 'test Battle alone'}"
    )
