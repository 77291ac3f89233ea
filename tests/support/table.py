"""A table of simulated people around the real bot. All use of simcord in the tests goes through here."""

import re
import sqlite3
from contextlib import closing
from itertools import product
from unittest.mock import patch
from weakref import WeakKeyDictionary

import discord
from simcord.results import ResponseMessage

from bot.client import Battleaxe
from bot.store.campaigns import Store
from bot.store.migrating import open_database
from tests.support.components import Shown, walk
from tests.support.dice import Loaded

_PICKS = WeakKeyDictionary()
"""For each simulation, what each person last picked in each menu, and the components that its message then had."""


class Host:
    """Starts bots on one database file."""

    def __init__(self, folder):
        self.url = f"sqlite:///{folder}/test.db"
        self.dice = Loaded()
        self.store = None

    async def start(self):
        await self.stop()
        self.store = Store(await open_database(self.url))
        return Battleaxe(self.store, self.dice, pace=10**6)

    async def rows(self):
        """All that is in the database."""
        with closing(sqlite3.connect(self.url.removeprefix("sqlite:///"))) as connection:
            return list(connection.iterdump())

    def let_a_day_pass(self):
        """Make every act so far a day older."""
        with closing(sqlite3.connect(self.url.removeprefix("sqlite:///"))) as connection, connection:
            connection.execute("UPDATE journal SET at = datetime(at, '-1 day')")

    async def stop(self):
        if self.store:
            await self.store.close()


class Message(Shown):
    """A view of a message that follows its edits."""

    def __init__(self, env, channel_id, message_id):
        self.env, self.channel_id, self.id = env, channel_id, message_id

    @property
    def stored(self):
        return self.env.backend.get_message(self.channel_id, self.id)

    @property
    def components(self):
        return self.stored.components

    @property
    def private(self):
        return bool(self.stored.flags & 64)

    def refused(self, *phrases):
        assert self.private, self.text
        for phrase in phrases:
            assert phrase in self.words, self.text
        return True

    async def file(self):
        [attachment] = self.handle.attachments
        return await attachment.read()

    @property
    def handle(self):
        return ResponseMessage(self.env, self.stored)


class Answer(Message):
    """The first message of the bot's answer. `after` has the follow-ups."""

    def __init__(self, env, result, tapped=None):
        assert result.acknowledged, "the bot never answered"
        self.result = result
        messages = [Message(env, m.channel_id, m.id) for m in (result.response, *result.followups) if m]
        first = messages[0] if messages else tapped
        if first:
            super().__init__(env, first.channel_id, first.id)
        self.after = messages[1:]

    @property
    def ticked(self):
        """The labels of the options that are ticked in the form that it opened."""
        menus = (label["component"] for label in self.result.modal["components"])
        return [option["label"] for menu in menus for option in menu["options"] if option.get("default")]

    @property
    def offered(self):
        """The labels of every option in the form that it opened."""
        return [
            option["label"] for label in self.result.modal["components"] for option in label["component"]["options"]
        ]


class Person:
    def __init__(self, env, actor, channel):
        self.env, self.actor, self.channel, self.id = env, actor, channel, actor.id

    def within(self, channel):
        return Person(self.env, self.actor, channel)

    async def run(self, command, **options):
        """As in Discord, a value outside an option's choices, range or length cannot be sent: it is an OptionError."""
        place = (self.channel,) if self.channel else ()
        return Answer(self.env, await self.actor.slash(*place, command, **options))

    async def run_unchecked(self, command, **options):
        """Send values that Discord would not, to test that the rules refuse them too."""
        with patch("simcord.interactions.validate_option_value", lambda _command, _option, value: value):
            return await self.run(command, **options)

    async def tap(self, message, label):
        return Answer(self.env, await self.actor.click(message.handle, custom_id=message.button(label)), message)

    async def tap_remembered(self, message, components, label):
        """Tap a button that this person's screen still shows, though the message has changed since."""
        stored = message.stored
        current, stored.components = stored.components, components
        answer = await self.tap(message, label)
        if stored.components is components:
            stored.components = current
        return answer

    async def choose(self, message, *labels):
        [custom_id, *_], values = zip(*map(message.option, labels), strict=True)
        return await self._select(message, custom_id, list(values))

    async def choose_in(self, message, placeholder, *labels):
        """Where a label is in more than one menu."""
        [menu] = (each for each in walk(message.components) if each.get("placeholder", "").startswith(placeholder))
        values = [each["value"] for each in menu["options"] if each["label"].startswith(labels)]
        return await self._select(message, menu["custom_id"], values)

    async def _select(self, message, custom_id, values):
        """Discord sends nothing for a pick that the menu already shows, which it does until its message is edited."""
        pick, shown = (self.id, message.id, custom_id), message.components
        last_values, last_shown = _PICKS.setdefault(self.env, {}).get(pick, (None, None))
        assert values != last_values or shown is not last_shown, "the menu was not redrawn, so it still shows that pick"
        _PICKS[self.env][pick] = values, shown
        return Answer(self.env, await self.actor.select(message.handle, values, custom_id=custom_id), message)

    async def fill(self, answer, *values):
        fields = {str(number): value for number, value in enumerate(values)}
        return Answer(self.env, await self.actor.submit_modal(answer.result, fields))

    async def pick(self, form, *labels):
        """Submit a form of menus. Each question takes the labels given, and fills up with its ticked or first options.

        A question that needs no answer takes only the labels.
        """
        menus = [
            (label["label"], label["description"], label["component"]) for label in form.result.modal["components"]
        ]
        fields, left = {menu["custom_id"]: [] for _, _, menu in menus}, list(labels)
        for _, _, menu in menus:
            for option in menu["options"]:
                wanted = next((label for label in left if f"{option['label']} ".startswith(f"{label} ")), None)
                if wanted and len(fields[menu["custom_id"]]) < menu["max_values"]:
                    fields[menu["custom_id"]].append(option["value"])
                    left.remove(wanted)
        assert not left, f"{left} not offered"
        for ticked_only, (title, note, menu) in product((True, False), menus):
            number = re.match(r"Choose (\d+)", note)
            same = [fields[other["custom_id"]] for name, _, other in menus if name == title and "across" in note]
            taken = [value for values in fields.values() for value in values]
            missing = int(number[1]) - sum(map(len, same or [fields[menu["custom_id"]]])) if number else 0
            options = [option["value"] for option in menu["options"] if option.get("default") or not ticked_only]
            fresh = [value for value in options if value not in (taken if ticked_only else fields[menu["custom_id"]])]
            fields[menu["custom_id"]] += sorted(fresh, key=lambda value: value in taken)[: max(0, missing)]
        return Answer(self.env, await self.actor.submit_modal(form.result, fields))

    async def suggestions(self, command, option, typed=""):
        return [choice["name"] for choice in await self.actor.autocomplete(self.channel, command, option, typed)]

    async def adventurer(self, name, *things, **ranks):
        await self.run("character new", name=name)
        for thing in things:
            assert not (await self.run("character add", thing=thing)).private
        for trait, value in ranks.items():
            assert not (await self.run("character set", trait=trait, value=value)).private

    async def sheet(self, page=None, **options):
        card = await self.run("sheet", **options)
        if page:
            await self.tap(card, page)
        return card.words

    def sees(self):
        """Every message in the channel that this person can read."""
        return [Message(self.env, self.channel.id, m.id) for m in self.channel.history(viewer=self.actor)]


class Server:
    """`owner` can manage the server. `gm`, `ann` and `bob` start as plain members."""

    def __init__(self, env, host, name="Server"):
        self.env, self.host, self.dice = env, host, host.dice
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = (self.join(name) for name in ("Gwen", "Ann", "Bob"))
        self.owner = self.join("Olive", roles=[self.role("Managers", manage_guild=True)])

    def role(self, name, **permissions):
        return self.guild.create_role(name, permissions=discord.Permissions(**permissions))

    def join(self, name, user=None, **options):
        return Person(self.env, self.guild.add_member(user or self.env.create_user(name), **options), self.channel)

    def in_private(self, person):
        return Person(self.env, person.actor.user, None)

    async def seat_gm(self):
        await self.gm.run("campaign gm", user=self.gm.actor)

    def hidden_channel(self, *people):
        """Return a new channel that only those people, and the bot, can read."""
        overwrites = {each.actor: discord.PermissionOverwrite(view_channel=True) for each in people}
        overwrites[self.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        return self.guild.create_text_channel("hidden", overwrites=overwrites)

    async def restart(self):
        await self.env.restart_bot(await self.host.start())

    @property
    def public(self):
        return [message for message in self.ann.sees() if not message.private]

    @property
    def tracker(self):
        """The one message that shows the fight in full."""
        [message] = [m for m in self.public if m.text.startswith("### Round")]
        return message
