"""What a campaign keeps about itself, its GMs and its players."""

from pydantic import Field, JsonValue

from rules.model.personal import UserId
from rules.model.record import Record
from rules.model.rulings import Rulings


class Campaign(Record):
    """The campaign's calendar, game session and house values. There is one, with id 0."""

    kind = "campaign"

    day: int = 1
    session: int = 1
    started: bool = False
    """A GM has started this game session with the command, and the table has not simply begun to play."""
    since: int = 0
    """The journal entry at which this game session began."""
    recap: tuple[int, int, int] | None = None
    """The previous game session's number, and its first and last journal entries."""
    attendance: dict[int, bool] = {}
    """Whether each character came to this game session, where a GM has said so."""
    rulings: Rulings = Field(default_factory=Rulings)


class Seats(Record):
    """Who the GMs are. Undo leaves this alone, or a former GM could take the seat back."""

    kind = "seats"
    undoable = False

    users: list[UserId] = []
    roles: list[int] = []
    ever_filled: bool = False


class HeldCommand(Record):
    """A user's latest command that waits for something: the GM's seat, or a confirmation. Its id is the user's."""

    kind = "held-command"
    undoable = False
    archived = True

    command: dict[str, JsonValue] = {}
    """The command and its options, as Discord sent them."""
    ticket: int = 0
    """The id in the buttons that go on with it, so that an older card cannot start a newer command."""
    channel: int = 0
    """The channel in which the user typed the command."""
    asked_at: int = 0
    """When the other players were asked to agree to the seat, in seconds since 1970. It is 0 until they have been."""
    asked_after: int = 0
    """The last journal entry at that time. Only those who had played by then can agree."""


class RefusedForm(Record):
    """A user's latest form that was refused, kept so that it can be opened again. Its id is the user's."""

    kind = "refused-form"
    undoable = False
    archived = True

    ticket: int = 0
    """The id in the button that opens it, so that an older card cannot open a newer form."""
    form: list[JsonValue] = []
    """The form as the bot draws it, with what was typed and chosen filled in."""


class Player(Record):
    """A user's active character and macros in this campaign. Its id is the user's."""

    kind = "player"

    active: int | None = None
    """The id of the character that they are playing."""
    macros: dict[str, str] = {}

    def relies_on(self) -> set[str]:
        if not self.active:
            return set()
        return {f"character/{self.active}", f"character/{self.active}/retired", f"character/{self.active}/owner"}
