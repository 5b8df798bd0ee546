"""The catalogue of errors and close codes."""

from enum import IntEnum, StrEnum, auto
from typing import Literal, TypeAlias

from continental_protocol.claims import LostClaim
from continental_rules.refusals import Reason

# The limits that a short wait does not lift.
Limit: TypeAlias = Literal["server_full", "daily_storage"]


class Code(StrEnum):
    BAD_MESSAGE = auto()
    HELLO_FIRST = auto()
    BAD_TOKEN = auto()
    NO_SUCH_TABLE = auto()
    TABLE_FULL = auto()
    NOT_ALLOWED = auto()
    TOO_LATE = auto()
    ILLEGAL_MOVE = auto()
    RATE_LIMITED = auto()
    UNAVAILABLE = auto()


class Close(IntEnum):
    POLICY = 1008  # no `hello` in time
    TOO_BIG = 1009
    INTERNAL = 1011
    RESTART = 1012  # the node shuts down, or storage lost steps: reconnect
    OVERLOADED = 1013  # too many connections: reconnect later


class Refused(Exception):
    """A command was not carried out. On the wire this is an `error` frame."""

    def __init__(
        self,
        code: Code,
        message: str,
        reason: Reason | None = None,
        limit: Limit | None = None,
        lost: LostClaim | None = None,
    ) -> None:
        super().__init__(code, message, reason, limit, lost)
        self.code = code
        self.message = message
        self.reason = reason
        self.limit = limit
        self.lost = lost

    def __str__(self) -> str:
        return self.message
