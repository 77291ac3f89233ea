"""/effect."""

from dataclasses import replace

from discord import app_commands

from bot.features.characters.character_cards import news_of_each_card, news_summary
from bot.features.shared.options import EffectName, NameList, Text
from bot.features.shared.suggestions import (
    WHO_ALL,
    choices_of,
    suggest_combatants,
    suggest_several_own_creatures,
)
from bot.gate.routing import acts, suggests
from bot.gate.table import Table
from bot.ui.parts import Colour
from rules.access.actors import find_combatants, find_controlled_creatures
from rules.character.custom_effects import BONUS_SUBJECTS, apply_effect_by_hand, custom_effect, end_effect_by_hand
from rules.character.several import for_each
from rules.model.creatures import Creature, Enemy
from rules.model.deeds import Until
from rules.model.fight import Combatant
from rules.names import tidy

effect = app_commands.Group(name="effect", description="Timed bonuses and penalties")

_ENDS: dict[str, Until] = {
    "end of next turn": "next-turn",
    "end of round": "round",
    "used once": "used",
    "end of fight": "fight",
    "removed": "removed",
}


def _effect_names(table: Table) -> list[str]:
    holders = find_controlled_creatures(table.scene, table.caller, table.channel, table.interaction.namespace.who)
    return [each.name for holder in holders for each in holder.effects]


@effect.command(description="Put a bonus, a penalty or a marker on someone for a while")
@app_commands.describe(
    name="What to call it",
    bonus="Such as -1k1 or +5; leave it out for a marker",
    to="What it changes; all tests if left out",
    until="When it ends; in a fight, the end of their next turn if left out",
    whose="Whose next turn, if not theirs",
    who=WHO_ALL,
)
@app_commands.choices(to=choices_of(BONUS_SUBJECTS), until=choices_of(_ENDS))
@app_commands.autocomplete(whose=suggest_combatants, who=suggest_several_own_creatures)
@acts
async def add(
    table: Table,
    name: EffectName,
    bonus: Text | None = None,
    to: str = "tests",
    until: str | None = None,
    whose: Text | None = None,
    who: NameList | None = None,
) -> None:
    scene = table.scene
    holders = find_controlled_creatures(scene, table.caller, table.channel, who)
    named_timekeeper = find_combatants(scene, table.channel, whose)[0] if whose else None

    def put_on(holder: Creature) -> str:
        """Put the effect on one creature, and return when it ends."""
        ends = until or ("end of next turn" if scene[Combatant].read_or_none(holder.id) else "removed")
        custom, timekeeper = custom_effect(name, bonus, to, _ENDS[ends]), named_timekeeper or holder
        apply_effect_by_hand(scene, holder, custom, timekeeper, by_gm=table.caller.is_gm)
        if custom.until == "next-turn":
            return f"the end of {timekeeper.mention}'s next turn"
        return ends.replace("end of", "the end of the")

    endings, title = for_each(holders, put_on), tidy(name)
    amount = f" ({bonus.strip()} to {to})" if bonus else ""
    news = replace(endings, done=[(holder, f"has {title}{amount} until {end}") for holder, end in endings.done])
    if not (bonus and any(isinstance(holder, Enemy) for holder in holders)):
        table.record(news_summary(news))
        table.reply(news_of_each_card(news))
        return
    # The bonus is one of an enemy's numbers, and a public reply would show it among the options.
    public_news = replace(endings, done=[(holder, f"has {title} until {end}") for holder, end in endings.done])
    table.record(news_summary(public_news), news_summary(news))
    table.reply(replace(news_of_each_card(news), colour=Colour.NOTICE, private=True))
    table.post(news_of_each_card(public_news))


@effect.command(description="End an effect now")
@app_commands.describe(name="Which one", who=WHO_ALL)
@app_commands.autocomplete(name=suggests(_effect_names), who=suggest_several_own_creatures)
@acts
async def remove(table: Table, name: Text, who: NameList | None = None) -> None:
    holders = find_controlled_creatures(table.scene, table.caller, table.channel, who)
    news = for_each(holders, lambda holder: f"is rid of {end_effect_by_hand(table.scene, table.caller, holder, name)}")
    table.record(news_summary(news))
    table.reply(news_of_each_card(news))
