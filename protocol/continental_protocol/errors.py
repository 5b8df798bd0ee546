"""The catalogue of errors and close codes."""

from enum import IntEnum, StrEnum, auto
from typing import Literal, TypeAlias

from continental_protocol.claims import LostClaim
from continental_rules.refusals import Reason, RulesFault

Limit: TypeAlias = Literal["server_full", "daily_storage"]
"""A limit that a short wait does not lift.

- `server_full`: the server has no room for more tables or players.
- `daily_storage`: you, or your address, have stored as much as one day allows.
"""
Cause: TypeAlias = Literal[
    "seats_taken", "seats_kept", "game_started", "removed", "not_host", "not_seated", "seats_free", "too_few_seats",
    "not_in_play", "paused", "waiting", "player_connected", "host_present", "contest", "bot_lacks_rules",
    "members_only", "bad_invitation", "not_admin", "name_taken",
]  # fmt: skip
"""Why a command was refused, more exactly than its `code` says.

- `seats_taken`: the game has not started, but there is no free seat, or not the one that you named.
- `seats_kept`: the free seats are kept for other players.
- `game_started`: the game has started.
- `removed`: the host has removed you from this table.
- `not_host`: only the host may do that, or the table has none.
- `not_seated`: only a player with a seat at the table may do that.
- `seats_free`: the game cannot start while a seat is free.
- `too_few_seats`: the new rules have fewer seats than are taken or kept.
- `not_in_play`: the game or the deal has not started, or is over.
- `paused`: the game is paused.
- `waiting`: the game waits for a player whom an outage cut off.
- `player_connected`: the seat's player is there.
- `host_present`: the host is there, or has been gone only for a short while.
- `contest`: players may not do that at a ladder or tournament table.
- `bot_lacks_rules`: the rules are too new for a bot that has a seat or is to get one.
- `members_only`: the server is a club, and you have neither a member's token nor an invitation.
- `bad_invitation`: the invitation is mistyped, or has expired, or was revoked or used up.
- `not_admin`: only a club's admins may do that.
- `name_taken`: another member of the club, or an earlier season, has that name.
"""


class Code(StrEnum):
    """Why a command was refused."""

    BAD_MESSAGE = auto()
    """The frame cannot be read, or its type, a field or the rules in it are wrong."""
    HELLO_FIRST = auto()
    """You have not said `hello`."""
    BAD_TOKEN = auto()
    """The token, code or recovery key is wrong, has expired, or was signed out, used or replaced."""
    NO_SUCH_TABLE = auto()
    """The id is unknown, or the table has expired."""
    NOT_FOUND = auto()
    """There is no such handle, ladder or tournament, or the bot is not online."""
    HANDLE_TAKEN = auto()
    """The handle is another player's, or looks like theirs or like a house bot's name."""
    TABLE_FULL = auto()
    """There is no seat for you, or not the one that you named."""
    NOT_ALLOWED = auto()
    """The command is not yours to send, such as a move without a seat, or a banned player's `hello`."""
    TOO_LATE = auto()
    """The prompt is no longer open."""
    ILLEGAL_MOVE = auto()
    """The rules forbid the move, and `reason` says which. The prompt is still open."""
    RATE_LIMITED = auto()
    """You are over a limit, and nothing was done. Unless `limit` is given, wait and send it again."""
    UNAVAILABLE = auto()
    """The server cannot store anything now. The command may or may not have been carried out."""


class Close(IntEnum):
    """Why the server closed a connection, beyond the codes for a frame that breaks RFC 6455."""

    POLICY = 1008
    """No `hello` came in time. Or the player was banned or signed out, and an `error` has said so."""
    TOO_BIG = 1009
    """A frame was over 16 KiB. Send less."""
    INTERNAL = 1011
    """The server failed. Come back."""
    RESTART = 1012
    """The node is stopping, has lost its storage, or has to load a table again. Come back."""
    OVERLOADED = 1013
    """There are too many connections. Come back later."""


class Refused(Exception):
    """A command was not carried out. On the wire this is an `error` frame."""

    def __init__(
        self,
        code: Code,
        message: str,
        reason: Reason | None = None,
        limit: Limit | None = None,
        lost: LostClaim | None = None,
        cause: Cause | None = None,
        bad_rules: RulesFault | None = None,
    ) -> None:
        super().__init__(code, message, reason, limit, lost, cause, bad_rules)
        self.code = code
        self.message = message
        self.reason = reason
        self.limit = limit
        self.lost = lost
        self.cause = cause
        self.bad_rules = bad_rules

    def __str__(self) -> str:
        return self.message
