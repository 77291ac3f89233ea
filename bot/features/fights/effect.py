"""/effect."""

from discord import app_commands

from bot.features.characters.character import announce
from bot.features.characters.character_cards import news_card
from bot.features.shared.options import EffectName, Text
from bot.features.shared.suggestions import WHO, choices_of, suggest_combatants, suggest_own_creatures
from bot.gate.routing import acts, suggests
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.text import bold, plain
from rules.access.actors import find_combatants, find_controlled_creature
from rules.character.custom_effects import BONUS_SUBJECTS, apply_effect_by_hand, custom_effect, end_effect_by_hand
from rules.model.creatures import Enemy
from rules.model.deeds import Until
from rules.model.fight import Combatant

effect = app_commands.Group(name="effect", description="Timed bonuses and penalties")

_ENDS: dict[str, Until] = {
    "end of next turn": "next-turn",
    "end of round": "round",
    "used once": "used",
    "end of fight": "fight",
    "removed": "removed",
}


def _effect_names(table: Table) -> list[str]:
    return [
        each.name
        for each in find_controlled_creature(
            table.scene, table.caller, table.channel, table.interaction.namespace.who
        ).effects
    ]


@effect.command(description="Put a bonus, a penalty or a marker on someone for a while")
@app_commands.describe(
    name="What to call it",
    bonus="Such as -1k1 or +5; leave it out for a marker",
    to="What it changes; all tests if left out",
    until="When it ends; in a fight, the end of their next turn if left out",
    whose="Whose next turn, if not theirs",
    who=WHO,
)
@app_commands.choices(to=choices_of(BONUS_SUBJECTS), until=choices_of(_ENDS))
@app_commands.autocomplete(whose=suggest_combatants, who=suggest_own_creatures)
@acts
async def add(
    table: Table,
    name: EffectName,
    bonus: Text | None = None,
    to: str = "tests",
    until: str | None = None,
    whose: Text | None = None,
    who: Text | None = None,
) -> None:
    scene = table.scene
    holder = find_controlled_creature(scene, table.caller, table.channel, who)
    until = until or ("end of next turn" if scene[Combatant].read_or_none(holder.id) else "removed")
    timekeeper = find_combatants(scene, table.channel, whose)[0] if whose else holder
    custom = custom_effect(name, bonus, to, _ENDS[until])
    apply_effect_by_hand(scene, holder, custom, timekeeper, by_gm=table.caller.is_gm)
    amount = f" ({bonus.strip()} to {to})" if bonus else ""
    ending = (
        f"the end of {timekeeper.mention}'s next turn"
        if custom.until == "next-turn"
        else until.replace("end of", "the end of the")
    )
    news, public_news = f"has {custom.name}{amount} until {ending}", f"has {custom.name} until {ending}"
    if not (bonus and isinstance(holder, Enemy)):
        announce(table, holder, news)
        return
    # The bonus is one of an enemy's numbers, and a public reply would show it among the options.
    table.record(f"{holder.mention} {public_news}", f"{holder.mention} {news}")
    table.reply(notice(f"{bold(holder.name)} {plain(news)}."))
    table.post(news_card(holder.name, f"{plain(public_news)}."))


@effect.command(description="End an effect now")
@app_commands.describe(name="Which one", who=WHO)
@app_commands.autocomplete(name=suggests(_effect_names), who=suggest_own_creatures)
@acts
async def remove(table: Table, name: Text, who: Text | None = None) -> None:
    holder = find_controlled_creature(table.scene, table.caller, table.channel, who)
    announce(table, holder, f"is rid of {end_effect_by_hand(table.scene, table.caller, holder, name)}")
