"""/award."""

from discord import app_commands

from bot.features.shared.options import BoxChange, Experience, NameList, Rank, RankChange
from bot.features.shared.replies import show_progress
from bot.features.shared.suggestions import choices_of, suggest_several_characters
from bot.gate.routing import acts
from bot.gate.table import Table
from rules.access.actors import find_characters
from rules.engine.award_steps import check_award
from rules.engine.runner import start
from rules.model.steps import AwardStep
from rules.model.traits import TrackName


@app_commands.command(description="Give XP, Treasure, boxes or ranks to one adventurer or all")
@app_commands.describe(
    xp="Experience points; the book gives 10 a game session",
    treasure="A Treasure of this rank, for each",
    track="Which track the boxes or ranks are of",
    boxes="Boxes to mark; negative to erase",
    ranks="Ranks to add; negative to take away",
    who="Names, with commas between; the whole party if left out",
)
@app_commands.choices(track=choices_of(TrackName))
@app_commands.autocomplete(who=suggest_several_characters)
@acts
async def award(
    table: Table,
    xp: Experience = 0,
    treasure: Rank = 0,
    track: TrackName | None = None,
    boxes: BoxChange = 0,
    ranks: RankChange = 0,
    who: NameList | None = None,
) -> None:
    table.require_gm()
    character_ids = [character.id for character in find_characters(table.scene, who)]
    given = AwardStep(
        user=table.caller.id,
        characters=character_ids,
        xp=xp,
        treasure=treasure,
        standing=track,
        boxes=boxes,
        ranks=ranks,
    )
    show_progress(table, start(table.scene, [check_award(given)]))
