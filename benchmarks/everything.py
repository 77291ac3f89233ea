"""Every command, autocomplete and terminal verb, and each button that they lead to. Acts are undone as it goes."""

import asyncio
import json
import subprocess
import sys
from io import BytesIO
from itertools import takewhile
from statistics import median
from time import perf_counter
from typing import NamedTuple

from PIL import Image

from benchmarks.tables import GM, database, lengthen, scratch, set_up
from bot.cards.parts import Tap
from rules.content import load_catalogue
from tests.support.components import walk

CAMPAIGNS = {"New": (1, 2, 1, 0), "Large": (12, 28, 5, 100_000)}
RUNS = 3
SHOWN = 12
APART = ("/odds", "/stats", "/campaign export", "/campaign import", "/character portrait")
"""Charts and whole campaigns."""

_PAGES = (Tap.CHALLENGE_PAGE, Tap.CHALLENGE_EDIT, Tap.SHEET, Tap.AGENT_DO, Tap.KEEP)
_QUIET = 0.025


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
_BREW = b'format = 1\n[talents.zed]\nname = "Zed"\nsummary = "A talent."\n'
_ACTIVE = next(each.name for each in load_catalogue().talents.values() if each.target in ("self", "anyone"))
_OVER = [("fight end", {})]
_STANCES = [*_OVER, ("fight add", {"name": "Foe", "count": 20}), ("battle", {"stance": "focused", "who": "Hero 0"})]
_ASKED = {"who": "Hero 0, Hero 1"}
_GIVEN = {
    "roll": [{"what": each} for each in ("7k3", "stealth", "3k3 emphasis", "7k3 secret", "resources tn99")],
    "cast": [
        {"name": "Magic Missile", "target": "Foe A 1"},
        {"name": "Mage Armor"},
        {"name": "Fireball", "target": "Foe A 1, Foe A 2"},
    ],
    "use": [{"name": _ACTIVE, "after": [("character add", {"thing": _ACTIVE, "who": "Hero 0"})]}],
    "session start": [{}, {"after": [("session start", {})]}],
    "challenge show": [{}, {"after": [("challenge new", {"name": "Other"})]}],
    "challenge end": [{}, {"after": [("challenge new", {"name": "Other"})]}],
    "spells": [{"after": [("cast", {"name": "Mage Armor"})]}],
    "attack": [{"target": "Foe A 1"}, {"target": "Hero 0", "who": "Foe A 1"}],
    "ask": [
        _ASKED | {"test": "resources"} | each
        for each in ({"tn": 30}, {"tn": 500, "extended": True}, {"against": "9k9"})
    ],
    "award": [{"xp": 5}],
    "battle": [{"stance": "focused", "after": _OVER}],
    "buy": [{"item": "Longsword", "tn": 0}],
    "damage": [{"amount": "3", "who": "Hero 0"}],
    "downtime": [{"weeks": 1, "after": _OVER}],
    "rest": [{"after": _OVER}],
    "treat": [{"after": [*_OVER, ("damage", {"amount": "9", "who": "Hero 0", "direct": True})]}],
    "maneuver": [{"name": "Total Defense"}],
    "sign": [
        {},
        {"sign": "Omen", "after": [("sign", {"sign": "Omen"})]},
        {"after": [("sign", {})] * 8},
        {"after": [("challenge new", {"name": "Other"})]},
    ],
    "undo": [{"pick": True}],
    "history": [{}, {"who": "Hero 1"}, {"fight": True}, {"after": _OVER}],
    "character add": [{"thing": "Tent"}],
    "character remove": [{"thing": "Longsword"}],
    "character switch": [{"name": "Hero 0"}],
    "character retire": [{"after": _OVER}],
    "character portrait": [{"image": _picture()}],
    "gear stow": [{"item": "Longsword", "after": [("gear equip", {"item": "Longsword", "who": "Hero 0"})]}],
    "gear cash": [{"after": [("award", {"treasure": 2})]}],
    "gear disenchant": [
        {"item": "Longsword", "after": [("gear enchant", {"item": "Longsword", "ability": "Might", "who": "Hero 0"})]}
    ],
    "condition add": [{"name": "Tired"}],
    "condition remove": [{"name": "Cold"}],
    "effect add": [{"name": "Luck", "bonus": "+1k0"}],
    "effect remove": [{"name": "Blessed"}],
    "macro delete": [{"name": "Old"}],
    "homebrew import": [{"file": _BREW}],
    "homebrew remove": [{"name": "Zed", "after": [("homebrew import", {"file": _BREW})]}],
    "fight add": [{"name": "Zed", "after": [("fight remove", {"who": "Foe A 2"})]}],
    "fight begin": [{"after": _STANCES}],
    "fight show": [{}, {"after": _STANCES}],
    "fight bestiary": [{"after": [*_OVER, ("fight add", {"name": "Zed", "save": True})]}],
    "fight edit": [{"who": "Foe A 1", "health": 5}],
    "fight remove": [{"who": "Foe A 1"}],
    "morashtar spec": [{"name": "haste"}],
    "generate table": [{"name": "Flaw"}],
}
"""Options, where the least would be refused. `after` has what the GM does first."""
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
_SKIPPED = ("campaign new", "campaign link", "campaign delete", "campaign gm", "campaign rename", "campaign import")
"""These change the server's campaigns or seats, which undo does not restore."""


class Step(NamedTuple):
    command: str
    options: dict
    taps: tuple = ()


def _commands(registered):
    for top in registered:
        subs = [each for each in top["options"] if each["type"] == 1]
        yield from ((f"{top['name']} {each['name']}", each["options"]) for each in subs)
        yield from [] if subs else [(top["name"], top["options"])]


def _least(options):
    values = {3: "Zed", 4: 1, 11: b'format = 1\nname = "Zed"\n'}
    return {
        each["name"]: each["choices"][0]["value"]
        if each.get("choices")
        else _TYPED.get(each["name"], "Zed")
        if each["type"] == 3
        else values[each["type"]]
        for each in options
        if each["required"] and each["type"] in values
    }


def _name(custom_id):
    """Its tap, with the page that it turns to."""
    tap, _, *arguments = custom_id.split(":")
    return " ".join([tap, *filter(str.isalpha, arguments)]) if tap in _PAGES else tap


def _controls(message):
    """By the name of their tap."""
    if "title" in message.body:
        return {_name(message.body["custom_id"]): _filled(message.body)}
    return {
        _name(each["custom_id"]): {"custom_id": each["custom_id"], "component_type": each["type"]} | _chosen(each)
        for each in reversed([*walk(message.components)])
        if "custom_id" in each
    }


def _chosen(menu):
    return (
        {"values": [each["value"] for each in menu["options"][: max(1, menu["min_values"])]]}
        if "options" in menu
        else {}
    )


def _filled(form):
    fields = (label["component"] for label in form["components"])
    answers = (
        {"type": each["type"], "custom_id": each["custom_id"]}
        | (_chosen(each) or {"value": each.get("value") or each["placeholder"]})
        for each in fields
    )
    return {"custom_id": form["custom_id"], "components": [{"type": 18, "component": each} for each in answers]}


class Crawler:
    def __init__(self, discord, db):
        self.discord, self.db = discord, db
        self.times, self.refused = {}, {}

    async def timed(self, action):
        """Until the last request that it causes. Return that time, and every message that it wrote."""
        known, start = next(reversed(self.discord.messages), 0), perf_counter()
        first = await action
        await asyncio.sleep(_QUIET)
        while perf_counter() - self.discord.last_heard < _QUIET:  # noqa: ASYNC110
            await asyncio.sleep(_QUIET / 4)
        return (self.discord.last_heard - start) * 1000, [first, *self._since(known)]

    def _since(self, known):
        return list(takewhile(lambda each: each.id > known, reversed(self.discord.messages.values())))

    def _latest(self):
        return self.db.execute("SELECT max(seq) FROM journal").fetchone()[0]

    async def walk(self, step):
        before = self._latest()
        user = 0 if step.command.split()[0] in _BY_PLAYER else GM
        options = dict(step.options)
        for command, given in options.pop("after", ()):
            await self.timed(self.discord.slash(command, user=GM, **given))
        took, shown = await self.timed(self.discord.slash(step.command, user=user, **options))
        first = shown[0]
        controls = {name: (each, data) for each in shown for name, data in _controls(each).items()}
        for name in step.taps:
            if name not in controls:
                took = None
                break
            message, data = controls[name]
            took, shown = await self.timed(
                self.discord.press(None if "components" in data else message, data, user=user)
            )
            controls = {name: (each, data) for each in shown for name, data in _controls(each).items()}
        query = "SELECT entry FROM journal JOIN undo USING (campaign, seq) WHERE seq > ?"
        for (text,) in self.db.execute(query, [before]).fetchall():
            if any(json.loads(text)[each] for each in ("summary", "secret")):
                await self.undo()
        return took, first, [*controls]

    async def undo(self):
        _, [card, *_] = await self.timed(self.discord.slash("undo", user=GM))
        if data := _controls(card).get("undo"):
            await self.timed(self.discord.press(card, data, user=GM))

    async def explore(self, step, name):
        walks = [await self.walk(step)]
        walks += [await self.walk(step) for _ in range(RUNS - 1 if (walks[0][0] or 0) < 1000 else 0)]
        if not (times := [took for took, _, _ in walks if took]):
            return
        self.times[name] = max(self.times.get(name, 0), median(times))
        if "\nTry `" in walks[0][1].text and not step.taps and step.command != "rules":
            self.refused[name] = walks[0][1].text
        for tap in dict.fromkeys(tap for _, _, taps in walks for tap in taps):
            if (tap == Tap.PROMPT or f"tap {tap}" not in self.times) and tap not in (Tap.UNDO, Tap.REWIND, *step.taps):
                await self.explore(step._replace(taps=(*step.taps, tap)), f"tap {tap}")

    async def run(self):
        for command, options in _commands(self.discord.commands):
            for option in (each["name"] for each in options if each.get("autocomplete")):
                user = 0 if command.split()[0] in _BY_PLAYER else GM
                times = [
                    (await self.timed(self.discord.complete(command, option, typed, user=user)))[0]
                    for typed in ("", "a", "st")
                ]
                self.times[f"autocomplete of /{command} {option}"] = median(times)
            for given in () if command in _SKIPPED else _GIVEN.get(command, [_least(options)]):
                await self.explore(Step(command, given), "/roll 7k3" if given == {"what": "7k3"} else f"/{command}")


async def crawl(adventurers, enemies, power, entries):
    async with scratch() as (discord, folder):
        async with discord.running(folder):
            await set_up(discord, 1, adventurers, enemies, power)
            for thing in ("Longsword", "Magic Missile", "Mage Armor", "Fireball"):
                await discord.slash("character add", thing=thing, user=0)
            await discord.slash("condition add", name="Cold", user=0)
            await discord.slash("effect add", name="Blessed", bonus="+1", until="removed", user=0)
            await discord.slash("macro save", name="Old", what="3k2", user=0)
            await discord.slash("award", xp=9, user=GM)
            await discord.slash("roll", what="7k3", user=0)
        lengthen(folder, entries)
        async with discord.running(folder):
            with database(folder) as db:
                # Undo reads the latest entries, so they should be real ones.
                for _ in range(500 if entries else 20):
                    await discord.slash("roll", what="7k3", user=0)
                crawler = Crawler(discord, db)
                await crawler.run()
                crawler.times["/roll 7k3"] = median(
                    [(await crawler.timed(discord.slash("roll", what="7k3", user=0)))[0] for _ in range(51)]
                )
                crawler.times["/undo, done"] = median(
                    [(await crawler.timed(discord.slash("undo", user=GM)))[0] for _ in range(RUNS)]
                )
        assert "Traceback" not in (log := (folder / "log").read_text()), log[-3000:]
        return crawler


def _verb(*words):
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "bot", *words], check=True, capture_output=True)
    return (perf_counter() - start) * 1000


def rows():
    new, large = (asyncio.run(crawl(*sizes)) for sizes in CAMPAIGNS.values())
    base, ranked = large.times["/roll 7k3"], sorted(large.times, key=large.times.get, reverse=True)
    yield ["What", "New campaign, ms", "Large, ms", "Times `/roll 7k3`"]
    usual = [name for name in ranked if name not in APART]
    for name in (*usual[:SHOWN], "/roll 7k3", *(name for name in ranked if name in APART)):
        small = f"{new.times[name]:.1f}" if name in new.times else ""
        yield [
            name + " (apart)" * (name in APART),
            small,
            f"{large.times[name]:.1f}",
            f"{large.times[name] / base:.1f}",
        ]
    middle = median(large.times.values())
    yield [f"The median of {len(ranked)}", f"{median(new.times.values()):.1f}", f"{middle:.1f}", f"{middle / base:.1f}"]
    for words in (("--version",), ("roll", "7k3"), ("odds", "7k3", "--tn", "25")):
        yield [f"`battleaxe {' '.join(words)}`", f"{median(_verb(*words) for _ in range(RUNS)):.0f}", "", ""]
    over = [name for name in usual if large.times[name] > 10 * base]
    missed = [tap for tap in Tap if not any(f"{name} ".startswith(f"tap {tap} ") for name in new.times | large.times)]
    print(
        f"Over ten times: {len(over)}. Refused: {sorted(large.refused)}. Taps not reached: {', '.join(missed)}.",
        file=sys.stderr,
    )
