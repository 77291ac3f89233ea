"""The types of commands' options. Discord shows their limits, and refuses a value outside them before it is sent.

The rules check every value again, since files and forms reach them too.
"""

from discord.app_commands import Range

from rules.campaign.calendar import DAYS_LIMIT, WEEK
from rules.campaign.challenges import SIGN_LENGTH_LIMIT, TOP_POWER
from rules.character.advancement import XP_LIMIT
from rules.character.custom_effects import EFFECT_NAME_LIMIT
from rules.character.magic_items import TOP_ITEM_POWER
from rules.character.roster import TOP_STARTING_POWER
from rules.combat.battle import COMBATANT_LIMIT
from rules.dice.notation import FLAT_LIMIT, TN_LIMIT
from rules.engine.award_steps import BOXES_LIMIT
from rules.model.gear import COUNT_LIMIT, WEIGHT_LIMIT
from rules.model.traits import TOP_RANK
from rules.morashtar.power import DICE_LIMIT, NUMBER_LIMIT, TOP_LEVEL
from rules.names import NAME_LIMIT, NAME_LIST_LIMIT, TEXT_LIMIT

SOUGHT_LIMIT = 100
_SHORTEST_MONTH = 7

Text = Range[str, None, TEXT_LIMIT]
"""A roll, a few words, or the name of something that exists already."""
NewName = Range[str, None, NAME_LIMIT]
NameList = Range[str, None, NAME_LIST_LIMIT * (NAME_LIMIT + len(", "))]
EffectName = Range[str, None, EFFECT_NAME_LIMIT]
SignText = Range[str, None, SIGN_LENGTH_LIMIT]
SoughtPerson = Range[str, None, SOUGHT_LIMIT]

TargetNumber = Range[int, 0, TN_LIMIT]
Rank = Range[int, 0, TOP_RANK]
RankChange = Range[int, -TOP_RANK, TOP_RANK]
BoxChange = Range[int, -BOXES_LIMIT, BOXES_LIMIT]
Experience = Range[int, 0, XP_LIMIT]
TraitValue = Range[int, 0, XP_LIMIT]
"""XP is the largest number on a sheet."""
TreasureRank = Range[int, 1, TOP_RANK]
ItemCount = Range[int, 1, COUNT_LIMIT]
Weight = Range[int, 0, WEIGHT_LIMIT]

StartingPower = Range[int, 1, TOP_STARTING_POWER]
ItemPower = Range[int, 1, TOP_ITEM_POWER]
AspectPower = Range[int, 1, 5]
ChallengePower = Range[int, 1, TOP_POWER]
EnemyPower = Range[int, 0, TOP_POWER]

EnemyCount = Range[int, 1, COMBATANT_LIMIT]
EnemyNumber = Range[int, 0, FLAT_LIMIT]
EnemyHealth = Range[int, 1, FLAT_LIMIT]
HitDice = Range[float, 0.0, 1000.0]
BattleResult = Range[int, -100, FLAT_LIMIT]

Days = Range[int, 0, DAYS_LIMIT]
Weeks = Range[int, 0, DAYS_LIMIT // WEEK]
Months = Range[int, 0, DAYS_LIMIT // _SHORTEST_MONTH]

MorashtarLevel = Range[int, 1, TOP_LEVEL]
MorashtarDice = Range[int, 0, DICE_LIMIT]
MorashtarNumber = Range[int, 0, NUMBER_LIMIT]
Chance = Range[int, 1, 99]
