"""What a campaign keeps about itself, its people and its Challenges."""

from pydantic import Field, JsonValue

from rules.model.personal import UserId
from rules.model.record import Record
from rules.model.rulings import Rulings


class Campaign(Record):
    kind = "campaign"

    day: int = 1
    session: int = 1
    started: bool = False
    """The GM has started this game session, and not just played."""
    since: int = 0
    recap: tuple[int, int, int] | None = None
    """This game session began at that journal entry. The last one's number, and its first and last entries."""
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
    """Where they typed it."""
    asked_at: int = 0
    """When the other players were asked to agree to the seat, in seconds since 1970. It is 0 until they have been."""
    asked_after: int = 0
    """The last journal entry at that time. Only those who had played by then can agree."""


class Player(Record):
    """Its id is its user's."""

    kind = "player"

    active: int | None = None
    macros: dict[str, str] = {}

    def relies_on(self) -> set[str]:
        return (
            {f"character/{self.active}", f"character/{self.active}/retired", f"character/{self.active}/owner"}
            if self.active
            else set()
        )
