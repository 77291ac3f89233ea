"""The cards with which a handler answers. They are only collected here, and are sent once the act is stored."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.ui.confirmation import shown_again
from bot.ui.filled_forms import Submission
from bot.ui.message_components import stamp_in
from bot.ui.parts import Card, Form


class Answers:
    """Collects one act's cards, sorted by how each is to be sent."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.channel = interaction.channel_id or 0
        self.command: dict[str, Any] = {}
        """The slash command that is being answered, as Discord sent it. It is empty for a tap."""
        self.submission: Submission | None = None
        """What was sent, if this act answers a form."""
        self.form: Form | None = None
        self.updated: Card | None = None
        """The card that takes the place of the one that was tapped."""
        self.replies: list[Card] = []
        self.afterwords: list[Card] = []
        """Replies that come after all the others, such as a private note for the GM."""
        self.posts: list[Card] = []
        self.posts_elsewhere: list[tuple[int, Card]] = []

    @property
    def tapped(self) -> bool:
        """Whether this act answers a card. A held command does not, though a tap has set it going."""
        return self.interaction.message is not None and not self.command

    @property
    def tapped_in_private(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def stamp(self) -> str:
        """The stamp of the confirmation that was tapped, or "" if there is none."""
        return stamp_in(str(dict(self.interaction.data or {}).get("custom_id", "")))

    def confirms(self, card: Card) -> bool:
        """Return whether the user has agreed to a confirmation as it stands now. If they have not, show it to them.

        A handler that gets False must change nothing that the card is about.
        """
        if self.stamp == card.stamp:
            return True
        self.ask(card)
        return False

    def ask(self, card: Card) -> None:
        """Show a confirmation. If an outdated one was tapped, say why it asks again."""
        self.update(shown_again(card) if self.stamp else card)

    def reply(self, card: Card) -> None:
        """Answer the interaction with a card. A public reply also shows who ran which command."""
        self.replies.append(card)

    def update(self, card: Card) -> None:
        """Replace the card that was tapped, unless that would change who sees it."""
        if self.tapped and self.tapped_in_private == card.private:
            self.updated = card
        else:
            self.reply(card)

    def post(self, card: Card) -> None:
        """Say something in the channel without showing who ran which command with what options."""
        self.posts.append(card)

    def post_in(self, channel: int, card: Card) -> None:
        """Post a public card in another channel."""
        self.posts_elsewhere.append((channel, card))

    def announce(self, card: Card, channels: Iterable[int]) -> None:
        """Show a public card in each of the channels. In this channel it is a reply, which needs no permission."""
        for channel in dict.fromkeys(channels):
            if channel == self.channel:
                self.reply(card)
            else:
                self.post_in(channel, card)

    @contextmanager
    def speaking_in(self, channel: int) -> Iterator[None]:
        """Redirect the public replies that are made inside the block to another channel."""
        start = len(self.replies)
        yield
        if channel not in (0, self.channel):
            cards, self.replies = self.replies[start:], self.replies[:start]
            self.replies += [card for card in cards if card.private]
            self.posts_elsewhere += [(channel, card) for card in cards if not card.private]

    def drop_answers(self) -> None:
        """Forget all that was to be said, since the act has been refused."""
        self.form = self.updated = None
        self.replies, self.posts, self.posts_elsewhere, self.afterwords = [], [], [], []
