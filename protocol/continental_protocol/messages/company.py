"""Company: who is at a table, and what they say. None of it has a `seq`, or is in the log or a record."""

import re
from typing import Literal, TypeAlias

from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.text import check_text, is_blank
from continental_protocol.values import TableId

MAX_CHAT = 500

Emote: TypeAlias = Literal["well_played", "thanks", "laugh", "wow", "oops", "thinking"]
"""A quick reaction. Each client shows it in its own way, and in its reader's language."""


class Presence(Frame):
    """Who is connected to a table. It follows the snapshot of a `join` or `watch`, and comes again at each change."""

    pushed = True

    table: str
    """The table's id."""
    online: list[int]
    """The seats whose players are connected, on any node, in rising order. A house bot's is not among them."""


class Chat(Frame):
    """A player said something. Everyone who is at the table then gets it, and it is not kept."""

    pushed = True

    table: str
    """The table's id."""
    seat: int
    """The player's seat."""
    text: str
    """One line of plain text. Never treat it as markup."""
    at: int
    """The server's time."""


class Say(Command):
    """Sends a line of chat to everyone at a table. This connection must have joined it, and have a seat."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    text: str
    """1 to 500 characters, with no control characters. Line breaks and tabs become spaces."""

    def __post_init__(self) -> None:
        self.text = re.sub(r"[\t\r\n\u2028\u2029]+", " ", self.text).strip()
        check_text(self.text, "text")
        if len(self.text) > MAX_CHAT or is_blank(self.text):
            raise ValueError(f"`text` must have 1 to {MAX_CHAT} characters, and not only blank ones")


class Reaction(Frame):
    """A player reacted. Everyone who is at the table then gets it, and it is not kept."""

    pushed = True

    table: str
    """The table's id."""
    seat: int
    """The player's seat."""
    emote: Emote
    """The reaction."""
    at: int
    """The server's time."""


class React(Command):
    """Sends a quick reaction to everyone at a table, on the same terms as `say`."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    emote: Emote
    """The reaction."""


class WantSeat(Command):
    """Tells the players of a hosted table that you watch it and wait for a seat. It is not kept, so repeat it."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    on: bool | None = None
    """False when you wait no longer."""


class SeatWanted(Frame):
    """A watcher is waiting for a seat. Only the table's players get it. Forget it after 45 s, unless it is repeated."""

    pushed = True

    table: str
    """The table's id."""
    name: str
    """The watcher's name."""
    on: bool
    """False if they wait no longer."""


CompanyCommand: TypeAlias = Say | React | WantSeat
CompanyFrame: TypeAlias = Presence | Chat | Reaction | SeatWanted
