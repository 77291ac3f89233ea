"""What a handler is given: the scene, who is asking, and somewhere to put its cards."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord
from discord.utils import utcnow

from bot.gate.answers import Answers
from bot.gate.campaign_ref import CampaignRef, places_of
from bot.gate.roles import has_role
from bot.gate.uploads import UPLOAD_LIMIT
from bot.gate.visibility import audience_of, caller_as_reader, channel_as_reader
from bot.gate.workers import READERS, entered_on_main_loop, methods_on_main_loop, read_campaign
from bot.privacy.erasure import Erasure
from bot.privacy.export import zip_of_user_data
from bot.store import eras
from bot.store.archive import Contents, Packer
from bot.store.campaigns import Store, StoredCampaign
from bot.store.directory import Directory, SetAside, WhySetAside
from bot.store.past import Past
from rules.access.audience import Reader
from rules.access.permissions import runs_fights
from rules.access.seats import is_gm, seat
from rules.campaign.contents import ContentCount, count_contents
from rules.dice.source import Dice
from rules.errors import NeedsGmError, RuleError
from rules.journal.history import main_channels, public_totals, tags_of
from rules.journal.undo import reversible_changes
from rules.model.campaign import Campaign, Seats
from rules.model.journal import Audience, Change, JournalEntry
from rules.model.record import Record
from rules.model.scene import Caller, Scene

R = TypeVar("R", bound=Record)
T = TypeVar("T")

_GM_ONLY = "Only a GM can do that."
_CAN_SEAT = " As you manage the server, you can name a GM with /campaign gm."


class Act(NamedTuple):
    """A handler to run, with what it is given beside the interaction."""

    handler: Callable[["Table"], Awaitable[None]]
    writes: bool
    command: dict[str, Any]
    """The slash command that the act answers, as Discord sent it. It is empty for a tap."""
    attachments: Sequence[discord.Attachment] = ()
    meant: str = ""
    """For a command that was held to ask what its words mean: the answers so far."""


@methods_on_main_loop
class Table(Answers):
    """What a handler works with: the scene, the caller, the campaign's past, and the cards to answer with.

    Nothing that a handler asks for here happens until its changes are safely stored. A handler may be running in a
    worker thread, so it awaits nothing but the methods of this class.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        campaign_ref: CampaignRef,
        store: Store,
        stored: StoredCampaign,
        scene: Scene,
    ) -> None:
        super().__init__(interaction)
        self.scene, scene.seq = scene, stored.seq + 1
        self.campaign_ref, self.personal = campaign_ref, campaign_ref.directory is None
        if self.personal and not stored.seq:
            # An erased campaign leaves no era behind, so its successor's ids start from the clock, past its old cards'.
            scene.last_id = (interaction.id >> 22) // 100
        founder = campaign_ref.directory.campaigns[campaign_ref.number].founder if campaign_ref.directory else None
        if founder and not scene[Seats].read_single().ever_filled:
            seat(scene.seats, founder)
        user = interaction.user
        self.caller = Caller(user.id, user.display_name, self.personal or self.holds_a_seat())
        before_first_gm = not (self.personal or scene[Seats].read_single().ever_filled)
        scene.audience = audience_of(interaction, before_first_gm=before_first_gm)

        self.pool = READERS
        self.meant, self.act_id = "", interaction.id
        self.next_act: Act | None = None
        """An act to run once this one is stored, in answer to the same interaction."""
        self.uploads: dict[int, bytes] = {}
        self.redrawn: set[tuple[str, int]] = set()
        """Fight trackers to redraw although this scene did not change them, each as a campaign's key and a channel."""

        self._store, self._stored = store, stored
        self._summary: str | None = None
        self._secret: str | None = None
        self.reverses: list[int] = []
        self._as_gm = False
        self.replaced = self.seated_as_manager = False

    def record(self, summary: str | None, secret: str | None = None, reverses: list[int] | None = None) -> None:
        """Describe the act for the journal, in plain text.

        `summary` is what the channel was told, and `secret` the fuller text for the caller and the GMs. An undo lists
        in `reverses` the entries that it takes back.
        """
        self._summary, self._secret, self.reverses = summary, secret, reverses or []

    @property
    def reader(self) -> Reader:
        """The caller as a reader, to decide what a private card may show of the past."""
        return caller_as_reader(self.interaction, self.caller)

    @property
    def everyone_here(self) -> Reader:
        """The whole channel as a reader, to decide what a public card may show of the past."""
        return channel_as_reader(self.interaction)

    def upload(self, attachment: discord.Attachment, limit: int = UPLOAD_LIMIT) -> bytes:
        """Return the contents of an attached file, or refuse one that is over the limit."""
        if attachment.size > limit:
            raise RuleError(f"That file can be at most {limit // 1000:,} kB; it is {attachment.size // 1000:,} kB.")
        if attachment.id not in self.uploads:
            raise RuleError("I could not get that file from Discord. Attach it again.")
        return self.uploads[attachment.id]

    @property
    def manages_server(self) -> bool:
        return self.interaction.permissions.manage_guild

    def holds_a_seat(self) -> bool:
        """Return whether the caller is on the list of GMs as it stands now, which this act may have changed."""
        return is_gm(self.scene[Seats].read_single(), self.interaction.user.id, self._has_role)

    def require_gm(self) -> None:
        """Refuse unless the caller is a GM. A server manager takes the seat if the campaign never had a GM."""
        self._seat_manager()
        if not self.caller.is_gm:
            raise self._needs_gm(_GM_ONLY)
        self._as_gm = True

    def require_fight_runner(self, refusal: str = _GM_ONLY) -> None:
        """Refuse unless the caller is a GM, or the campaign has never had one."""
        if self.command:
            self._seat_manager()
        if not runs_fights(self.scene, self.caller):
            raise self._needs_gm(refusal)
        self._as_gm = self.caller.is_gm

    def _needs_gm(self, refusal: str) -> NeedsGmError:
        return NeedsGmError(refusal + _CAN_SEAT if self.manages_server else refusal)

    def compute(self, function: Callable[..., T], *args: object, **options: object) -> Awaitable[T]:
        """Call a function that is slow even in a small campaign, without holding up other servers."""
        return self.pool.compute(self.campaign_ref.key, partial(function, *args, **options))

    async def fetch(self, model: type[R], *ids: int) -> R | None:
        """Bring archived records into the scene, and return the first, or None if it does not exist."""
        records = self.scene[model]
        if wanted := [*filter(records.needs_fetching, ids)]:
            texts = await self._store.archived(self._stored, model.kind, wanted)
            for record_id, text in texts.items():
                records.admit(record_id, text)
            records.mark_missing(set(wanted) - texts.keys())
        return records.get(ids[0])

    async def within_reach(self, first: int) -> tuple[list[JournalEntry], set[int]]:
        """Return the entries from `first` on that undo can reach, and the numbers of those with undo data."""
        return await (await self._past()).within_reach(first)

    async def changes_of(self, seq: int) -> list[Change]:
        return await (await self._past()).changes_of(seq)

    async def _past(self) -> Past:
        return await self._store.past(self._stored)

    @property
    def seq(self) -> int:
        """The number that this act's journal entry will have."""
        return self.scene.seq

    async def entries(self, first: int, last: int) -> list[JournalEntry]:
        """Return the journal entries numbered from `first` to `last`, oldest first."""
        return [entry for _, entry in reversed(await self.search("", first, last, last - first + 1))]

    async def notable(self, first: int, last: int, most: int, tag: str = "") -> list[JournalEntry]:
        """Return the newest entries in a range that undo others or have something for a recap, newest first."""
        return [entry for _, entry in await (await self._past()).search(tag, first, last, most, notable=True)]

    async def search(self, tag: str, first: int, last: int, most: int) -> list[tuple[datetime, JournalEntry]]:
        """Return the newest entries in a range that have the tag, with their times. An empty tag matches all."""
        return await (await self._past()).search(tag, first, last, most)

    async def latest(self, model: type[R], user: int | None, most: int) -> list[str]:
        """Return the JSON of the newest archived records of a kind, of one user or of all."""
        return await (await self._past()).latest(model.kind, user, most)

    async def has_played(self, last: int) -> bool:
        """Return whether the caller made an act in the journal up to the entry numbered `last`."""
        return await (await self._past()).has_played(self.caller.id, last)

    async def where_others_play(self, besides: int | None = None, campaign: str | None = None) -> list[int]:
        """Return the main channels of a campaign's other users. There are none if nobody else has played.

        By default that means users other than the caller, in this campaign.
        """
        past = Past(self._store.engine, campaign, 0) if campaign else await self._past()
        return main_channels(await past.play_of_others(besides or self.caller.id), self.channel)

    async def holdings(self, key: str) -> list[ContentCount]:
        """Return what the campaign with that key holds. To ask about another campaign, hold no lock."""
        stored = self._stored if key == self.campaign_ref.key else await self._store.load_to_read(key)
        counts = await (await self._store.past(stored)).count_records()
        return await read_campaign(stored, lambda seen: count_contents(self._scene_of(seen), counts))

    async def export(self) -> bytes | None:
        """Return the campaign as a file for the caller, or None if that is too large."""
        packer = Packer(str(self.interaction.guild_id), self._stored.last_id, self.reader)
        return await (await self._past()).export(packer, UPLOAD_LIMIT)

    async def replace_campaign(self, contents: Contents, why: WhySetAside) -> SetAside:
        """Put other contents in play at once, and return the era that they replace. The scene is then out of date."""
        await self._store.confirm(self._stored)
        # That the campaign was replaced is news for all of its channels.
        self.scene.audience = Audience()
        closing, server = self.entry([]), self.interaction.guild_id or 0
        # The entry goes into the new contents' journal, so it is dated by their calendar.
        calendars = (Campaign.model_validate_json(text) for kind, _, text in contents.live if kind == Campaign.kind)
        calendar = next(calendars, Campaign(id=0))
        closing.day, closing.session = calendar.day, calendar.session
        former = await eras.replace_campaign(
            self._store,
            server,
            self.campaign_ref.number,
            contents,
            closing=closing,
            interaction=self.act_id,
            why=why,
            now=utcnow(),
        )
        self.replaced = True
        return former

    def drop_changes(self) -> None:
        """Go back to the campaign as it is stored, so that a refusal speaks of nothing that was only half done."""
        seq, self.scene = self.seq, self._scene_of(self._stored)
        self.scene.seq = seq

    def _scene_of(self, stored: StoredCampaign) -> Scene:
        return Scene(stored.records, stored.last_id, self.scene.book, Dice(self.scene.dice.random))

    async def callers_data(self) -> bytes | None:
        """Return a zip file of all the caller's data, or None. The handler must hold no campaign's lock."""
        return await zip_of_user_data(self._store, self._scene_of, self.caller.id)

    async def erase_caller(self) -> int:
        """Erase the caller everywhere, and return from how many campaigns. The handler must hold no lock."""
        erasure = Erasure(self._store, self._scene_of, self.caller)
        self.redrawn = erasure.trackers
        return await erasure.run()

    def changing_directory(self) -> AbstractAsyncContextManager[Directory]:
        """Give the server's directory to change. It is stored as the block ends, so do not refuse after it."""
        return entered_on_main_loop(self._store.directories.changing(self.interaction.guild_id or 0))

    def places(self, channel: int) -> tuple[int | None, int | None, int | None]:
        """Return the ids of a channel or thread, of a thread's channel, and of the category. Each can be None."""
        guild = self.interaction.guild
        known = self.interaction.channel if channel == self.channel else guild and guild.get_channel_or_thread(channel)
        return places_of(known, guild)

    async def look_in(self, key: str, model: type[R]) -> list[R]:
        """Return all records of one kind from another of the server's campaigns, without waiting for its lock."""
        return [model.model_validate_json(text) for text in await Past(self._store.engine, key, 0).latest(model.kind)]

    async def is_gm_of(self, directory: Directory, number: int, era: int | None = None) -> bool:
        """Return whether the caller is a GM of one of the server's campaigns, in an era or in the one in play."""
        [seats] = await self.look_in(directory.key(number, era), Seats) or [Seats(id=0)]
        founded = not seats.ever_filled and directory.campaigns[number].founder == self.caller.id
        return founded or is_gm(seats, self.caller.id, self._has_role)

    def entry(self, changes: list[Change]) -> JournalEntry:
        """Return the journal entry for this act, given its changes."""
        campaign = self.scene[Campaign].read_single()
        return JournalEntry(
            seq=self.seq,
            user=self.caller.id,
            summary=self._summary,
            secret=self._secret,
            dice=self.scene.dice.drawn,
            as_gm=self._as_gm,
            day=campaign.day,
            session=campaign.session,
            reverses=self.reverses,
            moments=self.scene.moments,
            totals=public_totals(self.scene, self.caller, changes),
            by_gm=self.caller.is_gm,
            **self.scene.audience._asdict(),
            tags=tags_of(self.scene, changes, self.channel),
            changes=[] if self.reverses else reversible_changes(changes, as_gm=self._as_gm),
        )

    def _has_role(self, role: int) -> bool:
        return has_role(self.interaction, role)

    def _seat_manager(self) -> None:
        if not (self.caller.is_gm or self.scene.seats.ever_filled) and self.manages_server:
            seat(self.scene.seats, self.caller.id)
            self.caller = self.caller._replace(is_gm=True)
            self.scene.audience = self.scene.audience._replace(before_first_gm=False)
            self.seated_as_manager = True
