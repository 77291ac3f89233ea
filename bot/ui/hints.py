"""The command that each of the rules' hints is shown as."""

import re
from collections.abc import Mapping
from itertools import chain, zip_longest

from rules.hints import Example, FilledHint, Hint
from rules.mentions import unmarked

COMMANDS = {
    Hint.ADVANCE: "/advance",
    Hint.ASK_EXTENDED: "/ask test:crafting tn:100 extended:True",
    Hint.ASK_OPPOSED_BY_POOL: "/ask test:stealth against:6k3",
    Hint.ASK_OPPOSED_BY_CHARACTER: "/ask test:stealth who:Mara against:Bram",
    Hint.ASK_SOME: "/ask test:stealth who:Mara, Bram",
    Hint.ASK_WITH_COST: "/ask test:acrobatics tn:15 damage:2k2",
    Hint.ATTACK: "/attack target:Ogre",
    Hint.ATTACK_AT_RANGE: "/attack target:Mara weapon:Ranged",
    Hint.ATTACK_WITH_MANEUVERS: "/attack target:Ogre maneuver:Feint, Increased Damage x2",
    Hint.ATTACK_SEVERAL: "/attack target:Ogre, Wolf maneuver:Cleave",
    Hint.AWARD_BOXES: "/award track:reputation boxes:2",
    Hint.AWARD_TREASURE: "/award treasure:2",
    Hint.AWARD_XP: "/award xp:10",
    Hint.GO_AWAY: "/away",
    Hint.JOIN_FIGHT: "/battle aggressive",
    Hint.JOIN_FIGHT_FOCUSED: "/battle focused",
    Hint.TAKE_STANCE: "/battle {}",
    Hint.TAKE_STANCE_FOR: "/battle {} who:{}",
    Hint.BUY_NAMED_OWN_ITEM: "/buy item:{} weight:0",
    Hint.BUY_AT_PRICE: "/buy item:Longsword tn:15",
    Hint.BUY_NAMED: "/buy item:{}",
    Hint.EXPORT_CAMPAIGN: "/campaign export",
    Hint.NAME_GM: "/campaign gm user:@someone",
    Hint.LIST_CAMPAIGNS: "/campaign list",
    Hint.LIST_GMS: "/campaign gm",
    Hint.LIST_HOUSE_VALUES: "/campaign rulings",
    Hint.SET_HOUSE_NUMBER: "/campaign rulings name:Battle when Surprised value:-5",
    Hint.SET_HOUSE_STANCE: "/campaign rulings name:Charge value:Focused",
    Hint.CAST_ON_TARGETS: "/cast name:Fireball target:Ogre, Wolf",
    Hint.CAST_MIRACLE: "/cast name:Miracle choice:Torch",
    Hint.CAST_NAMED: "/cast name:{}",
    Hint.CAST_NAMED_WITH_CHOICE: "/cast name:{} choice:{}",
    Hint.END_CHALLENGE: "/challenge end",
    Hint.OPEN_INBOX: "/challenge inbox",
    Hint.NEW_CHALLENGE: "/challenge new name:The Ashen Court power:2",
    Hint.SHOW_CHALLENGE: "/challenge show",
    Hint.ADD_TO_SHEET: "/character add",
    Hint.ADD_WEAPON: "/character add thing:Longsword",
    Hint.ADD_OWN_ITEM: "/character add thing:Lucky Stone weight:0",
    Hint.ADD_EMPHASIS: "/character add thing:Sneaking",
    Hint.ADD_OWN_WEAPON: "/character add thing:Spear kind:hand weapon emphasis:Spear",
    Hint.ADD_NAMED: "/character add thing:{}",
    Hint.ADD_NAMED_OWN_ITEM: "/character add thing:{} weight:0",
    Hint.DELETE_CHARACTER: "/character delete who:Mara",
    Hint.EXPORT_CHARACTER: "/character export",
    Hint.IMPORT_OVER_CHARACTER: "/character import replace:True",
    Hint.LIST_CHARACTERS: "/character list",
    Hint.NEW_CHARACTER: "/character new name:Mara",
    Hint.NEW_CHARACTER_WITH_POWER: "/character new name:Mara power:3",
    Hint.NEW_NAMED_CHARACTER: "/character new name:{}",
    Hint.PASTE_SHEET: "/character paste",
    Hint.EDIT_NOTES: "/character notes",
    Hint.RANDOM_CHARACTER: "/character quick",
    Hint.REMOVE_FROM_SHEET: "/character remove",
    Hint.REMOVE_NAMED_FROM_SHEET: "/character remove thing:{}",
    Hint.RENAME_CHARACTER: "/character rename name:{}",
    Hint.SET_SKILL: "/character set trait:Stealth value:2",
    Hint.SET_NAMED_TO_ONE: "/character set trait:{} value:1",
    Hint.SET_NAMED_TO_TWO: "/character set trait:{} value:2",
    Hint.SET_NAMED_TO_THREE: "/character set trait:{} value:3",
    Hint.SWITCH_TO_NAMED: "/character switch name:{}",
    Hint.ADD_DAZED: "/condition add name:Dazed",
    Hint.ADD_MALADY: "/condition add name:Marsh fever holds:Tired",
    Hint.ADD_SURPRISED: "/condition add name:Surprised",
    Hint.ADD_CONDITION: "/condition add name:Tired",
    Hint.ADD_NAMED_CONDITION: "/condition add name:{}",
    Hint.REMOVE_NAMED_CONDITION: "/condition remove name:{}",
    Hint.DEAL_DAMAGE: "/damage amount:12",
    Hint.PASS_A_DAY: "/downtime days:1",
    Hint.PASS_WEEKS: "/downtime weeks:2",
    Hint.ADD_EFFECT: "/effect add name:Blinded bonus:-1k1 to:attacks",
    Hint.ADD_LASTING_EFFECT: "/effect add name:Blinded bonus:-1k1 to:attacks until:removed",
    Hint.REMOVE_EFFECT: "/effect remove",
    Hint.REMOVE_NAMED_EFFECT: "/effect remove name:{}",
    Hint.ADD_SEVERAL_ENEMIES: "/fight add name:Bandit power:1 count:3",
    Hint.ADD_ENEMY_WITH_TALENTS: "/fight add name:Ghoul talents:Dead Nerves, Thorns",
    Hint.ADD_HAZARD: "/fight add name:Lava place:20",
    Hint.ADD_ENEMY: "/fight add name:Ogre power:2",
    Hint.ADD_ENEMY_WITH_HIT_DICE: "/fight add name:Troll hit_dice:6",
    Hint.ADD_ENEMY_WITH_NUMBER: "/fight add name:Troll {}:30",
    Hint.ADD_ENEMY_WITH_POOL: "/fight add name:Troll {}:7k4",
    Hint.LIST_BESTIARY: "/fight bestiary",
    Hint.REMOVE_FROM_BESTIARY: "/fight bestiary remove:Bandit",
    Hint.END_FIGHT: "/fight end",
    Hint.END_ALL_FIGHTS: "/fight end everywhere:True",
    Hint.BEGIN_ROUND: "/fight begin",
    Hint.NEXT_TURN: "/fight next",
    Hint.REMOVE_COMBATANT: "/fight remove who:Ogre",
    Hint.REMOVE_NAMED_COMBATANT: "/fight remove who:{}",
    Hint.SHOW_FIGHT: "/fight show",
    Hint.CASH_TREASURE: "/gear cash",
    Hint.DISENCHANT: "/gear disenchant",
    Hint.DROP_ITEM: "/gear drop item:Tent",
    Hint.ENCHANT: "/gear enchant item:Longsword ability:Might power:2",
    Hint.GIVE_NAMED: "/gear give item:{} to:Bram",
    Hint.EQUIP_NAMED: "/gear equip item:{}",
    Hint.STOW_NAMED: "/gear stow item:{}",
    Hint.GENERATE_ASPECT: "/generate aspect power:2",
    Hint.GENERATE_ITEM: "/generate item power:2",
    Hint.HEAL: "/heal amount:10",
    Hint.HEAL_NAMED: "/heal amount:10 who:{}",
    Hint.HELP: "/help",
    Hint.EXPORT_HOMEBREW: "/homebrew export",
    Hint.LIST_HOMEBREW: "/homebrew list",
    Hint.REMOVE_HOMEBREW: "/homebrew remove",
    Hint.REMOVE_NAMED_HOMEBREW: "/homebrew remove name:{}",
    Hint.DELETE_MACRO: "/macro delete",
    Hint.LIST_MACROS: "/macro list",
    Hint.SAVE_MACRO: "/macro save name:Big hit what:7k3+2",
    Hint.NAMED_MANEUVER: "/maneuver name:{}",
    Hint.NAMED_MANEUVER_ON_TARGET: "/maneuver name:{} target:Bram",
    Hint.MORASHTAR_CHANCE: "/morashtar chance chance:35",
    Hint.MORASHTAR_POWER: "/morashtar power level:12 aces:2 successes:5 total:40",
    Hint.MORASHTAR_POWER_WITH_EFFECT: "/morashtar power level:12 aces:2 successes:5 total:40 effect:{}",
    Hint.MORASHTAR_SPEC: "/morashtar spec name:Haste",
    Hint.ODDS_AGAINST_TN: "/odds 7k3 tn:25",
    Hint.ODDS_OPPOSED: "/odds 7k3 vs 6k3",
    Hint.ODDS_AGAINST_NAMED: "/odds 7k3 vs {} observation",
    Hint.ODDS_AGAINST_NAMED_TEST: "/odds stealth vs Bram {}",
    Hint.REST: "/rest",
    Hint.REST_PARTY: "/rest party:True",
    Hint.ROLL_PLAIN_DICE: "/roll 2d6+1",
    Hint.ROLL_AGAINST_TN: "/roll 5k3 tn20",
    Hint.ROLL_POOL: "/roll 7k3",
    Hint.ROLL_WITH_LABEL: "/roll 7k3 # secret door",
    Hint.ROLL_WITH_EMPHASIS: "/roll 7k3 emphasis",
    Hint.ROLL_EXPLODING_LOWER: "/roll 7k3 explode9",
    Hint.ROLL_WITH_ORDER: "/roll 7k3 order",
    Hint.ROLL_IN_SECRET: "/roll 7k3 secret # find the trap",
    Hint.ROLL_REPEATED: "/roll 7k3 x3",
    Hint.ROLL_WITH_EVERYTHING: "/roll 7k3+5 tn20 # climb the wall",
    Hint.ROLL_PERCENTILE: "/roll d100",
    Hint.ROLL_SPENDING_TREASURE: "/roll resources spend:1",
    Hint.ROLL_SKILL: "/roll stealth",
    Hint.ROLL_SKILL_FOR: "/roll stealth who:{}",
    Hint.ROLL_NAMED: "/roll {}",
    Hint.ROLL_NAMED_WITH_LABEL: "/roll {} # {}",
    Hint.LOOK_UP_RULE: "/rules exploding dice",
    Hint.RECAP: "/session recap",
    Hint.SHOW_SHEET: "/sheet",
    Hint.FULFIL_SIGN: "/sign sign:An ally falls",
    Hint.SHOW_SPELLS: "/spells",
    Hint.TREAT: "/treat who:Mara",
    Hint.UNDO: "/undo",
    Hint.USE: "/use",
    Hint.USE_NAMED: "/use name:{}",
    Hint.USE_NAMED_WITH_CHOICE: "/use name:{} choice:{}",
}

_FOR_GMS = re.compile(
    r"/(ask|award|downtime|sign|generate|session (start|end)|challenge (?!show)|homebrew (?!list)|rest party:"
    r"|campaign (gm user:|export|import|delete|link|new|rename|rulings .*value:)"
    r"|fight (add|edit|begin|end|remove|skip|bestiary|morale))"
)
_ALSO_FOR_MANAGERS = re.compile(r"/campaign (gm|delete|link|new|rename)")
_SAMPLE = "(?:Mara|Bram|Ogre|Wolf|Tent|Longsword|Fireball|Bandit)"
_SAMPLES = re.compile(
    rf"(?P<option>(?:who|target|to|against|(?:drop|enchant) item|cast name|bestiary remove):|vs )"
    rf"(?P<names>{_SAMPLE}(?:, {_SAMPLE})*)\b"
)
"""The made-up names in a command, where it needs someone or something that exists."""


def is_for_gms(command: str, *, manages_server: bool = False) -> bool:
    """Return whether someone must be a GM to run a command, at a table that has one."""
    return bool(_FOR_GMS.match(command)) and not (manages_server and _ALSO_FOR_MANAGERS.match(command))


def example_text(example: Example, real_names: Mapping[str, str] | None = None) -> str:
    """Return a refusal's suggestion as someone would type it.

    With `real_names`, each made-up name gives way to the real one that is listed for it, or else to a blank.
    """
    if isinstance(example, FilledHint):
        template, values = COMMANDS[example.hint], example.values
    else:
        template, values = COMMANDS[example] if isinstance(example, Hint) else example, ()
    if values:
        pieces = [_with_real_names(piece, real_names) for piece in template.split("{}")]
        return unmarked("".join(chain.from_iterable(zip_longest(pieces, values, fillvalue=""))))
    return unmarked(_with_real_names(template, real_names))


def _with_real_names(text: str, real_names: Mapping[str, str] | None) -> str:
    if real_names is None:
        return text

    def replace(match: re.Match[str]) -> str:
        names = filter(None, map(real_names.get, match["names"].split(", ")))
        return match["option"] + (", ".join(names) or "…")

    return _SAMPLES.sub(replace, text)
