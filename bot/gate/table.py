"""What a handler is given: the scene, who is asking, and somewhere to put its cards."""

from typing import TypeVar

import discord

from bot.cards.notices import seated_card
from bot.cards.parts import Card, Form
from bot.store.campaigns import Store, Stored
from rules.errors import NeedsGmError, RuleError
from rules.model.journal import Change, Entry
from rules.model.record import Record
from rules.model.scene import KINDS, Caller, Scene
from rules.play.seats import is_gm, seat
from rules.play.who import runs_fights

R = TypeVar("R", bound=Record)

UPLOAD_LIMIT = 10_000_000


def campaign_of(interaction: discord.Interaction) -> str:
    """A server's campaign, or the user's own in DMs and where only they have installed the app."""
    user_only = interaction.is_user_integration() and not interaction.is_guild_integration()
    return f"u{interaction.user.id}" if interaction.guild_id is None or user_only else f"s{interaction.guild_id}"


class Table:
    """Nothing that a handler asks for here happens until its changes are safely stored."""

    def __init__(self, interaction: discord.Interaction, store: Store, stored: Stored, scene: Scene) -> None:
        self.interaction = interaction
        self.scene = scene
        self.channel = interaction.channel_id or 0
        self.personal = stored.key.startswith("u")
        user = interaction.user
        gm = self.personal or is_gm(scene.seats, user.id, self._has_role)
        self.caller = Caller(user.id, user.display_name, gm)

        self.uploads: dict[int, bytes] = {}
        self.form: Form | None = None
        self.updated: Card | None = None
        self.replies: list[Card] = []
        self.posts: list[Card] = []
        self.afterwords: list[Card] = []

        self._store, self._stored = store, stored
        self._summary: str | None = None
        self._secret: str | None = None
        self.reverses: list[int] = []
        self._as_gm = False

    def reply(self, card: Card) -> None:
        self.replies.append(card)

    def update(self, card: Card) -> None:
        """Replace the card that was tapped, unless that would change who sees it."""
        if self.interaction.message is not None and self.tapped_in_private == card.private:
            self.updated = card
        else:
            self.reply(card)

    def post(self, card: Card) -> None:
        """Say something in the channel without showing who ran which command with what options."""
        self.posts.append(card)

    def refuse(self, card: Card) -> None:
        """Say only this, whatever was to be said."""
        self.form = self.updated = None
        self.replies, self.posts, self.afterwords = [card], [], []

    def record(self, summary: str | None, secret: str | None = None, reverses: list[int] | None = None) -> None:
        """Describe the act for the journal, in plain text: what the table saw, and what it did not."""
        self._summary, self._secret, self.reverses = summary, secret, reverses or []

    @property
    def tapped_in_private(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    def upload(self, attachment: discord.Attachment, limit: int = UPLOAD_LIMIT) -> bytes:
        if attachment.size > limit:
            raise RuleError(f"That file can be at most {limit // 1000:,} kB; it is {attachment.size // 1000:,} kB.")
        if attachment.id not in self.uploads:
            raise RuleError("I could not get that file from Discord. Attach it again.")
        return self.uploads[attachment.id]

    @property
    def manages_server(self) -> bool:
        return self.interaction.permissions.manage_guild

    def require_gm(self) -> None:
        self._seat_manager()
        if not self.caller.is_gm:
            raise NeedsGmError("Only a GM can do that.")
        self._as_gm = True

    def require_fight_runner(self, refusal: str = "Only a GM can do that.") -> None:
        if self.interaction.type is discord.InteractionType.application_command:
            self._seat_manager()
        if not runs_fights(self.scene, self.caller):
            raise NeedsGmError(refusal)
        self._as_gm = self.caller.is_gm

    async def fetch(self, model: type[R], *ids: int) -> R | None:
        """Bring archived records into the scene, and return the first."""
        shelf = self.scene[model]
        if wanted := [key for key in ids if not shelf.has_opened(key)]:
            for key, text in (await self._store.archived(self._stored, model.kind, wanted)).items():
                shelf.admit(key, text)
        return shelf.get(ids[0])

    async def recent_entries(self) -> list[Entry]:
        return await self._store.recent(self._stored)

    def entry(self, changes: list[Change]) -> Entry:
        campaign = self.scene.campaign
        return Entry(
            seq=self._stored.seq + 1,
            user=self.caller.id,
            summary=self._summary,
            secret=self._secret,
            dice=self.scene.dice.drawn,
            as_gm=self._as_gm,
            day=campaign.day,
            session=campaign.session,
            reverses=self.reverses,
            changes=[] if self.reverses else [change for change in changes if KINDS[change.kind].undoable],
        )

    def _has_role(self, role: int) -> bool:
        user = self.interaction.user
        # Everyone has the role whose id is the server's, though Discord does not list it.
        return role == self.interaction.guild_id or (
            isinstance(user, discord.Member) and user.get_role(role) is not None
        )

    def _seat_manager(self) -> None:
        if not (self.caller.is_gm or self.scene.seats.ever_filled) and self.manages_server:
            seat(self.scene.seats, self.caller.id)
            self.caller = self.caller._replace(is_gm=True)
            self.afterwords.append(seated_card())
