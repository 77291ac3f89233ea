"""Just enough of Discord's HTTP API and gateway, on loopback, for a real bot process to talk to."""

import asyncio
import json
import os
import re
import sys
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count
from socket import create_server
from time import perf_counter
from typing import NamedTuple

from aiohttp import web
from simcord.components import ComponentValidationError, validate_components, validate_modal
from simcord.interactions import check_options, walk_to_subcommand

from bot.client import PERMISSIONS
from bot.demo.strictness import Strictness
from tests.support.components import Shown

TOKEN = "a-token.for-the.fake"
APPLICATION = "500"
BOT = {"id": APPLICATION, "username": "Battleaxe", "discriminator": "0", "avatar": None, "bot": True}
RUN = (sys.executable, "-m", "bot", "run")
PATIENCE = 30
UNKNOWN_INTERACTION = 10062
TOO_MANY_EDITS = 30046

_OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}
_MANAGE_SERVER = 32
_PRIVATE = 64
_DEFERRED_UPDATE, _UPDATE, _FORM = 6, 7, 9
_BOT_MAY = PERMISSIONS.value


def user_id(number):
    return 10**15 + number


def channel(key):
    """For `extra`: another channel of the same server."""
    return {"channel": {"id": str(key), "type": 0, "name": "other", "position": 1}}


def _json(body, status=200):
    return web.Response(body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"})


async def _body(request):
    """One with files comes as a form."""
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])


class Sent(Shown):
    """A message as the bot last wrote it."""

    def __init__(self, key, channel, body):
        self.id, self.channel, self.body = key, channel, body
        self.notification = body.get("content")
        """What a phone shows of it, which no edit changes."""
        self.edited = asyncio.Event()
        self.picks = {}
        """What each user has picked in each menu since the last edit."""

    def edit(self, body):
        self.body = self.body | body | {"flags": body.get("flags", 0) | (_PRIVATE if self.private else 0)}
        self.picks.clear()
        self.edited.set()

    @property
    def components(self):
        return self.body.get("components", [])

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & _PRIVATE)

    def payload(self):
        return {
            "id": str(self.id), "channel_id": str(self.channel), "author": BOT, "type": 0, "content": "",
            "timestamp": "2027-01-01T00:00:00+00:00", "edited_timestamp": None, "tts": False, "pinned": False,
            "mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
            "flags": self.body.get("flags", 0), "components": self.components,
        }  # fmt: skip


class Fault(NamedTuple):
    """For the next requests that match. With no status, the connection is cut."""

    pattern: str
    status: int | None
    code: int
    arrives: bool


class FakeDiscord:
    def __init__(self):
        self.commands, self.messages, self.intents = [], {}, None
        self.faults, self.requests = [], Counter()
        self.servers, self.settings = {}, {}
        """Whether each server that the bot is in is available, and what each bot is started with."""
        self.identified, self.resumed, self.refuses_gateway = [], 0, False
        self.connections_left = 998
        self.last_heard, self.files = 0.0, {}
        self.ready, self.edited = asyncio.Event(), asyncio.Event()
        self._ids, self._sequence = count(10**17), count(1)
        self._waiting, self._channels, self._answered = {}, {}, set()
        self._sockets, self._shard_count = {}, 1
        self._originals, self._strictness = {}, Strictness()
        self.validates = True
        """A load test turns this off, so that judging messages takes no time from the bot on shared cores."""

    async def __aenter__(self):
        app = web.Application(client_max_size=10**8, middlewares=[self._misbehave, self._refuse_invalid])
        app.add_routes([
            web.get("/gateway", self._gateway),
            web.get("/api/gateway/bot", self._gateway_bot),
            web.get("/api/users/@me", self._me),
            web.get("/api/oauth2/applications/@me", self._application),
            web.put("/api/applications/{id}/commands", self._register),
            web.get("/api/applications/{id}/commands", self._registered),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.post("/api/webhooks/{id}/{token}", self._create),
            web.post("/api/channels/{channel}/messages", self._create),
            web.patch("/api/webhooks/{id}/{token}/messages/@original", self._create),
            web.patch("/api/webhooks/{id}/{token}/messages/{message}", self._edit),
            web.get("/api/webhooks/{id}/{token}/messages/{message}", self._fetch),
            web.delete("/api/webhooks/{id}/{token}/messages/@original", self._delete),
            web.get("/files/{name}", self._file),
            web.patch("/api/channels/{channel}/messages/{message}", self._edit),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, pattern, status, code=0, *, times=1, arrives=False):
        """`pattern` is found in "METHOD /path". With `arrives`, a request takes effect though its answer is lost."""
        self.faults += [Fault(pattern, status, code, arrives)] * times

    @web.middleware
    async def _misbehave(self, request, handler):
        self.requests[request.method] += 1
        fault = next(
            (each for each in self.faults if re.search(each.pattern, f"{request.method} {request.path}")), None
        )
        if fault is None:
            return await handler(request)
        self.faults.remove(fault)
        if fault.arrives:
            await handler(request)
        elif fault.code == UNKNOWN_INTERACTION:
            self._waiting.pop(request.match_info["token"])[0].set_result(None)
        if fault.status is None:
            request.transport.abort()
        wait = 3600 if fault.code == TOO_MANY_EDITS else 0.05
        answer = _json({"message": "A fault", "code": fault.code, "retry_after": wait}, fault.status or 500)
        answer.headers["Via"] = "1.1 google"
        return answer

    @web.middleware
    async def _refuse_invalid(self, request, handler):
        is_judged = self.validates and request.method in ("POST", "PATCH")
        if is_judged and (objection := self._objection(request, await _body(request))):
            return _json({"message": f"Invalid Form Body: {objection}", "code": 50035}, 400)
        return await handler(request)

    def _objection(self, request, body):
        if request.path.endswith("/callback") and request.match_info["token"] in self._answered:
            return None
        message = body.get("data") or body
        try:
            if body.get("type") == _FORM:
                validate_modal(message)
            elif "components" in message:
                validate_components(message["components"], flags=message.get("flags", 0))
        except ComponentValidationError as error:
            return str(error)
        return self._strictness.objection(request.method, request.path, body, self.commands)

    async def spawn(self, folder, command=RUN, *, log="log", **settings):
        """Start a bot in that folder, pointed at this fake."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("BATTLEAXE_")} | {
            "DISCORD_TOKEN": TOKEN,
            "BATTLEAXE_DISCORD_API_URL": f"http://{self.address}/api",
            "BATTLEAXE_DISCORD_GATEWAY_URL": f"ws://{self.address}/gateway",
        }
        self.ready.clear()
        with (folder / log).open("w") as file:
            return await asyncio.create_subprocess_exec(
                *command, cwd=folder, env=environment | self.settings | settings, stdout=file, stderr=file
            )

    @asynccontextmanager
    async def running(self, folder, command=RUN, **settings):
        process = await self.spawn(folder, command, **settings)
        try:
            await asyncio.wait_for(self.ready.wait(), PATIENCE)
            yield process
        finally:
            if process.returncode is None:
                process.terminate()
            await asyncio.wait_for(process.wait(), PATIENCE)

    async def tool(self, folder, *words, **settings):
        """Run one of the operator's verbs to its end, and return its status and what it said."""
        (folder / "tool").mkdir(exist_ok=True)
        process = await self.spawn(folder, (*RUN[:-1], *map(str, words)), log="tool/log", **settings)
        return await asyncio.wait_for(process.wait(), PATIENCE), (folder / "tool/log").read_text()

    async def slash(self, command, *, user=11, guild=1, extra=None, checked=True, **options):
        """Run a command as someone who manages the server, and return the first response. Bytes are a file.

        Options that Discord would not send are an OptionError, unless `checked` is False.
        """
        if checked:
            self._check_options(command, options)
        data = self._command(command, options)
        return await self._interact(user, guild, {"type": 2, "data": data} | (extra or {}))

    def _check_options(self, command, options):
        name, *subcommand = command.split()
        given = {key: (key, value) if isinstance(value, bytes) else value for key, value in options.items()}
        for registered in self.commands:
            if registered["name"] == name:
                check_options(command, walk_to_subcommand(registered, subcommand)[0], given)

    async def complete(self, command, option, typed, *, user=11, guild=1):
        data = self._command(command, {option: typed}, focused=True)
        return await self._interact(user, guild, {"type": 4, "data": data})

    def _command(self, command, options, **marks):
        name, *subcommand = command.split()
        given, files = [], {}
        for key, value in options.items():
            kind = _OPTION_TYPES[type(value)]
            if isinstance(value, bytes):
                self.files[key], url = value, f"http://{self.address}/files/{key}"
                files["1"] = {"id": "1", "filename": key, "size": len(value), "url": url, "proxy_url": url}
            given.append({"name": key, "type": kind, "value": "1" if kind == 11 else value} | marks)
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        return {"id": "1", "name": name, "type": 1, "options": given, "resolved": {"attachments": files}}

    async def tap(self, message, label, **who):
        return await self.press(message, {"custom_id": message.button(label), "component_type": 2}, **who)

    async def press(self, message, data, *, user=11, guild=1, extra=None):
        """A button or a menu, or with `components` a form."""
        if message and "values" in data:
            # Discord sends nothing for a pick that the menu already shows.
            await until(lambda: message.picks.get((user, data["custom_id"])) != data["values"])
            message.picks[user, data["custom_id"]] = data["values"]
        fields = {"type": 5 if "components" in data else 3, "data": data}
        return await self._interact(
            user, guild, fields | ({"message": message.payload()} if message else {}) | (extra or {})
        )

    async def join(self, guild):
        """Put the bot in a server of 20 channels and 10 roles."""
        channels = [{"id": str(10**6 * n + guild), "type": 0, "name": "table", "position": n} for n in range(1, 21)]
        roles = [{"id": str(10**8 * n + guild), "name": "role", "colors": {}} for n in range(10)]
        self.servers[guild] = True
        # Everyone can see the first channel, and no other.
        roles[0] |= {"id": str(guild), "permissions": "0"}
        channels[0]["permission_overwrites"] = [{"id": str(guild), "type": 0, "allow": "1024", "deny": "0"}]
        about = {"id": str(guild), "name": "Server", "channels": channels, "roles": roles}
        await self._dispatch("GUILD_CREATE", about, guild)

    async def leave(self, guild, *, outage=False):
        if outage:
            self.servers[guild] = False
        else:
            del self.servers[guild]
        await self._dispatch("GUILD_DELETE", {"id": str(guild)} | ({"unavailable": True} if outage else {}), guild)

    async def hang_up(self, code):
        self.ready.clear()
        await self._sockets[0].close(code=code)

    async def _interact(self, user, guild, fields):
        """With an `id` that has been sent before, it is a replay."""
        token, channel = (
            fields.get("id") or str(next(self._ids)),
            int(fields.get("channel", {}).get("id", 10**6 + guild)),
        )
        person = {"id": str(user_id(user)), "username": f"User {user}", "discriminator": "0", "avatar": None}
        interaction = {
            "id": token, "token": token, "application_id": APPLICATION, "version": 1, "attachment_size_limit": 10**7,
            "guild_id": str(guild), "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": {"user": person, "roles": [], "flags": 0, "permissions": str(_MANAGE_SERVER)},
            "authorizing_integration_owners": {"0": str(guild)}, "app_permissions": str(_BOT_MAY),
        } | fields  # fmt: skip
        self._channels[token] = channel
        answer, _ = self._waiting.setdefault(token, (asyncio.get_running_loop().create_future(), fields.get("message")))
        if token in self._answered:
            answer.set_result(None)
        await self._dispatch("INTERACTION_CREATE", interaction, guild)
        async with asyncio.timeout(PATIENCE):
            message = await asyncio.shield(answer)
            if message and message.notification:
                # A ping comes as a plain line, which the bot then edits into its card.
                await message.edited.wait()
            return message

    def _shard_of(self, guild):
        return (guild >> 22) % self._shard_count

    async def _dispatch(self, event, data, guild=0, socket=None):
        socket = self._sockets[self._shard_of(guild)] if socket is None else socket
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        if self.refuses_gateway:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            packet = frame.json()
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 2:
                await self._welcome(socket, packet["d"])
            elif packet["op"] == 6:
                self._sockets[int(packet["d"]["session_id"])], self.resumed = socket, self.resumed + 1
                await self._dispatch("RESUMED", {}, socket=socket)
                self.ready.set()
        return socket

    async def _welcome(self, socket, identity):
        shard, self._shard_count = identity.get("shard", (0, 1))
        self._sockets[shard], self.intents = socket, identity["intents"]
        self.identified.append(shard)
        session = {
            "user": BOT,
            "guilds": [
                {"id": str(each), "unavailable": True} for each in self.servers if self._shard_of(each) == shard
            ],
            "session_id": str(shard),
            "shard": [shard, self._shard_count],
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "application": {"id": APPLICATION, "flags": 0},
        }
        await self._dispatch("READY", session, socket=socket)
        self.ready.set()

    async def _gateway_bot(self, _):
        starts = {"total": 1000, "remaining": self.connections_left, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": starts})

    async def _me(self, request):
        accepted = request.headers["Authorization"] == f"Bot {TOKEN}"
        return _json(BOT) if accepted else _json({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, _):
        about = {
            "id": APPLICATION,
            "name": "Battleaxe",
            "description": "",
            "icon": None,
            "owner": BOT,
            "verify_key": "",
        }
        return _json(about | {"bot_public": True, "bot_require_code_grant": False, "flags": 0})

    async def _register(self, request):
        self.commands = [
            command | {"id": str(number), "application_id": APPLICATION, "version": "1"}
            for number, command in enumerate(await request.json(), 10**18)
        ]
        return _json(self.commands)

    async def _registered(self, _):
        return _json(self.commands)

    def _store(self, channel, body):
        key, self.last_heard = next(self._ids), perf_counter()
        self.messages[key] = Sent(key, channel, body)
        return self.messages[key]

    async def _callback(self, request):
        token, response = request.match_info["token"], await _body(request)
        if token in self._answered:
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        self._answered.add(token)
        answer, tapped = self._waiting.pop(token)
        if response["type"] in (_DEFERRED_UPDATE, _UPDATE) and tapped:
            message, self.last_heard = self.messages[int(tapped["id"])], perf_counter()
            if response["type"] == _UPDATE:
                message.edit(response["data"])
        else:
            message = self._store(self._channels[token], response.get("data", {}))
        self._originals[token] = message
        if not answer.done():
            answer.set_result(message)
        return _json({"interaction": {"id": token, "type": 2, "response_message_id": str(message.id)}})

    async def _create(self, request):
        """Post a message, or fill in the original response."""
        if request.method == "PATCH":
            return await self._rewrite(self._originals.get(request.match_info["token"]), request)
        channel = request.match_info.get("channel") or self._channels[request.match_info["token"]]
        return _json(self._store(int(channel), await _body(request)).payload())

    async def _edit(self, request):
        response = await self._rewrite(self.messages.get(int(request.match_info["message"])), request)
        if "channel" in request.match_info:
            self.edited.set()
        return response

    async def _fetch(self, request):
        if (message := self.messages.get(int(request.match_info["message"]))) is None:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        return _json(message.payload())

    async def _rewrite(self, message, request):
        if message is None:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        message.edit(await _body(request))
        self.last_heard = perf_counter()
        return _json(message.payload())

    async def _delete(self, _):
        return web.Response(status=204)

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])


async def until(condition, patience=PATIENCE):
    """Wait for something that no event announces, and return it."""
    async with asyncio.timeout(patience):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


def free_port():
    with create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])
