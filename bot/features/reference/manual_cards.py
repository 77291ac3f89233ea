"""The built-in manual."""

from bot.ui.parts import Block, Button, Card, Choice, Menu, Tap
from bot.ui.text import lines
from rules.model.catalogue import Catalogue

TOPICS = {
    "start": """### Battleaxe
`/roll 7k3` rolls seven dice and keeps three.
`/battle aggressive` joins a fight, or starts one.
`/sign` ticks a Portent, for the GM.

None of them needs set-up. `/rules` explains anything, and `/undo` takes back a mistake.""",
    "player": """### A player's first five minutes
1. `/character quick` makes a whole adventurer. `/character new` lets you choose.
2. `/sheet` shows them.
3. `/roll stealth tn:20` tests a skill. On a miss, **Invoke Chaos** rerolls a die. \
On its button, “1 box → rank 1” means that it marks a box, which takes your Chaos to rank 1.
4. `/odds stealth` shows your chances first.
5. `/battle aggressive` joins a fight. On your turn, tap **Attack**, a target, **Damage** and **End turn**.""",
    "new-gm": """### A GM's first five minutes
1. `/campaign gm` with your own name seats you.
2. `/challenge random` rolls an adversary, and `/session start` begins play.
3. `/ask test:stealth tn:20` has everyone roll, and tells you their odds.
4. `/fight add name:Ogre power:1` brings an enemy. Check `/fight odds`, since fights are deadly, then tap **Begin**.
5. `/sign` when the party fulfils a Sign, and `/session end` to pay XP.""",
    "odds": """### Odds and looking things up
`/odds 7k3 tn:25` or `/odds stealth` gives the exact chance
`/odds 7k3 vs 6k3` for an opposed test
`/rules` finds any rule, skill, talent, spell or item
`/macro save`, `list` and `delete` keep rolls under names
`/history` shows what has happened; with `again`, a card that got lost
`/stats` checks the dice
`/privacy` says what is stored, and exports or erases it""",
    "rolling": """### Rolling
`/roll 7k3+1k1-5` a pool with bonuses
`/roll 7k3 tn20` against a TN
`/roll stealth` or `sneaking` from your sheet
`/roll stealth intelligence` with another attribute
`/roll 2d6+1` plain dice
`/roll 7k3 # climb` with a label

After the dice you can add `order`, `emphasis`, `secret`, `resist`, `explode9` and `x3`.

**Order** makes one kept die a 5. **Chaos** is a button that rerolls your lowest kept die, until you next act. \
A test takes only one of them. Each marks a box on your sheet, and more boxes than your rank raise it.
-# 10+4 is one die that exploded.""",
    "characters": """### Characters
`/character new` makes a sheet and guides you through the rest
`/character quick` makes a whole one, ready to play
`/sheet` shows it, and `/advance` spends XP

From paper: `/character paste`, or `set`, `add`, `remove`, `notes`, `portrait`
Also `/character switch`, `list`, `rename`, `give`, `retire`, `export`, `import`
-# ✋ marks what the table applies by hand.""",
    "gear": """### Gear and money
`/buy` tests Resources, and shows the cost first
`/gear equip`, `stow`, `drop`, `give`
`/gear cash` turns Treasure into Resources
`/character add` writes in what you find
`/find` tests Reputation to find someone

Carry more than 5 + Strength and you are Tired until you lighten the load.""",
    "health": """### Health
`/damage` and `/heal` take a number or dice
`/treat` heals by a test; a second in a day costs a condition
`/rest` heals half your Health and clears conditions
`/condition add` and `remove`; with `holds`, it is a disease or poison

Conditions weigh on every test: -1k0 for one, -1k1 for two, -1k1-5 for three. \
Surprised, Frightened and Dazed lower only your next Battle test.""",
    "fights": """### Fights
1. Everyone tests Battle with `/battle` or a stance button. Without a sheet, I ask for your pool once.
2. The GM brings enemies with `/fight add`, then taps **Begin**.
3. Whoever is up gets a ping. Tap **Attack**, a target, **Damage** and **End turn**.
4. Each new round, tap a stance again.

`/attack`, `/maneuver`, `/cast` and `/use` do what the buttons do. `/effect add` adds a timed bonus.
Short of time? `/battle` with `standing` rolls for you each round, and `/away` passes you over.
`/fight show` brings the card back down. With no GM, anyone can run the fight.""",
    "magic": """### Spells, talents and items
`/spells` prepares spells, learns them and stops maintaining them
`/cast` casts one, in or out of a fight; name several targets with commas
`/use` is for active talents, potions, and breaking free
Passive talents and equipped magic items apply by themselves.
Of the spells on you, the newest of each type counts. Cast an aura again to say who is in it now.
`/gear enchant` and `disenchant` write in an item's magic
-# ✋ marks a clause that is the GM's to judge.""",
    "gm": """### For the GM
`/campaign gm` shows and changes who the GMs are
`/ask` calls for a test: basic, resistance, opposed or extended
`/award` gives XP, Treasure, boxes or ranks
`/fight add`, `edit`, `bestiary`, `morale`, `odds`
`/fight begin`, `next`, `skip`, `remove`, `end`
`/generate person`, `/generate monster`, `/generate item` and their kin roll ideas
`/homebrew add`, `import`, `list`, `export`, `remove`
Add `who` to a command to act for anyone. You can `/undo` anyone's act, dice included.""",
    "campaign": """### Campaigns
`/challenge random` rolls an adversary; `new` starts a blank one
`/challenge show` opens its record sheet; also `inbox` and `end`
`/sign` ticks its Portents; the table sees only its Reputation
`/session start`, `end` and `recap`
`/rest party:True` moves the game day on, and `/downtime` the calendar
`/campaign party`, `rulings`, `export`, `import`, `delete`
`/campaign new`, `link`, `list` and `rename`, for several in one server
Anyone can `/pause` the scene, and nobody learns who asked.""",
    "morashtar": """### Morashtar, a second game
`/morashtar power` works out a power from your own roll
`/morashtar resist` says what protects against it
`/morashtar chance` makes a chance roll
`/morashtar spec` looks a spec up""",
}


def help_card(catalogue: Catalogue, topic: str) -> Card:
    stances = lines(*(f"**{entry.name}** {entry.summary}" for entry in catalogue.stances.values()))
    menu = Menu(
        "More help",
        Tap.HELP,
        (),
        [Choice(text.partition("\n")[0].removeprefix("### "), key) for key, text in TOPICS.items()],
    )
    house = "-# What the stances do rests partly on house rulings."
    first_steps = [
        Button("I am playing", Tap.HELP, ("player",), "primary"),
        Button("I run the game", Tap.HELP, ("new-gm",)),
    ]
    extras: dict[str, Block] = {"fights": lines(stances, house), "start": first_steps}
    return Card([TOPICS[topic], extras.get(topic), menu], private=True)
