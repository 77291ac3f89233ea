"""What the crawler types and taps, where the least input would be refused or would leave a button out."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from benchmarks.tables import GM
from bot.features.fights.turn_cards import MOVE_AWAY
from bot.ui.parts import Tap
from rules.content import load_catalogue


class Member(int):
    """The value of a user option."""


class Step(NamedTuple):
    command: str
    options: dict
    taps: tuple[str, ...]
    """Each is a control's name, or how the label of a button or a menu's choice starts."""
    user: int
    tapper: int
    after: tuple["Step", ...]
    """Done first, and not timed."""
    place: str | None


ASIDE, UNSEATED = "another channel", "a server with no GM"
EXPORTED = b"The last file that the bot sent"
_BY_PLAYER = (
    "roll",
    "spells",
    "sheet",
    "advance",
    "character",
    "gear",
    "buy",
    "find",
    "battle",
    "away",
    "odds",
    "stats",
    "macro",
    "condition",
    "effect",
    "heal",
    "treat",
    "rest",
)


def user_of(command):
    return 0 if command.split()[0] in _BY_PLAYER else GM


def do(command, *taps, by=None, tapper=None, after=(), at=None, **options):
    user = user_of(command) if by is None else by
    return Step(command, options, taps, user, user if tapper is None else tapper, tuple(after), at)


def _picture():
    Image.effect_noise((800, 800), 50).save(file := BytesIO(), "JPEG")
    return file.getvalue()


_TYPED = {
    "what": "stealth",
    "test": "stealth",
    "target": "Foe A 1",
    "amount": "3",
    "item": "Longsword",
    "trait": "Stealth",
    "thing": "Tent",
    "to": "Hero 1",
    "about": "firebal",
    "ability": "Might",
    "who": "Hero 0",
    "name": "Zed",
}
_ACTIVE = next(each.name for each in load_catalogue().talents.values() if each.target in ("self", "anyone"))
_SUMMONS = "Summon Dire Beast"
_STRANGER = 50
_OVER = do("fight end")
_ROOM = do("fight remove", who="Foe A 2")
_STANCES = [_OVER, do("fight add", name="Foe", count=10), do("battle", stance="focused")]
_NEXT_ROUND = [do("fight next")] * 20
_OTHER = do("challenge new", name="Other")
_OMEN = do("sign", sign="Omen")
_ASKED = {"who": "Hero 0, Hero 1", "test": "resources"}


def _brew(entries):
    talents = (f'[talents.zed-{n}]\nname = "Zed {n}"\nsummary = "A talent."\n' for n in range(entries))
    return do("homebrew import", file=f"format = 1\n{''.join(talents)}".encode())


def _given(thing):
    return do("character add", by=GM, thing=thing, who="Hero 0")


FIRST = [
    *(do("character add", thing=thing) for thing in ("Longsword", "Magic Missile", "Mage Armor", "Fireball")),
    do("condition add", name="Cold"),
    do("effect add", name="Blessed", bonus="+1", until="removed"),
    do("macro save", name="Old", what="3k2"),
    do("award", xp=9),
]
"""What every later step takes for granted."""
ROLL = do("roll", what="7k3")

_STEPS = [
    *(do("roll", what=each) for each in ("stealth", "3k3 emphasis", "7k3 secret", "resources tn99")),
    do(
        "ask",
        Tap.ASK_REST,
        Tap.RETRY,
        test="conceal",
        tn=900,
        who="Hero 0",
        after=[do("character set", by=GM, trait="Sleight of Hand", value=7, who="Hero 0")],
    ),
    do("cast", name="Magic Missile", target="Foe A 1"),
    do("cast", name="Mage Armor"),
    do("cast", name="Fireball", target="Foe A 1, Foe A 2"),
    do("cast", name=_SUMMONS, after=[_ROOM, _given(_SUMMONS)]),
    do("use", name=_ACTIVE, after=[_given(_ACTIVE)]),
    do("spells", after=[do("cast", name="Mage Armor")]),
    do(
        "spells",
        Tap.PREFER,
        after=[do("cast", name="Mage Armor"), _given("Chain Shirt"), do("gear equip", item="Chain Shirt")],
    ),
    do(
        "spells",
        Tap.SHARE_BATTLE,
        after=[_ROOM, _given(_SUMMONS), do("cast", "prompt chance", name=_SUMMONS)],
    ),
    do("spells", Tap.SET_ASIDE, Tap.PREPARE, after=[_OVER]),
    do("session start"),
    do("session start", after=[do("session start")]),
    do("challenge new", "Public", Tap.CHALLENGE_SHARE, name="Other"),
    do("challenge new", "Assets", "Add…", "Night Market", Tap.ASSET_SHOW, Tap.ASSET_SPECIAL, name="Other"),
    do("challenge new", "Agents", *[Tap.AGENT_ROLL] * 9, Tap.AGENTS, name="Other"),
    do("challenge new", "Agents", Tap.AGENT_ROLL, "agent_do fight", name="Other", after=[_OVER]),
    do("challenge show"),
    do("challenge show", after=[_OTHER]),
    do("challenge show", Tap.CHALLENGE_FORM, after=[do("challenge end", Tap.CHALLENGE_END)]),
    do("challenge end"),
    do("challenge end", after=[_OTHER]),
    do("campaign party"),
    do(
        "campaign party",
        Tap.INBOX,
        after=[do("sign", sign="A game session begins"), do("session start"), do("session start", Tap.SESSION_START)],
    ),
    do("attack", target="Foe A 1"),
    do("attack", target="Hero 0", who="Foe A 1"),
    do("ask", tn=30, **_ASKED),
    do("ask", Tap.ASK_ROLL, tapper=0, tn=99, **_ASKED),
    do("ask", Tap.ASK_REST, Tap.ASK_NEXT, tn=500, extended=True, **_ASKED),
    do("ask", Tap.ASK_REST, Tap.ASK_STAND, against="9k9", **_ASKED),
    do("advance"),
    do("advance", Tap.GUIDE, by=_STRANGER, after=[do("character new", by=_STRANGER, name="Zed")]),
    do("award", xp=5),
    do("battle", stance="focused", after=[_OVER]),
    do("battle", Tap.POOL, by=_STRANGER, stance="focused", after=[_ROOM]),
    do("buy", item="Longsword", tn=0),
    do("damage", amount="3", who="Hero 0"),
    do("downtime", weeks=1, after=[_OVER]),
    do("rest", after=[_OVER]),
    do("rest", Tap.REST, by=GM, after=[_OVER]),
    do("treat", Tap.TREAT, after=[_OVER, *(do("damage", amount="9", who=f"Hero {n}", direct=True) for n in (0, 1))]),
    do("away"),
    do("away", Tap.AWAY, by=GM),
    do("character retire", Tap.RETIRE, by=GM, after=[_OVER]),
    do("character portrait", Tap.PORTRAIT_REMOVE, after=[do("character portrait", image=_picture())]),
    do("gear cash", Tap.CASH, after=[do("award", treasure=2)] * 2),
    do("treat", after=[_OVER, do("damage", amount="9", who="Hero 0", direct=True)]),
    do("maneuver", name="Total Defense"),
    do("sign"),
    do("sign", Tap.SIGN_PICK, after=[_OMEN]),
    do("sign", Tap.SIGN_NAME_FORM, Tap.SIGN_NAME),
    do("sign", sign="Omen", after=[_OMEN]),
    do("sign", Tap.SIGN_MEANT, sign="Ome", after=[_OMEN]),
    do("sign", after=[do("sign")] * 8),
    do("sign", after=[_OTHER]),
    do("undo", after=[do("roll", by=GM, what="7k3")]),
    do("undo", Tap.UNDO, pick=True, after=[ROLL]),
    do("undo", "The Challenge Other was made", Tap.REWIND, pick=True, after=[_OTHER, do("sign", challenge="Other")]),
    do("history"),
    do("history", who="Hero 1"),
    do("history", fight=True),
    do("history", after=[_OVER]),
    do("character add", thing="Tent"),
    do("character add", Tap.MEANT, thing="Sword"),
    do("character paste", Tap.PASTE_WRITE, text="Pasted, Thief, Dex 3, Stealth 2 (Ambush), Gear: sword, leather armor"),
    do("character remove", thing="Longsword"),
    do("character switch", name="Hero 0"),
    do("character give", "Accept", user=Member(_STRANGER), tapper=_STRANGER),
    do("character delete", Tap.CHARACTER_DELETE, who="Hero 0", after=[_OVER]),
    do("character list", after=[do("character new", by=_STRANGER - n, name=f"Zed {n}") for n in range(20)]),
    do("character retire", after=[_OVER]),
    do("character portrait", image=_picture()),
    do("gear stow", item="Longsword", after=[do("gear equip", item="Longsword")]),
    do("gear cash", after=[do("award", treasure=2)]),
    do(
        "gear disenchant",
        item="Longsword",
        after=[do("gear enchant", by=GM, item="Longsword", ability="Might", who="Hero 0")],
    ),
    do("condition add", name="Tired"),
    do("condition remove", name="Cold"),
    do("effect add", name="Luck", bonus="+1k0"),
    do("effect remove", name="Blessed"),
    # A page holds all of anyone's macros, unless they are long.
    do("macro list", after=[do("macro save", name=f"Zed {n}", what=f"7k3 # {'z' * 190}") for n in range(18)]),
    do("macro delete", name="Old"),
    _brew(1),
    do("homebrew list", after=[_brew(11)]),
    do("homebrew remove", name="Zed 0", after=[_brew(1)]),
    do("fight add", name="Zed", after=[_ROOM]),
    do("fight begin", after=_STANCES),
    do("fight show"),
    do("fight show", Tap.ATTACK, Tap.ATTACK_SETUP),
    do("fight show", Tap.MANEUVER, MOVE_AWAY, Tap.MANEUVER_AT),
    do("fight show", after=_STANCES),
    do("fight show", Tap.ROLL_REST, after=_NEXT_ROUND),
    do("fight bestiary", after=[_OVER, *(do("fight add", name=f"Zed {chr(65 + n)}", save=True) for n in range(16))]),
    do("fight edit", who="Foe A 1", health=5),
    do("fight remove", who="Foe A 1"),
    do("history", again=True, after=[do("roll", what="7k3", by=GM)]),
    do("morashtar spec", name="haste"),
    do("generate person"),
    do("generate person", "keep fight", after=[_OVER]),
    do("generate table", name="Flaw"),
]

LAST = [
    do("campaign gm", Tap.TAKE_SEAT, at=UNSEATED),
    do("campaign gm", user=Member(_STRANGER)),
    do("campaign gm", user=Member(_STRANGER), remove=True),
    do("campaign rename", name="First"),
    do("campaign export"),
    do("campaign new", name="Second", at=ASIDE),
    do("campaign link", name="First", at=ASIDE),
    do("campaign link", name="Second", at=ASIDE),
    do("campaign import", file=EXPORTED, at=ASIDE),
    do("campaign import", Tap.GO_ON, Tap.BRING_BACK, Tap.BRING_BACK, file=EXPORTED, at=ASIDE),
    do("campaign delete", Tap.CAMPAIGN_DELETE, at=ASIDE),
    do("privacy", Tap.OWN_DATA, by=0),
    do("privacy", Tap.ERASE_FORM, Tap.ERASE, by=0),
]
"""Undo restores none of these, so they go in this order, which can be repeated. What is deleted is a whole copy."""


def _least(options):
    """Return the simplest value for each required option."""
    simplest = {3: "Zed", 4: 1, 11: b'format = 1\nname = "Zed"\n'}
    values = {}
    for option in (each for each in options if each["required"] and each["type"] in simplest):
        name, value = option["name"], simplest[option["type"]]
        if option.get("choices"):
            value = option["choices"][0]["value"]
        elif isinstance(value, str):
            value = _TYPED.get(name, value)
        values[name] = value
    return values


def steps_for(command, options):
    """`options` are as the bot registered them."""
    if any(step.command == command for step in LAST):
        return []
    return [step for step in _STEPS if step.command == command] or [do(command, **_least(options))]
