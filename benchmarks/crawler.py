"""Times the script's steps, and each button that they lead to. Acts are undone as it goes."""

import asyncio
import json
from collections import defaultdict
from itertools import count, takewhile
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.script import ASIDE, EXPORTED, LAST, UNSEATED, Member, do, steps_for, user_of
from bot.ui.parts import Colour, Tap
from tests.support.components import walk
from tests.support.wire import FakeDiscord, user_id

_PAGES = (Tap.CHALLENGE_PAGE, Tap.CHALLENGE_EDIT, Tap.SHEET, Tap.AGENT_DO, Tap.KEEP)
_SCRIPTED = (Tap.UNDO, Tap.REWIND, Tap.OWN_DATA, Tap.ERASE_FORM)
"""The script first does something to undo, and erases last."""
_QUIET = 0.025
_LONGEST = 120
_SLOW_MS = 1000
_SPARE_TRIES = 3
"""For when the dice keep a button off its card."""
_PROMPTS_DEEP = 3
_ONLY_TELL = ("rules", "pause")
"""Their answers look like refusals."""


def _person(user):
    return {"id": str(user_id(user)), "username": f"User {user}", "discriminator": "0", "avatar": None}


class Discord(FakeDiscord):
    """It also takes user options, keeps the last file sent, and knows when a deferred answer is still to come."""

    def __init__(self):
        super().__init__()
        self.last_file, self.deferred = b"", set()

    async def run(self, step, **where):
        members = {key: value for key, value in step.options.items() if isinstance(value, Member)}
        others = {key: self.last_file if value is EXPORTED else value for key, value in step.options.items()}
        data = self._command(step.command, {key: value for key, value in others.items() if key not in members})
        given = data["options"][0]["options"] if " " in step.command else data["options"]
        given += ({"name": key, "type": 6, "value": str(user_id(user))} for key, user in members.items())
        data["resolved"]["users"] = {str(user_id(user)): _person(user) for user in members.values()}
        return await self._interact(
            step.user, where.get("guild", 1), {"type": 2, "data": data} | where.get("extra", {})
        )

    async def _keep_file(self, request):
        if request.content_type != "application/json":
            for part in (await request.post()).values():
                self.last_file = part.file.read() if hasattr(part, "file") else self.last_file

    async def _callback(self, request):
        await self._keep_file(request)
        if request.content_type == "application/json" and (await request.json())["type"] in (5, 6):
            self.deferred.add(request.match_info["token"])
        return await super()._callback(request)

    async def _create(self, request):
        await self._keep_file(request)
        response = await super()._create(request)
        self.deferred.discard(request.match_info.get("token"))
        return response


def _commands(registered):
    for top in registered:
        subs = [each for each in top["options"] if each["type"] == 1]
        yield from ((f"{top['name']} {each['name']}", each["options"]) for each in subs)
        yield from [] if subs else [(top["name"], top["options"])]


def _name(custom_id):
    """Its tap, with the page that it turns to or the answer that it gives."""
    tap, _, *arguments = custom_id.partition("#")[0].split(":")
    if tap == Tap.PROMPT:
        return f"{tap} {''.join(arguments[2:]) or 'menu'}"
    return " ".join([tap, *filter(str.isalpha, arguments)]) if tap in _PAGES else tap


def _controls(shown):
    """By name, each with its message and what pressing it sends."""
    found = {}
    for message in shown:
        if "title" in message.body:
            found[_name(message.body["custom_id"])] = None, _filled(message.body)
        for each in reversed([*walk(message.components)] if "title" not in message.body else []):
            if "custom_id" in each:
                found[_name(each["custom_id"])] = message, _pressed(each) | _chosen(each)
    return found


def _pressed(control):
    return {"custom_id": control["custom_id"], "component_type": control["type"]}


def _labelled(shown, label):
    for message in shown:
        for each in walk(message.components):
            if "custom_id" in each and each.get("label", "").startswith(label):
                return message, _pressed(each)
            for option in each.get("options", ()):
                if option["label"].startswith(label):
                    return message, _pressed(each) | {"values": [option["value"]]}
    return None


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


def _is_notice(message):
    """One line of news or a refusal, which look alike."""
    colours = {each.get("accent_color") for each in message.components}
    return message.private and Colour.NOTICE in colours and not (message.text.startswith("#") or _controls([message]))


def _way(taps):
    """Without how each prompt was answered."""
    return tuple(Tap.PROMPT if tap.startswith(Tap.PROMPT) else tap for tap in taps)


def _row(step, pressed):
    """A prompt's answer is named by the command and the taps that led to it."""
    if not pressed:
        return f"/{step.command}"
    *earlier, last = pressed
    if not last.startswith(Tap.PROMPT):
        return f"tap {last}"
    typed = (f"{key}:{value}" for key, value in step.options.items() if not isinstance(value, bytes))
    return ", ".join([" ".join([f"tap {last} after /{step.command}", *typed]), *_way(earlier)])


class Walk(NamedTuple):
    times: list[tuple[str, float]]
    """Of the command and each tap, as far as it got."""
    offered: list[str] | None
    """The controls that it ended on, unless it was cut short."""
    refusals: dict[str, str]


class Crawler:
    def __init__(self, discord, db, runs):
        self.discord, self.db, self.runs = discord, db, runs
        self.times, self.refused, self._turned_down = {}, {}, {}
        self._guilds, self._answered = count(2), set()

    async def timed(self, action):
        """Until the last request that it causes. Return that time, and every message that it wrote."""
        discord = self.discord
        known, start = next(reversed(discord.messages), 0), perf_counter()
        first = await action
        await asyncio.sleep(_QUIET)
        async with asyncio.timeout(_LONGEST):
            while discord.deferred or perf_counter() - discord.last_heard < _QUIET:  # noqa: ASYNC110
                await asyncio.sleep(_QUIET / 4)
        since = takewhile(lambda each: each.id > known, reversed(discord.messages.values()))
        return (discord.last_heard - start) * 1000, [first, *since]

    def _latest(self):
        return self.db.execute("SELECT max(seq) FROM journal").fetchone()[0]

    def _where(self, step):
        if step.place == UNSEATED:
            # Someone who manages the server would be seated unasked.
            member = {"user": _person(step.user), "roles": [], "flags": 0, "permissions": "0"}
            return {"guild": next(self._guilds), "extra": {"member": member}}
        aside = {"id": str(2 * 10**6 + 1), "type": 0, "name": "aside", "position": 1}
        return {"extra": {"channel": aside}} if step.place == ASIDE else {}

    async def _attempt(self, action):
        """Also return the refusal, if all that came of it was a notice."""
        before = self.db.execute("PRAGMA data_version").fetchone()
        took, shown = await self.timed(action)
        stored = before != self.db.execute("PRAGMA data_version").fetchone()
        notices = (each.text for each in shown if _is_notice(each) and (not stored or "\nTry " in each.text))
        return took, shown, next(notices, None)

    async def play(self, step):
        """A refusal is not timed, and ends the walk."""
        where, pressed, times = self._where(step), [], []
        action = self.discord.run(step, **where)
        for tap in (*step.taps, None):
            took, shown, refusal = await self._attempt(action)
            if refusal and step.command not in _ONLY_TELL:
                return Walk(times, None, {_row(step, pressed): refusal})
            times.append((_row(step, pressed), took))
            if tap is None:
                break
            if not (control := _controls(shown).get(tap) or _labelled(shown, tap)):
                return Walk(times, None, {})
            pressed.append(_name(control[1]["custom_id"]))
            action = self.discord.press(*control, user=step.tapper, **where)
        return Walk(times, [*_controls(shown)], {})

    async def walk(self, step):
        before = self._latest()
        for each in step.after:
            await self.play(each)
        walked = await self.play(step)
        query = "SELECT entry FROM journal JOIN undo USING (campaign, seq) WHERE seq > ?"
        entries = [json.loads(text) for (text,) in self.db.execute(query, [before]).fetchall()]
        query = "SELECT entry FROM journal WHERE seq > ?"
        undone = {
            seq for (text,) in self.db.execute(query, [before]).fetchall() for seq in json.loads(text)["reverses"]
        }
        for entry in entries:
            if (entry["summary"] or entry["secret"]) and not entry["reverses"] and entry["seq"] not in undone:
                await self.play(do("undo", Tap.UNDO, pick=True))
        return walked

    def _note(self, walks):
        """Each row keeps its slowest input."""
        times = defaultdict(list)
        for walked in walks:
            for place, (name, took) in enumerate(walked):
                times[place, name].append(took)
        for (_, name), each in times.items():
            self.times[name] = max(self.times.get(name, 0), median(each))

    async def explore(self, step, known=0):
        """`known` counts the command and the taps that an earlier walk has timed."""
        walks = []
        for _ in range(self.runs if known else self.runs + _SPARE_TRIES):
            if (walked := await self.walk(step)).offered is not None:
                walks.append(walked)
                if len(walks) == self.runs or walked.times[-1][1] > _SLOW_MS:
                    break
        self._note(each.times[known:] for each in walks)
        if not walks:
            (self._turned_down if known else self.refused).update(walked.refusals)
        for tap in dict.fromkeys(tap for each in walks for tap in each.offered):
            if self._is_new(step, tap):
                self._answered.add((_way(step.taps), tap))
                await self.explore(step._replace(taps=(*step.taps, tap)), len(step.taps) + 1)

    def _is_new(self, step, tap):
        if tap.startswith(Tap.PROMPT):
            way = _way(step.taps)
            return way.count(Tap.PROMPT) < _PROMPTS_DEEP and (way, tap) not in self._answered
        return f"tap {tap}" not in self.times and tap not in (*_SCRIPTED, *step.taps)

    async def run(self):
        for command, options in _commands(self.discord.commands):
            for option in (each["name"] for each in options if each.get("autocomplete")):
                times = [
                    (await self.timed(self.discord.complete(command, option, typed, user=user_of(command))))[0]
                    for typed in ("", "a", "st")
                ]
                self.times[f"autocomplete of /{command} {option}"] = median(times)
            for step in steps_for(command, options):
                self._answered.clear()
                await self.explore(step)
        # A tap that one card's holder may not use is often another's to use.
        self.refused |= {name: text for name, text in self._turned_down.items() if name not in self.times}

    async def finish(self):
        """With what cannot be undone."""
        rounds = []
        for _ in range(self.runs):
            rounds.append([await self.play(step) for step in LAST])
            if any(took > _SLOW_MS for walked in rounds[-1] for _, took in walked.times):
                break
        for walks in zip(*rounds, strict=True):
            self._note(walked.times for walked in walks)
            self.refused |= walks[-1].refusals

    def missed(self):
        """The commands and taps that have no time."""
        commands = [f"/{name}" for name, _ in _commands(self.discord.commands) if f"/{name}" not in self.times]
        return commands, [tap for tap in Tap if not any(f"{name} ".startswith(f"tap {tap} ") for name in self.times)]
