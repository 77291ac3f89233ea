"""What a campaign keeps about itself, its people and its Challenges."""

from pydantic import Field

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
    rulings: Rulings = Field(default_factory=Rulings)


class Seats(Record):
    """Who the GMs are. Undo leaves this alone, or a former GM could take the seat back."""

    kind = "seats"
    undoable = False

    users: list[int] = []
    roles: list[int] = []
    ever_filled: bool = False
    era: int = 0
    """Rises when the campaign is emptied or imported, so that older cards cannot touch what is there now."""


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
